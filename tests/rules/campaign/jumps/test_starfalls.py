from rules.campaign import buttons
from rules.campaign.jumps import jumping, starfalls
from rules.campaign.ship.state import InDeepSpace
from rules.campaign.worlds.whereabouts import is_in_orbit
from rules.core.figures import HOUR
from tests.support.expedition import ANA
from tests.support.situations import in_orbit


def test_the_texts_starfall_example():
    game = in_orbit(navigate=8).queue(astrogation=9, starrise=[4, 5, 5], direction=[10, 1])
    assert "DC 25" in game.do(starfalls.starfall, "Far", None, False, True, 1).said and "= 17" in game.whispered
    assert "14 LY off course (direction: up and forward)" in game.do(jumping.arrive).said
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
