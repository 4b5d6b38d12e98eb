from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.crew import roster
from rules.campaign.encounters import exploring, finds
from rules.campaign.party import vehicles
from rules.campaign.setup import sites
from rules.campaign.setup.state import Advance, Fights
from rules.campaign.ship import flying
from rules.campaign.teleports import teleporting
from rules.campaign.transit import hour, runs, standing_orders, trips, waiting
from rules.campaign.transit.state import Order
from rules.campaign.worlds.whereabouts import is_with_ship, parked_here
from rules.core.refusal import Refusal
from rules.core.skills import Station
from rules.systems.starflight.grid import Point, wrapped
from rules.systems.starflight.teleport import Teleporter
from rules.systems.starflight.terms import FindKind, Mode, Rulings
from tests.support.expedition import ANA, BO, Expedition, landed

LIVING = {"bio": 90, "lifeforms": "Spinning Crab"}


def skilled(game, **skills):
    return game.do(roster.update, None, None, None, skills, by=ANA)


@pytest.mark.parametrize(
    ("die", "modifier", "minutes"),
    [
        (26, 45, 125),
        (25, 45, 125),
        (24, 45, 126),
        (10, 0, 185),
        (9, 300, 250),
        (89, 0, 125),
        (90, 0, 105),
        (90, -50, 115),
        (99, 300, 10),
    ],
)
def test_piloting_against_dc_70_on_a_trip_of_125_minutes(die, modifier, minutes):
    game = skilled(landed(), vehicle_piloting=modifier).queue(piloting=die).start("3Nx0E")
    assert "DC 70" in game.said
    assert game.trip.minutes_left == minutes


def test_a_tie_fails_and_a_short_trip_is_not_lengthened_by_a_critical_success():
    assert skilled(landed(), vehicle_piloting=45).queue(piloting=25).start("3Nx0E").trip.botched
    assert landed().queue(piloting=95).start("5 km north").trip.minutes_left == 7


@pytest.mark.parametrize(("kind", "dc"), [(Mode.LAND, 60), (Mode.SEA, 12), (Mode.AIR, 3)])
def test_dc_adds_terrain_weather_and_engine_damage(kind, dc):
    game = landed(weather="moderate").fit(kind=kind, engine_damage=7).queue(weather=75).start("3Nx0E")
    assert f"DC {dc + 10 + 30 + 7}:" in game.said


@pytest.mark.parametrize(
    ("to", "speed", "why"), [("1Nx0E", 151, "top speed"), ("0Nx0E", None, "no distance"), ("0Nx11E", 1, "1,000")]
)
def test_trips_that_are_refused(to, speed, why):
    with pytest.raises(Refusal, match=why):
        landed().start(to, speed)


def test_only_a_gm_can_stop_before_the_first_hour_and_the_debt_carries_over():
    game = landed(**LIVING).queue(piloting=[0, 50]).start("9Nx0E")
    with pytest.raises(Refusal, match="committed"):
        game.do(trips.stop, by=ANA)
    game.do(trips.stop).start("10 km north").queue(hourly=95).do(hour.hour)
    assert "Spinning Crab" in game.said


def test_weather_lasts_until_the_party_has_stood_still_for_an_hour():
    game = landed().start("10 km north").do(hour.hour)
    assert game.do(waiting.wait, 59).start("10 km north").rolled == ["piloting"]
    assert game.do(hour.hour).do(waiting.wait, 60).start("10 km north").rolled == ["weather", "piloting"]


@pytest.mark.parametrize(("die", "damage"), [(95, 0), (5, 147), (89, 75), (20, 75 + 8 * 3)])
def test_meteorology_sets_the_storms_damage(die, damage):
    game = (
        landed(weather="moderate").queue(weather=85, hourly=10, meteorology=die, storm=3).start("9Nx0E").do(hour.hour)
    )
    assert game.vehicle.hit_points == 1000 - damage
    assert ("storm" in game.rolled) == (die == 20)


@pytest.mark.parametrize(("die", "lost"), [(90, 30), (91, 0)])
def test_orientation_in_a_storm_must_beat_125(die, lost):
    game = skilled(landed(weather="moderate"), orientation=35).queue(weather=95, orientation=die).start("9Nx0E")
    assert game.trip.minutes_left - game.do(hour.hour).trip.minutes_left == 60 - lost


@pytest.mark.parametrize(
    ("gravity", "kind", "damage"), [(2, Mode.LAND, [60, 60, 120]), (1.99, Mode.LAND, [0] * 3), (2, Mode.AIR, [0] * 3)]
)
def test_earthquakes_use_the_weather_roll_in_the_first_hour(gravity, kind, damage):
    game = (
        landed(gravity=gravity).fit(kind=kind).queue(weather=4, hourly=[50, 5, 4], quake=[1, 2, 3] * 2).start("9Nx0E")
    )
    assert [1000 - game.do(hour.hour).vehicle.hit_points for _ in range(3)] == damage


def test_a_change_in_the_weather_never_takes_the_time_below_a_minute():
    game = landed(weather="moderate").queue(weather=75, hourly=[50, 5]).start("90 km north").do(hour.hour)
    assert game.trip.minutes_left == 1
    assert game.do(hour.hour).trip.minutes_spent == 61


def test_a_vehicle_is_stranded_where_its_fuel_ends():
    game = landed().fit(fuel=1).queue(terrain=3).start("3Nx0E").do(hour.hour)
    # 6% of the 15% that the hour needs is 24 minutes, out of 125.
    assert (game.trip.ending, game.vehicle.reserve, game.public.clock) == ("stranded", 0, 24)
    assert game.party.at.north == pytest.approx(3 * 24 / 125)
    assert {"Teleport to the ship", "Walk"} <= {offer.label.partition(" (")[0] for offer in game.offers(ANA)}


def test_the_last_drop_of_reserve_still_pays_for_an_hour():
    game = landed().fit(fuel=10).start("3Nx0E").do(hour.hour)
    assert (game.trip.minutes_spent, game.vehicle.fuel, game.vehicle.reserve) == (60, 0, 0)


def test_fuel_scales_with_engine_class_and_a_wreck_is_stranded():
    assert landed().fit(engine_class=4).start("3Nx0E").do(hour.hour).vehicle.fuel == 100 - 23
    game = landed(weather="moderate").fit(hit_points=50).queue(weather=95).start("3Nx0E").do(hour.hour, False)
    assert "Stranded" in game.said and "wrecked" in game.said


def test_the_last_hour_waits_for_its_finds_and_can_run_over():
    game = landed(minerals=100).queue(deposit=99).start("125 km north").do(hour.hour)
    assert (game.trip.minutes_left, game.vehicle.fuel) == (55, 100)
    game.do(finds.take, FindKind.MINERALS)
    assert (game.trip.minutes_left, game.trip.ending, game.vehicle.fuel) == (55 + 19 - 60, None, 85)


@pytest.mark.parametrize(("rulings", "minutes"), [(Rulings.TEXT, 9), (Rulings.EXAMPLE, 4)])
def test_mining_time(rulings, minutes):
    game = landed(minerals=100).settings(rulings=rulings).queue(deposit=49).start("9Nx0E").do(hour.hour)
    assert game.trip.minutes_left + minutes == game.do(finds.take, FindKind.MINERALS).trip.minutes_left


def test_taking_by_hand_or_by_order_leaves_the_party_in_the_same_place():
    by_hand = landed(minerals=100).start("9Nx0E").do(hour.hour).do(finds.take, FindKind.MINERALS)
    by_order = (
        landed(minerals=100).do(standing_orders.set_orders, {"minerals": Order.TAKE}).start("9Nx0E").do(hour.hour)
    )
    assert by_hand.party.at == by_order.party.at
    assert by_hand.party.at.north == pytest.approx(9 * 60 / (365 + 10))


def test_deposits_at_sea_use_a_d10_and_a_short_lithosphere_repeats():
    game = landed(minerals=100, lithosphere="Iron, Gold").fit(kind=Mode.SEA).queue(mineral=80, deposit=7)
    assert "0.7 m³ of Gold" in game.start("9Nx0E").do(hour.hour).said


@pytest.mark.parametrize(
    ("fitting", "why"), [({"manipulator": False, "lifter": True}, "no manipulator"), ({"hold": 0}, "no room")]
)
def test_minerals_that_cannot_be_mined_are_not_rolled(fitting, why):
    game = landed(minerals=100).fit(**fitting).start("9Nx0E").do(hour.hour)
    assert why in game.said and game.rolled == ["hourly"] and not game.public.choices


def test_only_what_fits_can_be_taken():
    game = landed(**LIVING).fit(hold=2.5).queue(lifeform_count=5).start("9Nx0E").do(hour.hour)
    with pytest.raises(Refusal, match="up to two Spinning Crabs"):
        game.do(finds.take, FindKind.LIFEFORMS, 3)
    assert game.do(finds.take, FindKind.LIFEFORMS).vehicle.free_tenths == 5


def test_aircraft_meet_nothing():
    game = landed(minerals=100, **LIVING).fit(kind=Mode.AIR).queue(piloting=0).start("10 km north").do(hour.hour)
    assert game.rolled == ["hourly"] and game.trip.ending == "arrived"


def test_stealth_is_rolled_whether_or_not_anything_is_there():
    assert landed(**LIVING).queue(hourly=95).start("9Nx0E").do(hour.hour).rolled == ["hourly", "stealth"]


def test_a_critical_failure_overrides_stealth_once():
    game = skilled(landed(**LIVING), stealth=300).queue(piloting=0).start("9Nx0E")
    assert "Spinning Crab" in game.do(hour.hour).said
    assert "Spinning Crab" not in game.do(finds.leave).do(hour.hour).said


def test_a_trip_that_has_met_something_is_owed_nothing_at_its_end():
    game = landed(**LIVING).queue(piloting=0, hourly=[10, 95]).start("100 km north").do(hour.hour).do(finds.leave)
    assert game.do(hour.hour).trip.ending == "arrived" and not game.secret.encounter_owed


def test_the_gm_can_force_an_encounter_only_after_a_failure():
    with pytest.raises(Refusal, match="piloting check failed"):
        landed(**LIVING).start("9Nx0E").do(exploring.force)
    game = skilled(landed(**LIVING), stealth=300, vehicle_piloting=0).start("9Nx0E").do(exploring.force)
    assert not game.said and "Spinning Crab" in game.do(hour.hour).said


def test_the_navigator_drives_and_the_best_scientist_rolls():
    game = landed(weather="calm").seat(BO, Station.NAVIGATOR, vehicle_piloting=7, meteorology=1)
    assert "50 + 7 = 57" in skilled(game, meteorology=22).start("9Nx0E").said
    assert "50 + 22 = 72" in game.do(hour.hour).said


@pytest.mark.parametrize(("die", "known"), [(75, False), (76, True)])
def test_biology_tells_value_and_danger_once(die, known):
    game = landed(**LIVING).queue(biology=die).start("9Nx0E").do(hour.hour).press("Study")
    assert ("dangerous, and worth 1,200 MU" in game.said) == known
    assert not any("Study" in offer.label for offer in game.offers())


def test_a_capture_stands_and_can_be_amended():
    game = landed(**LIVING).fit(refrigeration=True).queue(lifeform_count=4).start("9Nx0E").do(hour.hour)
    before = game.trip.minutes_left
    game.press("Capture Spinning Crab", by=ANA).press("Amend", "1", "2", "35")
    assert list(map(str, game.vehicle.cargo)) == ["one Spinning Crab", "two dead Spinning Crabs"]
    assert (game.vehicle.hit_points, game.trip.minutes_left) == (965, before + 3)


def test_under_fights_gm_a_dangerous_capture_waits():
    game = (
        landed(**LIVING)
        .settings(fights=Fights.GM)
        .start("9Nx0E")
        .do(hour.hour)
        .do(finds.take, FindKind.LIFEFORMS, by=ANA)
    )
    assert not game.vehicle.cargo
    with pytest.raises(Refusal, match="GM has to rule"):
        game.do(hour.hour, by=ANA)
    assert game.do(finds.take, FindKind.LIFEFORMS).vehicle.free_tenths == 470


def test_the_gm_can_lower_the_number_met():
    game = landed(**LIVING).queue(lifeform_count=5).start("9Nx0E").do(hour.hour).press("Lower", "2")
    assert game.do(finds.take, FindKind.LIFEFORMS).vehicle.free_tenths == 480


def test_sentients_hold_the_trip_until_the_crew_steers_clear():
    game = landed(**LIVING).queue(lifeform=0, ruin=2).start("9Nx0E").do(hour.hour)
    assert "Reveal" in [offer.label for offer in game.offers()]
    with pytest.raises(Refusal):
        game.do(hour.hour, by=ANA)
    assert not game.press("Steer clear", by=ANA).public.choices


@pytest.mark.parametrize(("mineral", "taken"), [(0, False), (50, True)])
def test_min_value_leaves_cheap_minerals(mineral, taken):
    game = landed(minerals=100, lithosphere="Iron, Gold").do(
        standing_orders.set_orders, {"minerals": Order.TAKE, "min_value": 100}
    )
    assert bool(game.queue(mineral=mineral).start("9Nx0E").do(hour.hour).vehicle.cargo) == taken


def test_walkers_burn_nothing_and_camp_after_eight_hours():
    game = landed().start("60 km north", on_foot=True).do(runs.run, 9)
    assert (game.trip.hour, game.public.clock, game.vehicle.fuel) == (9, (9 + 16) * 60, 100)


def test_a_storm_on_walkers_is_only_reported_to_the_gm():
    game = landed(weather="moderate").queue(weather=95, storm=2).start("60 km north", on_foot=True).do(hour.hour, False)
    assert "120" in game.whispered and "120" not in game.said and game.vehicle.hit_points == 1000


def test_the_party_can_walk_away_from_its_cargo_and_back_to_it():
    game = landed().start("10 km north").do(hour.hour).do(vehicles.walk).start("ship").do(runs.run)
    with pytest.raises(Refusal, match="to:vehicle"):
        game.do(vehicles.board)
    assert game.start("vehicle").do(runs.run).do(vehicles.board).public.party.ride


@pytest.mark.parametrize(
    ("setup", "hours"),
    [
        (lambda: landed().do(standing_orders.set_orders, {"fuel_floor": 60}), 3),
        (lambda: landed(weather="moderate").queue(hourly=[50, 85]), 2),
        (lambda: landed(minerals=10).queue(hourly=[50, 50, 50, 9]), 4),
    ],
    ids=["the fuel floor", "damage", "a choice"],
)
def test_a_run_stops_for(setup, hours):
    assert setup().start("9Nx0E").do(runs.run).trip.hour == hours


@pytest.mark.parametrize(
    ("die", "modifier", "result"), [(31, 0, "home"), (30, 0, "wait"), (9, 22, "home"), (10, 0, "wait"), (9, 21, "gm")]
)
def test_teleporting_against_dc_30(die, modifier, result):
    game = (
        skilled(landed(), quantum_mechanics=modifier).set(party_at="1Nx0E").queue(teleport=die).do(teleporting.teleport)
    )
    seen = is_with_ship(game.public), game.public.clock, bool(game.public.choices)
    assert seen == {"home": (True, 0, False), "wait": (False, 10, False), "gm": (False, 0, True)}[result]


def test_a_teleport_disaster_destroys_nothing_until_the_gm_says():
    game = landed().set(party_at="1Nx0E", cargo="Gold", amount=2).queue(teleport=0, teleport_damage=list(range(10)))
    assert game.do(teleporting.teleport).vehicle.cargo
    assert "45 damage" in game.press("Disaster").said and not game.vehicle.cargo


def test_each_teleporters_limits():
    game = landed().set(party_at="1Nx0E")
    for kind, why in (
        (Teleporter.PLANETARY, "only brings"),
        (Teleporter.PERSONAL, "battery"),
        (Teleporter.BOOTH, "cities"),
    ):
        with pytest.raises(Refusal, match=why):
            game.do(teleporting.teleport, kind, "5Nx5E")
    game.set(batteries=1).do(teleporting.teleport, None, "5Nx5E")
    assert (game.party.at, game.party.batteries, parked_here(game.public)) == (Point(5, 5), 0, Point(1, 0))


def test_a_move_never_touches_the_state_that_it_was_given():
    game = Expedition(random=Random(1)).set(ship_at="57Nx64W").start("Ruins")
    state = game.state
    before = repr(game.state)
    game.do(runs.run)
    assert repr(state) == before != repr(game.state)


def test_every_dangerous_capture_of_a_run_can_be_amended_and_only_the_difference_costs_time():
    game = landed(**LIVING).do(standing_orders.set_orders, {"lifeforms": Order.TAKE}).start("300 km north").do(runs.run)
    assert [offer.label[:12] for offer in game.offers() if "Amend" in offer.label] == [
        f"Amend hour {n}" for n in (3, 2, 1)
    ]
    assert game.public.clock == game.press("Amend hour 1", "3", "0", "0").public.clock


def test_a_gms_stop_in_the_last_hour_still_pays_for_it():
    game = landed(minerals=100).start("100 km north").do(hour.hour).do(trips.stop)
    assert (game.trip.ending, game.vehicle.fuel, game.public.clock) == ("arrived", 88, 45)


def test_a_vehicle_lost_in_a_teleporter_is_gone():
    game = landed().set(party_at="1Nx0E").queue(teleport=0).do(teleporting.teleport).press("Disaster")
    assert not vehicles.service_due(game.set(ship_at="1Nx0E").public) and game.party.mode is Mode.FOOT


def test_walkers_cannot_tell_from_the_storm_die_how_meteorology_went():
    def seen(hourly):
        game = landed(weather="moderate").queue(weather=85, hourly=hourly, meteorology=70)
        return game.start("60 km north", on_foot=True).do(hour.hour).said

    assert seen(10) == seen(40)


def parked_at(point):
    game = landed()
    game.party.at = point
    return game.do(vehicles.walk)


@given(st.floats(-90, 90), st.floats(-180, 180), st.sampled_from(["{}", "the ITV ({})", "THE ITV"]))
def test_the_place_that_a_card_prints_is_the_place(north, east, form):
    game = parked_at(point := wrapped(north, east)).set(au=0).queue(landing=[6, 6])
    game.do(flying.land, form.format(point), False, by=ANA)
    assert game.do(vehicles.board).public.party.ride and str(game.party.at) == str(point)


def test_printed_coordinates_lead_to_the_party_the_vehicle_and_the_ship():
    odd = Point(0.49381, -179.99912)
    game = parked_at(odd).queue(takeoff=[6, 6], landing=[6, 6]).do(flying.takeoff, True)
    assert game.do(sites.site, None, "Camp", "0.49Nx180W", None, None, False).public.world.sites[0].at == odd
    assert is_with_ship(game.do(flying.land, "0.49n 180w", False).public)
    assert game.set(party_at="1Nx180E").start("1Nx179E then 0.49Nx180W").trip.route.end == odd


def test_where_only_the_gm_moves_the_clock_a_player_cannot_set_out_by_camping():
    game = landed().start("31 km north", on_foot=True).set(minutes_left=480).do(runs.run).settings(advance=Advance.GM)
    with pytest.raises(Refusal, match="only the GM"):
        game.do(trips.start, trips.Heading("ship"), by=ANA)


def test_a_vehicle_a_stones_throw_from_the_port_is_boarded_from_it():
    game = parked_at(Point(0.00123, 0.00123)).set(au=0).queue(landing=[6, 6]).do(flying.land, "0Nx0E", False)
    assert game.do(vehicles.board).public.party.ride


def test_a_long_trip_on_a_world_with_no_map_can_be_taken_up_again():
    game = landed().start("2000 km north", on_foot=True).do(hour.hour).do(trips.stop)  # 500 hours at 4 km/h
    assert any(offer.label.startswith("Set out again") for offer in game.offers(ANA))
