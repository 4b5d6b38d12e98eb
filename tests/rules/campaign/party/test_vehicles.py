from dataclasses import replace

import pytest

from rules.campaign import Emphasis
from rules.campaign.encounters import finds
from rules.campaign.navigation.state import Course
from rules.campaign.party import vehicles
from rules.campaign.party.state import Parked
from rules.campaign.play import NoSeat
from rules.campaign.ship import flying
from rules.campaign.transit import hour, runs
from rules.campaign.undo import with_setup
from rules.core import NotNow, Refusal
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind, Mode
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, BO, labels, landed
from tests.support.situations import emphasis_of, has_line, named, parked_at, stranded


def test_servicing_moves_the_hold_into_the_ships_stores():
    game = landed().set(cargo="Gold", amount=5).do(vehicles.service).set(cargo="Gold", amount=2).do(vehicles.service)
    assert (game.vehicle.cargo, named(game.ship.stores)) == ([], ["7.0 m³ of Gold"])


def test_walkers_can_carry_fuel_out_to_a_dry_vehicle():
    game = stranded(aboard=False).press("Walk").set(party_at="ship").press("Carry fuel", by=ANA)
    assert game.set(party_at="vehicle").press("Board").vehicle.fuel == 50


def test_the_party_can_walk_away_from_its_cargo_and_back_to_it():
    game = landed().start("10 km north").do(hour.advance).do(vehicles.walk).start("ship").do(runs.run)
    with pytest.raises(Refusal, match="to:vehicle"):
        game.do(vehicles.board)
    assert game.start("vehicle").do(runs.run).do(vehicles.board).public.party.ride


def test_a_vehicle_a_stones_throw_from_the_port_is_boarded_from_it():
    game = parked_at(Point(0.00123, 0.00123)).set(au=0).queue(landing=[6, 6]).do(flying.land, "0Nx0E", False)
    assert game.do(vehicles.board).public.party.ride


def walked_home(**figures):
    return landed().set(party_at="1Nx1E", **figures).do(vehicles.walk).set(party_at="ship")


def test_getting_out_and_in_again_is_told_and_each_offers_the_other():
    game = landed().set(party_at="1Nx1E")
    assert "Board" not in labels(game)
    game.press("Walk", by=ANA)
    assert "1Nx1E" in game.said and has_line(game.said, "ITV", "parked") and game.party.parked.at == Point(1, 1)
    assert "Walk" not in labels(game) and game.public.beat == game.turn
    with pytest.raises(NotNow, match=r"on foot.*1Nx1E"):
        game.do(vehicles.walk)
    assert (
        has_line(game.press("Board", by=ANA).said, "boards", "ITV")
        and game.party.ride
        and game.public.beat == game.turn
    )


@pytest.mark.parametrize(
    ("kind", "parked", "cause"),
    [
        (Mode.LAND, None, "already in the ITV"),
        (Mode.FOOT, None, "no vehicle"),
        (Mode.LAND, Parked(1, "Dust", None), "in orbit"),
        (Mode.LAND, Parked(7, "Far", Point(0, 0)), "0Nx0E.*Far.*Land beside"),
    ],
)
def test_boarding_is_refused_with_where_the_vehicle_is(kind, parked, cause):
    game = landed().fit(kind=kind)
    game.party.parked = parked
    for move in (vehicles.board, vehicles.embark):
        with pytest.raises(NotNow, match=cause):
            game.do(move)


def test_a_vehicle_left_aboard_comes_down_with_the_ship():
    game = landed().set(au=0).do(vehicles.park)
    assert has_line(game.said, "ITV", "aboard") and game.party.parked.at is None
    assert game.set(party_at="1Nx1E").set(ship_at="2Nx2E").party.parked.at == Point(2, 2)
    assert landed().set(au=0).do(vehicles.park).set(ship_at="2Nx2E").party.ride


@pytest.mark.parametrize(
    ("wear", "tasks"),
    [
        ({"fuel": 99}, ["refuelled"]),
        ({"reserve": 4}, ["refuelled"]),
        ({"hit_points": 999}, ["repaired"]),
        ({"engine_damage": 1}, ["repaired"]),
        (
            {"fuel": 0, "hit_points": 0, "cargo": [Lot(FindKind.MINERALS, "Gold", 1)]},
            ["refuelled", "repaired", "unloaded"],
        ),
    ],
)
def test_a_service_makes_the_vehicle_as_new_and_says_what_it_did(wear, tasks):
    game = landed()
    new = game.vehicle
    game.party.vehicle = replace(new, **wear)
    assert vehicles.service_due(game.public) == tasks
    assert has_line(game.press("Service the ITV", by=ANA).said, "ITV", *tasks)
    assert game.vehicle == new and "Service" not in labels(game)


def test_a_service_needs_the_crew_the_ship_and_something_to_do():
    game = landed()
    with pytest.raises(NotNow, match="needs no fuel"):
        game.do(vehicles.service)
    with pytest.raises(NoSeat):
        game.set(fuel=9).do(vehicles.service, by=BO)
    with pytest.raises(NotNow, match="carry fuel"):
        game.set(party_at="1Nx1E").do(vehicles.service)


def test_a_service_says_when_the_vehicle_is_elsewhere():
    game = landed().set(party_at="1Nx1E").do(vehicles.walk).set(party_at="0Nx0E")
    with pytest.raises(NotNow, match="ITV is not here"):
        game.do(vehicles.service)


def test_only_a_vehicle_that_is_at_the_ship_is_serviced():
    assert vehicles.service_due(walked_home(fuel=9).public) == []
    game = landed().set(fuel=9).do(vehicles.walk)
    assert vehicles.service_due(game.public) == ["refuelled"] and "Carry fuel" not in labels(game)
    assert vehicles.service_due(game.fit(kind=Mode.FOOT).public) == []


def test_no_service_is_offered_in_space_or_while_a_choice_is_open():
    assert "Service" not in labels(landed().set(fuel=9, au=0))
    assert "Service" not in labels(landed().set(fuel=9).do(finds.present, Lot(FindKind.MINERALS, "Gold", 1)))


def test_fuel_is_carried_only_from_the_ship_to_a_vehicle_that_needs_it():
    assert "Carry fuel" not in labels(walked_home())
    game = walked_home(fuel=99)
    assert "Carry fuel" in labels(game) and "Carry fuel" not in labels(game.set(party_at="2Nx2E"))


def test_carried_fuel_is_one_load_that_is_poured_at_the_vehicle_and_never_overfills_it():
    game = walked_home(fuel=70).press("Carry fuel")
    assert "50%" in game.said and game.party.fuel_cans == 50 and "Carry fuel" not in labels(game)
    with pytest.raises(NotNow, match="carry fuel"):
        game.set(party_at="2Nx2E").do(vehicles.service)
    assert "tank" in game.set(party_at="vehicle").do(vehicles.service).said
    assert (game.vehicle.fuel, game.party.fuel_cans) == (100, 0)
    with pytest.raises(NotNow, match="carry fuel"):
        game.do(vehicles.service)


def test_walkers_with_cans_get_a_full_service_once_the_ship_is_beside_the_vehicle():
    game = walked_home(fuel=10).press("Carry fuel").set(ship_at="vehicle")
    assert game.do(vehicles.service).vehicle.fuel == 100


def test_walking_is_on_the_card_only_for_a_party_that_is_stuck_or_lost():
    game = landed()
    assert emphasis_of(game, "Walk") is Emphasis.SECONDARY
    game.party.lost = Course(60, Point(1, 1))
    assert emphasis_of(game, "Walk") is Emphasis.PLAIN
    assert emphasis_of(landed().set(hit_points=0), "Walk") is Emphasis.PLAIN


@pytest.mark.parametrize(("most", "left"), [(2000, 1700), (200, 0)])
def test_undo_gives_a_refitted_vehicle_its_old_damage_and_room_for_its_old_cargo(most, left):
    game = landed().set(hit_points=700, cargo="Gold", amount=20)
    before = game.state
    game.do(vehicles.service).fit(max_hit_points=most, hold=5)
    vehicle = with_setup(before, game.state).public.party.vehicle
    assert (vehicle.hit_points, vehicle.hold_tenths) == (left, 200)


@pytest.mark.parametrize(
    ("is_under_way", "kind", "kept"),
    [(False, Mode.AIR, True), (True, Mode.AIR, False), (False, Mode.FOOT, False), (True, Mode.LAND, True)],
)
def test_undo_keeps_a_new_vehicle_unless_a_trip_needs_the_old_one_or_it_was_lost(is_under_way, kind, kept):
    game = landed()
    if is_under_way:
        game.start("9 km north")
    refitted = landed().fit(kind=kind, name="Skiff", hold=1)
    vehicle = with_setup(game.state, refitted.state).public.party.vehicle
    assert vehicle == (refitted.vehicle if kept else game.vehicle)


def test_damage_to_the_vehicle_adds_up_over_the_hour():
    game = (
        landed()
        .do(vehicles.apply_damage, 5)
        .start("90 km north")
        .do(vehicles.apply_damage, 30)
        .do(vehicles.apply_damage, 12)
    )
    assert (game.vehicle.hit_points, game.trip.hour_damage) == (953, 42)


def test_damage_to_walkers_is_only_told_to_the_gm():
    game = landed().do(vehicles.walk).do(vehicles.apply_damage, 30)
    assert "30 damage" in game.whispered and not game.said and game.vehicle.hit_points == 1000
    assert not game.do(vehicles.apply_damage, 0).whispered
