import pytest

from rules.campaign.setup.state import Advance
from rules.campaign.transit import hour, runs, trips, waiting
from rules.core import Refusal
from rules.systems.starflight.terms import Mode
from tests.support.expedition import ANA, landed
from tests.support.situations import LIVING, skilled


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


def test_a_gms_stop_in_the_last_hour_still_pays_for_it():
    game = landed(minerals=100).start("100 km north").do(hour.hour).do(trips.stop)
    assert (game.trip.ending, game.vehicle.fuel, game.public.clock) == ("arrived", 88, 45)


def test_where_only_the_gm_moves_the_clock_a_player_cannot_set_out_by_camping():
    game = landed().start("31 km north", on_foot=True).set(minutes_left=480).do(runs.run).settings(advance=Advance.GM)
    with pytest.raises(Refusal, match="only the GM"):
        game.do(trips.start, trips.Heading("ship"), by=ANA)
