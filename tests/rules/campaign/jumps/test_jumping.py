import pytest

from rules.campaign import Emphasis
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import InDeepSpace, InOrbit, InSystem
from rules.campaign.transit import waiting
from rules.core import DAY, Refusal
from tests.support.expedition import ANA, GM, labels, spacefarers
from tests.support.situations import emphasis_of, has_line, in_orbit, ready_to_jump


@pytest.mark.parametrize(
    ("move", "given", "true"),
    [
        (drills.drill, 1, 2),
        (starfalls.starfall, 1, 6.5),
        (starfalls.starfall, 20, 6.52),
    ],
)
def test_only_a_gm_gives_a_jump_another_length_than_the_maps(move, given, true):
    with pytest.raises(Refusal, match=r"map.*Cairn.*GM"):
        ready_to_jump().do(move, "Cairn", given, by=ANA)
    for game in (ready_to_jump().do(move, "Cairn", given, by=GM), ready_to_jump().do(move, "Cairn", true, by=ANA)):
        assert game.ship.berth.to == "Cairn"
    assert has_line(ready_to_jump().do(move, "Nowhere", given, by=ANA).said, "Declared", "Ana", f" {given} ")


@pytest.mark.parametrize(("move", "short", "enough"), [(drills.drill, 1, 2), (starfalls.starfall, 4.9, 5)])
def test_the_drift_of_a_ship_in_deep_space_cannot_be_declared_away(move, short, enough):
    with pytest.raises(Refusal, match="at least"):
        ready_to_jump().set(light_years=5).do(move, "Nowhere", short, by=ANA)
    assert ready_to_jump().set(light_years=5).do(move, "Nowhere", enough, by=ANA).ship.berth.to == "Nowhere"


@pytest.mark.parametrize(
    ("figures", "why"),
    [
        ({"ship_at": "0Nx0E"}, "take off"),
        ({"party_at": "0Nx0E"}, "surface"),
        ({"damage": "navigation", "hits": 1}, "Navigation"),
        ({"damage": "jump", "hits": 2}, "cannot jump"),
    ],
)
def test_a_ship_that_is_not_ready_is_offered_no_jump(figures, why):
    game = spacefarers().set(**figures)
    assert "Spike drill" not in labels(game)
    with pytest.raises(Refusal, match=why):
        game.do(drills.drill, "Brill")


def test_an_empty_tank_is_offered_no_jump():
    assert "Spike drill" not in labels(spacefarers(fuel=0))


def test_a_campaign_has_only_its_own_kind_of_jump():
    game = spacefarers()
    assert "Starfall" not in labels(game)
    with pytest.raises(Refusal, match="jump with `/jump drill`"):
        game.do(starfalls.starfall, "Brill")


def test_a_ship_jumps_to_its_own_world_only_from_deep_space():
    game = in_orbit().do(world_editing.go_to_world, "Off the map")
    with pytest.raises(Refusal, match="already"):
        game.do(drills.drill, "Off the map", 1)
    assert " 2 hexes" in game.set(light_years=4).do(drills.drill, "Off the map").said


def test_drift_is_added_to_the_maps_distance():
    assert "course of 4.26 LY" in ready_to_jump().set(light_years=1).do(starfalls.starfall, "Brill").said


def test_a_gm_who_jumps_to_a_hidden_world_reveals_it():
    game = spacefarers().do(world_editing.change_world, "Brill", {}, True, None).do(drills.drill, "Brill")
    assert has_line(game.whispered, "Brill", "hidden", "known")


def test_only_a_ship_in_a_jump_arrives():
    game = spacefarers()
    assert "Arrive" not in labels(game)
    with pytest.raises(Refusal, match="not in"):
        game.do(jumping.arrive)
    assert emphasis_of(game.do(drills.drill, "Brill"), "Arrive") is Emphasis.HIGHLIGHT
    with pytest.raises(Refusal, match="clock"):
        game.settings(advance=Advance.GM).press("Arrive", by=ANA)


def test_a_drill_ends_in_orbit_after_whatever_is_left_of_its_time():
    game = spacefarers().do(drills.drill, "Brill").do(waiting.wait, DAY).press("Arrive", by=ANA)
    assert has_line(game.said, "Arrival", "Brill") and has_line(game.said, " 5 d", "orbit", "Brill.")
    assert game.public.clock == 5 * DAY and game.ship.berth == InOrbit()
    assert game.secret.landfall is None and not game.ship.routes
    assert all(note.text for note in game.last.notes)


def test_a_starfall_that_just_misses_ends_at_the_edge_of_the_system():
    game = in_orbit().queue(astrogation=14).do(starfalls.starfall, "Far").do(jumping.arrive)
    assert game.ship.berth == InSystem(50) and has_line(game.said, "50 AU", "edge")


def test_a_starfall_that_ends_in_deep_space_makes_no_route_familiar():
    game = in_orbit().queue(astrogation=9, starrise=[1, 1, 1]).do(starfalls.starfall, "Far").do(jumping.arrive)
    assert game.said.startswith("Deep space") and has_line(game.said, "another jump", "Far")
    assert game.ship.berth == InDeepSpace(3) and not game.ship.routes
    assert not game.queue(astrogation=20).do(starfalls.starfall, "Home").do(jumping.arrive).ship.routes


def test_a_route_flown_both_ways_is_remembered_once():
    game = in_orbit(navigate=20).do(starfalls.starfall, "Far").do(jumping.arrive)
    assert len(game.do(starfalls.starfall, "Home").do(jumping.arrive).ship.routes) == 1
