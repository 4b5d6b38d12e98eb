import pytest

from rules.campaign.party import vehicles
from rules.campaign.setup import refitting
from rules.core import NotNow, Refusal
from rules.systems.starflight.terms import Mode
from rules.systems.traveller.book import Component
from tests.support.expedition import Expedition, landed


def test_setting_fuel_or_hull_hits_does_not_describe_the_ship():
    game = Expedition(example=False).do(refitting.set_ship, {"hull_hits": 2, "fuel": 0})
    assert game.ship.faults == {Component.HULL: 2} and not game.ship.described
    assert game.do(refitting.set_ship, {"name": " Heron "}).ship.described and game.ship.name == "Heron"


def test_the_ships_fuel_is_set_within_its_tank():
    game = Expedition(example=False).do(refitting.set_ship, {"fuel_tank": 4})
    assert [game.do(refitting.set_ship, {"fuel": loads}).ship.fuel for loads in (1, 0, 4)] == [1, 0, 4]
    with pytest.raises(Refusal, match="holds 4 loads"):
        game.do(refitting.set_ship, {"fuel": 5})


def test_a_vehicles_name_loses_its_article_and_cannot_be_the_ships():
    game = Expedition(example=False).fit(name="The Mule")
    assert game.vehicle.name == "Mule" and game.said == "The vehicle · name: Mule."
    with pytest.raises(Refusal, match="already means the starship"):
        game.fit(name="the Ship")


def test_a_hold_cannot_be_made_smaller_than_its_cargo():
    game = landed().set(cargo="Iron", amount=2.5).fit(hold=2.5)
    assert game.vehicle.hold_tenths == 25
    with pytest.raises(Refusal, match=r"cargo takes 2\.5 m³"):
        game.fit(hold=2.4)


@pytest.mark.parametrize(
    ("changes", "left", "most"),
    [
        ({"max_hit_points": 2000}, 1700, 2000),
        ({"max_hit_points": 200}, 0, 200),
        ({"max_hit_points": 200, "hit_points": 50}, 50, 200),
        ({"hit_points": 1500}, 1500, 1500),
    ],
)
def test_a_vehicle_keeps_its_damage_when_its_hit_points_are_changed(changes, left, most):
    vehicle = Expedition(example=False).fit(hit_points=700).fit(**changes).vehicle
    assert (vehicle.hit_points, vehicle.max_hit_points) == (left, most)


def test_only_a_change_to_or_from_foot_changes_the_top_speed():
    game = landed().fit(top_speed=90).do(vehicles.walk).fit(kind=Mode.AIR)
    assert game.vehicle.top_speed == 90 and game.party.parked
    assert game.fit(kind=Mode.FOOT).vehicle.top_speed == 4 and not game.party.parked
    assert game.fit(kind=Mode.SEA).vehicle.top_speed == 150
    assert game.fit(kind=Mode.FOOT, top_speed=6).fit(kind=Mode.FOOT).vehicle.top_speed == 6


def test_the_kind_of_vehicle_cannot_change_under_a_trip():
    game = landed().start("900 km north").fit(kind=Mode.LAND)
    with pytest.raises(NotNow, match="until the trip has ended"):
        game.fit(kind=Mode.AIR)
