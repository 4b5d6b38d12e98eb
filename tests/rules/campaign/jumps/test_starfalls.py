import pytest

from rules.campaign import buttons
from rules.campaign.jumps import jumping, starfalls
from rules.campaign.setup import configuring
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import InDeepSpace
from rules.campaign.worlds.locations import is_in_orbit
from rules.core import Refusal
from rules.core.figures import HOUR
from tests.support.expedition import ANA, GM, labels
from tests.support.situations import has_line, in_orbit, waiting_for


def test_the_texts_starfall_example():
    game = in_orbit(navigate=8).queue(astrogation=9, starrise=[4, 5, 5], direction=[10, 1])
    assert "DC 25" in game.do(starfalls.starfall, "Far", None, False, True, 1).said and "= 17" in game.whispered
    assert has_line(game.do(jumping.arrive).said, "14 LY", "up", "forward")
    assert (game.ship.berth, game.public.clock) == (InDeepSpace(14), 121 * HOUR)
    assert "14 LY" in game.do(starfalls.starfall, "Far").said


def test_dead_on_target_is_orbit_and_the_route_becomes_familiar():
    game = in_orbit(navigate=10).queue(starrise=1).do(starfalls.starfall, "Far", take=10)
    assert "6.52 LY" in game.said and "direction" not in game.rolled
    assert is_in_orbit(game.do(jumping.arrive).public)
    assert "DC 10" in game.do(starfalls.starfall, "Home").said


def test_a_miss_by_ten_waits_on_the_gms_screen_until_the_ship_tries_to_arrive():
    game = in_orbit().queue(astrogation=5).do(starfalls.starfall, "Far")
    assert not game.public.choices and buttons.for_gm(game.state)
    game.do(jumping.arrive, by=ANA).press("Say where", "Off the map", "0", "Three suns.")
    assert game.public.world.name == "Off the map" and "Three suns." in game.said


def missed_by_ten():
    return in_orbit().queue(astrogation=5).do(starfalls.starfall, "Far")


def test_plotting_takes_its_time_and_only_the_gm_learns_how_it_went():
    game = in_orbit().queue(astrogation=14, plot_time=[2, 3]).do(starfalls.starfall, "Far", by=ANA)
    assert has_line(game.said, "Starfall", "Far") and has_line(game.said, "Ana", "5 minutes", "6.52 LY")
    assert has_line(game.whispered, "misses by 1", "50 AU") and "misses" not in game.said
    assert game.public.clock == 5 and "Declared" not in game.said
    assert not buttons.for_gm(game.state) and not buttons.agenda(game.state)


def test_a_ship_with_no_computer_plots_in_hours():
    game = (
        in_orbit().do(configuring.set_ship, {"computer": False}).queue(plot_time=[2, 3]).do(starfalls.starfall, "Far")
    )
    assert "DC 20" in game.said and game.public.clock == 5 * HOUR


def test_plotting_a_starfall_moves_the_clock():
    with pytest.raises(Refusal, match="clock"):
        in_orbit().settings(advance=Advance.GM).do(starfalls.starfall, "Far", by=ANA)


@pytest.mark.parametrize(("familiar", "words", "dc"), [(True, "a familiar", 10), (False, "an unfamiliar", 15)])
def test_a_route_can_be_declared_familiar_or_not(familiar, words, dc):
    game = in_orbit().do(starfalls.starfall, "Far", familiar=familiar)
    assert has_line(game.said, "Declared", "GM", words) and f"DC {dc}" in game.said


def test_the_gm_can_settle_a_miss_by_ten_before_players_know_of_it():
    game = missed_by_ten()
    assert "You decide" in game.whispered and "off course" in buttons.agenda(game.state)[0]
    with pytest.raises(Refusal, match="from 0 to 100,000"):
        game.press("Say where", "", "-1", "")
    game.press("Say where", " ", "40", "A red nebula.")
    assert has_line(game.whispered, "Far", "40 LY") and not game.said
    assert "Say where" not in labels(game, GM) and not buttons.agenda(game.state)
    assert "A red nebula." in game.do(jumping.arrive, by=ANA).said and game.ship.berth == InDeepSpace(40)


def test_a_miss_by_ten_that_players_find_out_is_asked_of_the_gm_once_and_teaches_no_route():
    game = missed_by_ten().do(jumping.arrive, by=ANA)
    assert "wrong" in game.said and has_line(game.said, "comes out", "stars") and waiting_for(game) == ["misjump"]
    assert labels(game, GM).count("Say where") == 1 and len(buttons.agenda(game.state)) == 1
    assert is_in_orbit(game.press("Say where", "", "0", "").public) and not game.ship.routes
