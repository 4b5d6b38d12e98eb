import pytest

from rules.campaign.jumps import starfalls
from rules.campaign.navigation import cruises
from rules.campaign.ship.state import InOrbit, InSystem
from rules.core import HOUR, Refusal
from rules.systems.spike.drill import Style
from tests.support.expedition import ANA, GM, Expedition, labels, landed
from tests.support.situations import in_orbit, ready_to_jump, skilled


def test_only_a_gm_shortens_a_cruise():
    with pytest.raises(Refusal, match="30 AU away"):
        ready_to_jump().set(au=30).do(cruises.cruise, None, 0.1, by=ANA)
    assert "Ana: 30 AU" in ready_to_jump().set(au=30).do(cruises.cruise, None, 30, by=ANA).said
    assert "0.1 AU" in ready_to_jump().set(au=30).do(cruises.cruise, None, 0.1, by=GM).said


def test_a_cruise_stays_in_one_hex_of_one_sector():
    game = in_orbit().world("Moon", hex="0505").world("Twin", hex="0505")
    game.atlas.worlds[5].chart.sector = "Elsewhere"
    for name in ("Far", "Twin"):
        with pytest.raises(Refusal, match="another star system"):
            game.do(cruises.cruise, name, 2)
    with pytest.raises(Refusal, match="No map"):
        game.do(cruises.cruise, "Off the map", 2, by=ANA)
    assert game.queue(navigate=20).do(cruises.cruise, "Moon", 2).public.world.name == "Moon"


def test_complexity_adds_to_a_cruises_dc():
    assert "DC 28" in in_orbit().set(au=20).do(cruises.cruise, complexity=6).said


def test_a_written_cruise_needs_a_check_only_with_a_hazard_or_trim():
    game = in_orbit(swn_navigation=1).settings(drill=Style.WRITTEN).set(au=6)
    assert game.do(cruises.cruise).rolled == []
    assert "7+" in game.set(au=6).do(cruises.cruise, trim=1).said


def test_a_disabled_small_craft_cannot_jump_and_written_cruises_refuse_d20_options():
    with pytest.raises(Refusal, match="cannot fly"):
        in_orbit().set(damage="drive", hits=1).do(starfalls.starfall, "Far")
    with pytest.raises(Refusal, match="do not use `complexity`"):
        in_orbit().settings(drill=Style.WRITTEN).set(au=5).do(cruises.cruise, complexity=6)


def test_a_ship_stands_off_and_is_then_offered_the_cruise_back():
    game = in_orbit(navigate=10)
    assert "Cruise" not in labels(game)
    assert "reaches 4 AU" in game.do(cruises.cruise, None, 4, take=10).said
    assert game.ship.berth == InSystem(4)
    assert "reaches orbit" in game.press("Cruise", by=ANA).said and "Home" in game.said
    assert (game.ship.berth, game.public.clock) == (InOrbit(), 8 * HOUR)


def test_a_ship_on_the_ground_cannot_cruise():
    game = landed()
    assert "Cruise" not in labels(game)
    with pytest.raises(Refusal, match="take off"):
        game.do(cruises.cruise, None, 4)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({}, "already"),
        ({"to": "Home", "au": 2}, "already"),
        ({"to": "Off the map"}, "au:5"),
        ({"au": 2, "trim": 1}, "`complexity`"),
        ({"au": 2, "hazard": True}, "`complexity`"),
    ],
)
def test_cruises_that_are_refused(options, why):
    with pytest.raises(Refusal, match=why):
        in_orbit().do(cruises.cruise, **options)


@pytest.mark.parametrize(
    ("here", "there", "by"), [({}, {}, ANA), ({"hex": "0505"}, {"hex": "0505"}, ANA), ({}, {"hex": "0505"}, GM)]
)
def test_a_cruise_reaches_any_world_that_no_map_puts_elsewhere(here, there, by):
    game = Expedition(example=False).world("Home", **here).world("Moon", **there).seat(navigate=10)
    assert game.do(cruises.cruise, "Moon", 2, by=by).public.world.name == "Moon"


def test_a_cruise_reveals_its_goal_even_if_it_loses_the_way():
    game = in_orbit().world("Moon", hex="0505")
    game.atlas.worlds[4].dossier.hidden = True
    game.queue(navigate=[1, 1]).do(cruises.cruise, "Moon", 2)
    assert game.party.lost and not game.atlas.worlds[4].dossier.hidden


@pytest.mark.parametrize(
    ("options", "dice", "hours", "title"),
    [
        ({}, [1, 1], 6, "On course"),
        ({"hazard": True}, [2, 3], 6, "On course"),
        ({"hazard": True}, [2, 2], 12, "long way"),
        ({"trim": 1}, [3, 3], 4, "On course"),
        ({"trim": 1}, [2, 3], 8, "long way"),
    ],
)
def test_trim_shortens_a_written_cruise_and_a_failure_doubles_it(options, dice, hours, title):
    game = in_orbit(swn_navigation=1).settings(drill=Style.WRITTEN).set(au=6).queue(drill=dice)
    game.do(cruises.cruise, **options)
    assert title in game.said and f"cruising for {hours} h" in game.said
    assert (game.ship.berth, game.public.clock) == (InOrbit(), hours * HOUR)


@pytest.mark.parametrize(
    ("level", "options", "why"),
    [(-1, {}, "swn_navigation:0"), (1, {"trim": 2}, "trim.* cannot"), (1, {"take": 10}, "do not use `complexity`")],
)
def test_written_cruises_that_are_refused(level, options, why):
    with pytest.raises(Refusal, match=why):
        in_orbit(swn_navigation=level).settings(drill=Style.WRITTEN).set(au=6).do(cruises.cruise, **options)


def test_a_quick_cruise_says_what_good_navigation_saved():
    """A total of 30 beats DC 20 by 10, which saves two tenths of the time."""
    game = skilled(in_orbit(), navigate=10).set(au=10).queue(navigate=20).do(cruises.cruise)
    assert "after cruising for 8 h. Good navigation saved 2 h." in game.said
