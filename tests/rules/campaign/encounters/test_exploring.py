import pytest

from rules.campaign.encounters import exploring, finds
from rules.campaign.transit import hour
from rules.core import Refusal
from rules.systems.starflight.terms import Mode
from tests.support.expedition import landed
from tests.support.situations import LIVING, skilled


def test_deposits_at_sea_use_a_d10_and_a_short_lithosphere_repeats():
    game = landed(minerals=100, lithosphere="Iron, Gold").fit(kind=Mode.SEA).queue(mineral=80, deposit=7)
    assert "0.7 m³ of Gold" in game.start("9Nx0E").do(hour.hour).said


@pytest.mark.parametrize(
    ("fitting", "why"), [({"manipulator": False, "lifter": True}, "no manipulator"), ({"hold": 0}, "no room")]
)
def test_minerals_that_cannot_be_mined_are_not_rolled(fitting, why):
    game = landed(minerals=100).fit(**fitting).start("9Nx0E").do(hour.hour)
    assert why in game.said and game.rolled == ["hourly"] and not game.public.choices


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
