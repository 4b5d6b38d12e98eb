import pytest

from rules.core import Refusal, Score, Voice
from rules.systems.starflight import trip as trips
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.grid import Point, Route, distance_km, leg_along
from rules.systems.starflight.terms import FindKind, Front, Mode, Severity, Sky, Terrain
from rules.systems.starflight.trip import Ending, Plot, Trip, bare_plot
from rules.systems.starflight.vehicle import Vehicle
from tests.support.expedition import referee

CLEAR = Weather(Front.CLEAR, Sky.CLEAR, Severity.CALM)
HAIL = Weather(Front.STORM, Sky.HAILING, Severity.SEVERE)


def planned(minutes=240, mode=Mode.LAND):
    """At a kilometre a minute."""
    return Trip(Route((leg_along(Point(0, 0), minutes, 0, 1),)), mode, 60, minutes)


def under_way(minutes=240, mode=Mode.LAND):
    trip = planned(minutes, mode)
    trip.open_hour()
    return trip


def in_its_second_hour():
    trip = under_way()
    trip.spend(60)
    trip.open_hour()
    return trip


def test_an_hour_covers_the_same_share_of_the_route_ahead_as_of_the_time_left():
    trip = in_its_second_hour()
    trip.delay(120)
    assert (trip.done, trip.km_left, trip.minutes_left) == (0.25, 180, 300)
    assert trip.done_after_hour == pytest.approx(0.4)
    assert trip.spend(60) == 60
    assert trip.done == pytest.approx(0.4)
    assert (trip.hour, trip.minutes_left, trip.minutes_spent) == (2, 240, 120)


def test_the_last_hour_goes_no_further_than_the_end():
    assert under_way(30).done_after_hour == 1


def test_the_minutes_to_a_place_are_counted_from_the_start_of_the_hour():
    assert [in_its_second_hour().minutes_to(share) for share in (0.1, 0.25, 0.3, 1, 1.5)] == [0, 0, 12, 180, 180]


def test_a_new_hour_forgets_the_finds_and_damage_of_the_last():
    trip = planned()
    trip.hour_finds = [FindKind.CURIO]
    trip.hour_damage = 80
    trip.open_hour()
    assert (trip.hour_finds, trip.hour_damage) == ([], 0)


def test_a_delay_after_the_hour_has_closed_takes_back_some_of_its_ground():
    trip = under_way()
    trip.spend(60)
    trip.delay(60)
    assert trip.minutes_left == 240
    assert trip.done == pytest.approx(60 / 300)


def test_time_saved_before_setting_out_covers_no_ground_and_leaves_a_minute():
    trip = planned()
    trip.delay(-500)
    assert (trip.minutes_left, trip.done) == (1, 0)


def test_drag_stretches_the_time_left_and_lifting_it_gives_the_time_back():
    trip = planned()
    for lost, minutes in [(30, 480), (20, 360), (0, 240)]:
        trip.set_drag(lost)
        assert trip.minutes_left == minutes


def test_lifting_drag_leaves_at_least_a_minute():
    trip = planned(1)
    trip.drag = 50
    trip.set_drag(0)
    assert trip.minutes_left == 1


def test_part_of_a_minute_or_of_a_unit_of_distance_counts_as_a_whole_one():
    assert bare_plot(10.1, 60, 5) == Plot(minutes=11, dc=3)


def test_a_trip_may_take_a_thousand_hours_and_no_more():
    assert bare_plot(4000, 4, 5).minutes == 60_000
    with pytest.raises(Refusal, match=r"1,001 hours.*1,000"):
        bare_plot(4004, 4, 5)


def test_conditions_add_to_time_and_dc_and_engine_damage_to_dc_alone():
    table = referee()
    assert trips.plot_course(table, Plot(88, 44), Terrain.EXTREMELY_EASY, CLEAR, 0) == (88, 44)
    assert trips.plot_course(table, Plot(88, 44), Terrain.EASY, HAIL, 7) == (88 + 5 + 30, 44 + 10 + 50 + 7)
    assert [note.text for note in table.notes] == [
        "Difficulty (DC): 44 for distance + 10 terrain + 50 weather + 7 engine damage"
    ]


@pytest.mark.parametrize(
    ("minutes", "face", "dc", "left", "botched", "voice", "words"),
    [
        (100, 9, 0, 200, True, Voice.EVENT, "The navigator gets badly lost"),
        (100, 40, 65, 125, True, Voice.EVENT, "adds 25 min"),
        (100, 65, 65, 100, True, Voice.EVENT, "loses no time"),
        (100, 66, 65, 100, False, Voice.COLOUR, "without trouble"),
        (100, 90, 65, 75, False, Voice.EVENT, "saves 25 min"),
        (100, 90, 200, 90, False, Voice.EVENT, "saves 10 min"),
        (30, 90, 65, 10, False, Voice.EVENT, "saves 20 min"),
        (11, 90, 65, 10, False, Voice.EVENT, "saves 1 min"),
        (10, 90, 200, 10, False, Voice.COLOUR, "without trouble"),
    ],
)
def test_piloting_sets_the_trips_time(minutes, face, dc, left, botched, voice, words):
    trip = planned(minutes)
    table = referee(piloting=face)
    assert trips.pilot(table, trip, Score(0), dc) is (face <= 9)
    assert (trip.minutes_left, trip.botched) == (left, botched)
    assert table.notes[-1].voice is voice
    assert words in table.notes[-1].text


def test_easy_going_takes_1_percent_for_two_of_the_vehicles_units():
    assert [trips.easy_fuel(referee(), Vehicle(kind=kind), 100) for kind in (Mode.LAND, Mode.SEA)] == [10, 2]


@pytest.mark.parametrize(
    ("terrain", "weather", "burned"),
    [(Terrain.EASY, CLEAR, 6), (Terrain.EASY, HAIL, 12), (Terrain.IMPOSSIBLE, HAIL, 24)],
)
def test_an_hour_burns_fuel_by_the_strain_of_terrain_and_weather_together(terrain, weather, burned):
    trip = under_way()
    vehicle = Vehicle()
    assert trips.drive(referee(), trip, vehicle, terrain, weather) == 60
    assert (vehicle.fuel, trip.done, trip.ending) == (100 - burned, 0.25, None)


def test_an_hour_cut_short_pays_for_its_own_minutes_rounded_up():
    trip = under_way()
    vehicle = Vehicle()
    assert trips.drive(referee(), trip, vehicle, Terrain.EASY, CLEAR, until=0.1) == 24
    assert vehicle.fuel == 97
    assert trip.done == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("minutes", "reserve", "spent", "ending"),
    [(240, 3, 30, Ending.STRANDED), (40, 3, 30, Ending.STRANDED), (30, 3, 30, Ending.ARRIVED)],
)
def test_a_vehicle_is_stranded_where_its_fuel_ends_unless_it_has_arrived(minutes, reserve, spent, ending):
    trip = under_way(minutes)
    vehicle = Vehicle(fuel=0, reserve=reserve)
    assert trips.drive(referee(), trip, vehicle, Terrain.EASY, CLEAR) == spent
    assert (trip.ending, vehicle.fuel_aboard) == (ending, 0)
    assert trip.km_left == pytest.approx(minutes - spent)


@pytest.mark.parametrize("reserve", [0, 5])
def test_walkers_burn_no_fuel_and_are_never_stranded(reserve):
    trip = under_way(mode=Mode.FOOT)
    vehicle = Vehicle(fuel=0, reserve=reserve)
    assert trips.drive(referee(), trip, vehicle, Terrain.EASY, CLEAR) == 60
    assert (trip.ending, vehicle.reserve) == (None, reserve)


def test_two_degrees_at_1_1_g_are_44_units():
    assert bare_plot(distance_km(Point(0, 0), Point(2, 0), 1.1), 150, 5) == (88, 44)
