from dataclasses import replace

import pytest

from rules.campaign.book import FuelSource
from rules.campaign.cargo import purse
from rules.campaign.crew.state import Health
from rules.campaign.going import routing
from rules.campaign.going.jump_routes import Route
from rules.campaign.going.search import RouteSearch
from rules.campaign.going.ship_profile import (
    Preparation,
    PrepStep,
    Start,
    ship_profile_of,
    with_crew_in_space,
)
from rules.campaign.going.state import TimeAllowance
from rules.campaign.jumps import drills
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jumps
from rules.campaign.ship.state import InOrbit, InSystem
from rules.core import DAY, Refusal
from rules.systems.traveller.book import Component
from tests.support.expedition import ANA, BO, condition, spacefarers
from tests.support.star_maps import on_2d6


def profile(game):
    return ship_profile_of(game.public, game.tables)


def star(game, number):
    return game.stars().by_id[number]


def found(game, number=4):
    return routing.find_routes(game.public, game.tables, game.stars(), number)


def test_the_reach_is_the_lesser_of_the_drive_and_any_tank():
    assert [profile(spacefarers(spike_drive=3, fuel_tank=tank)).reach for tank in (0, 2, 4)] == [3, 2, 3]


def test_only_landings_on_that_world_make_it_familiar():
    game = spacefarers().do(world_editing.change_world, "Brill", {"uwp": "X9C0000-9"}, None, None)
    chances = []
    for landings in ({}, {3: 5}, {2: 5}):
        game.public.crew.members[0].landings = landings
        chances.append(profile(game).chance_of(PrepStep.LAND_BY_WATER, star(game, 2)))
    assert chances[0] == chances[1] < chances[2]
    assert profile(game).chance_of(PrepStep.TAKE_OFF, star(game, 2)) == pytest.approx(on_2d6(9 - 2 - 1))


def test_a_ship_is_planned_for_as_if_it_could_fly_but_one_with_no_drive_can_only_jump():
    assert profile(spacefarers(m_drive=3)).flight.m_drive == 3
    game = spacefarers(m_drive=3)
    game.ship.faults[Component.MANEUVER] = 3
    assert profile(game).flight.m_drive == 1
    grounded = replace(profile(game), flight=replace(profile(game).flight, m_drive=0))
    assert grounded.without_refuelling(Start(star(game, 1))) == Preparation() and not grounded.fuel_stops(
        Start(star(game, 1))
    )


def test_fuel_is_bought_with_what_is_left_and_credit_only_tops_up_one_jump():
    ship = profile(spacefarers().do(purse.adjust, -7000, ""))
    bought = [
        ship.buy_fuel(FuelSource.PORT, Preparation(), *each).loads for each in ((0, 0), (0, 3000), (1, 3000), (2, 3000))
    ]
    assert bought == [3, 2, 1, 0]


def test_money_means_nothing_to_a_ship_with_no_tank():
    assert profile(spacefarers(fuel_tank=0)) == profile(spacefarers(fuel_tank=0).do(purse.adjust, 5, ""))


def test_only_a_landed_ship_is_lifted_to_be_planned_for_and_has_fuel_at_hand():
    game = spacefarers(fuel=0)
    assert routing.route_start(game.public, game.stars()).source is None
    game.ship.berth = InSystem(2)
    assert with_crew_in_space(game.public, game.tables).ship.berth == InSystem(2)
    game = spacefarers(fuel=0).set(ship_at="Starport")
    assert with_crew_in_space(game.public, game.tables).ship.berth == InOrbit()
    assert routing.route_start(game.public, game.stars()).source is FuelSource.PORT


@pytest.mark.parametrize(
    ("ports", "tank", "loads"),
    [("AXXC", 4, 0), ("AXXX", 0, 0), ("AXCX", 4, 1), ("ACXX", 4, 2), ("AXXX", 4, 3), ("AXXX", 3, None)],
)
def test_the_fuel_to_get_away_is_the_hexes_to_the_nearest(ports, tank, loads):
    game = spacefarers(ports, fuel_tank=tank)
    assert RouteSearch(game.stars(), profile(game), Start(star(game, 1)), star(game, 4)).loads_to_leave_goal() == loads


def test_a_world_that_is_off_the_map_is_out_of_range():
    game = spacefarers()
    stray = replace(star(game, 4), id=99)
    for start, goal in ((star(game, 1), stray), (stray, star(game, 1))):
        search = RouteSearch(game.stars(), profile(game), Start(start), goal)
        assert not search.is_in_range and search.best(0) is None


def test_a_leg_leaves_the_rest_of_the_safest_ways_time_which_holds_only_for_that_world_goal_and_drive():
    game = spacefarers().travel("Dour").press_main()
    assert game.public.destination.allowance == TimeAllowance(2, 2, (2 * 10 - 5) * DAY)
    assert (found(game).max_minutes, found(game, 1).max_minutes) == (15 * DAY, 10 * DAY)
    game.public.destination = replace(game.public.destination, allowance=TimeAllowance(3, 2, 15 * DAY))
    assert found(game).max_minutes == 10 * DAY
    game.public.destination = replace(game.public.destination, allowance=TimeAllowance(2, 2, 6 * DAY))
    assert found(game).safest == found(game).quickest


def test_there_are_no_ways_from_or_to_a_world_on_no_map():
    game = spacefarers().world("Far")
    assert found(game, 5) is None
    assert found(game.do(drills.drill, 5, 1)) is None
    assert found(spacefarers().world("Far").do(world_editing.go_to_world, "Far")) is None


def test_a_starfall_needs_a_drive_but_no_tank():
    assert found(spacefarers(fuel_tank=0).settings(jumps=Jumps.STARFALL)).safest.legs[0].is_starfall
    game = spacefarers().settings(jumps=Jumps.STARFALL)
    game.ship.faults[Component.JUMP] = 3
    with pytest.raises(Refusal, match=r"working.*drive"):
        found(game)


def test_one_wounded_member_is_enough_for_the_odds_to_follow_their_healing():
    fit = spacefarers(fuel=2).seat(BO).do(world_editing.change_world, "Cairn", {"uwp": "C9C0000-9"}, None, None)
    hurt = condition(spacefarers(fuel=2).seat(BO), ANA, Health.HURT)
    hurt.do(world_editing.change_world, "Cairn", {"uwp": "C9C0000-9"}, None, None)
    assert Route(found(hurt).safest.legs[-1:]).chance == pytest.approx(Route(found(fit).safest.legs[-1:]).chance)
    assert found(hurt).safest.chance == pytest.approx(found(fit).safest.chance)


def test_the_ways_of_a_sound_ship_are_none_within_a_system_and_unknown_off_the_map():
    game = spacefarers().world("Moon", hex="0101").world("Far")
    times = []

    def measure(play, number):
        found = routing.routes_if_repaired(play, play.world, play.world_by_id(number).chart)
        times.append(found and found.quickest.minutes)

    game.do(measure, 5).do(measure, 4)
    assert times == [None, 10 * DAY]
    with pytest.raises(Refusal, match=r"Anvil.*Far.*map"):
        game.do(measure, 6)
