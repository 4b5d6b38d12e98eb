from rules.campaign.cargo import purse
from rules.campaign.jumps import drills, jumping
from rules.campaign.setup import charting
from rules.campaign.ship import flying, orbit
from tests.support.expedition import Expedition, spacefarers


def test_a_world_is_described_once_when_the_ship_reaches_its_orbit():
    game = spacefarers().do(drills.drill, "Brill")
    assert "UWP" not in game.said
    assert game.do(jumping.arrive).said.count("UWP C500000-9") == 1 and "Class C" in game.said
    assert "UWP" not in game.do(purse.adjust, 1, "").said
    assert game.do(charting.go, "Anvil").said.count("UWP A500000-9") == 1


def test_a_world_is_described_to_a_ship_from_its_outer_system_but_not_from_its_ground():
    game = spacefarers().set(ship_at="0Nx0E")
    assert "UWP" not in game.do(flying.takeoff).said
    assert "UWP" not in game.set(au=3).said
    assert "UWP" in game.set(au=0).said


def test_the_gm_is_told_of_ice_regions_over_a_frozen_world():
    game = spacefarers().world("Floe", surface="frozen").do(charting.go, "Floe")
    assert "/ice region" in game.whispered and "/ice region" not in game.said


def test_a_map_is_rolled_by_the_first_move_in_orbit_that_players_see():
    game = Expedition(example=False).settings(maps=True).world()
    assert game.public.world.geography is None
    assert game.seat().public.world.geography


def test_the_orbit_of_another_world_is_an_arrival_wherever_the_ship_was():
    game = spacefarers()
    before = game.public
    assert not orbit.has_arrived(before, before)
    assert orbit.has_arrived(before, game.do(charting.go, "Brill").public)
