import pytest

from rules.campaign.party import vehicles
from rules.campaign.setup import configuring
from rules.campaign.setup.state import Advance, Fights, Preset, Settings
from rules.campaign.transit.state import AutoAdvance
from rules.core import NotNow, Refusal
from rules.systems.starflight.terms import Mode
from rules.systems.traveller.book import Component
from tests.support.expedition import Expedition, landed, spacefarers


def test_one_unit_of_a_currency_is_singular():
    assert [Settings(currency="credits").money(n) for n in (1, -1, 0, 2)] == [
        "1 credit",
        "−1 credit",
        "0 credits",
        "2 credits",
    ]
    assert Settings().money(1) == "1 MU"


def test_a_change_of_settings_is_told_to_the_table():
    assert "fuel tank: 6" in spacefarers().do(configuring.set_ship, {"fuel_tank": 6}).said


def test_credits_and_signs_go_before_the_amount():
    assert [Settings(currency=unit).money(-1200) for unit in ("Cr", "$", "MU")] == ["−Cr1,200", "−$1,200", "−1,200 MU"]


def test_changes_are_spelled_in_plain_words():
    game = Expedition(example=False)
    game.do(
        configuring.announce_changes, "It", {"m_drive": 2, "hover": True, "lifter": False, "top": 4.0, "a": Fights.GM}
    )
    assert game.said == "It · M-drive: 2, hover: yes, lifter: no, top: 4, a: gm."
    with pytest.raises(Refusal, match="one option"):
        game.do(configuring.announce_changes, "It", {})


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("deadline", 1.5, "choices wait 1 h 30 min"),
        ("deadline", 0, "choices have no deadline"),
        ("pace", 3, "players may advance a trip by 3 hours each real day"),
        ("pace", 0, "players may advance a trip as fast as they like"),
        ("fights", Fights.GM, "play waits for the GM to run each fight"),
        ("drill_days", 9, "days for a simple drill: 9"),
    ],
)
def test_a_setting_is_told_by_what_it_means(name, value, words):
    game = Expedition(example=False).settings(**{name: value})
    assert getattr(game.public.settings, name) == value
    assert game.said == f"Campaign settings · {words}."


def test_a_campaigns_name_and_currency_are_cleaned_and_a_long_currency_is_cut_short():
    game = Expedition(example=False).settings(name=" The  Heron ", currency=" gold ")
    assert (game.public.name, game.public.settings.currency) == ("The Heron", "gold")
    assert len(game.settings(currency="c" * 30).public.settings.currency) == 20
    with pytest.raises(Refusal, match="one setting"):
        game.settings()


def test_the_objective_stands_until_it_is_cleared():
    game = Expedition(example=False).settings(objective=" Find  it")
    assert game.said.endswith(game.public.objective) and game.public.objective == "Find it"
    assert game.settings(game=Preset.D20).public.objective == "Find it"
    assert game.settings(objective=" None ").public.objective == ""
    assert "none" in game.said


@pytest.mark.parametrize(
    ("advance", "by_gm", "stops"), [(Advance.GM, False, True), (Advance.GM, True, False), (Advance.CREW, False, False)]
)
def test_keeping_the_clock_for_the_gm_stops_a_transit_that_a_player_set_running(advance, by_gm, stops):
    game = landed().start("900 km north")
    game.public.auto = AutoAdvance(60, 1, by_gm)
    game.settings(advance=advance)
    assert (game.public.auto is None) == ("by itself" in game.said) == stops


def test_a_hold_is_turned_on_and_off_and_a_new_reason_keeps_it_on():
    game = Expedition(example=False).do(configuring.pause, None, "")
    assert game.public.pause_reason == "" and "on hold" in game.said and "No deadline" in game.said
    assert game.do(configuring.pause, None, " Away ").public.pause_reason == "Away"
    assert "on hold" in game.said and "Away" in game.said
    assert len(game.do(configuring.pause, True, "x" * 300).public.pause_reason) == 200
    assert game.do(configuring.pause, None, "").public.pause_reason is None and "lifted" in game.said
    with pytest.raises(Refusal, match="not on"):
        game.do(configuring.pause, False, "")


def test_setting_fuel_or_hull_hits_does_not_describe_the_ship():
    game = Expedition(example=False).do(configuring.set_ship, {"hull_hits": 2, "fuel": 0})
    assert game.ship.faults == {Component.HULL: 2} and not game.ship.described
    assert game.do(configuring.set_ship, {"name": " Heron "}).ship.described and game.ship.name == "Heron"


def test_the_ships_fuel_is_set_within_its_tank():
    game = Expedition(example=False).do(configuring.set_ship, {"fuel_tank": 4})
    assert [game.do(configuring.set_ship, {"fuel": loads}).ship.fuel for loads in (1, 0, 4)] == [1, 0, 4]
    with pytest.raises(Refusal, match="4 loads"):
        game.do(configuring.set_ship, {"fuel": 5})


def test_a_vehicles_name_loses_its_article_and_cannot_be_the_ships():
    game = Expedition(example=False).fit(name="The Mule")
    assert game.vehicle.name == "Mule" and "name: Mule" in game.said
    with pytest.raises(Refusal, match="starship"):
        game.fit(name="the Ship")


def test_a_hold_cannot_be_made_smaller_than_its_cargo():
    game = landed().set(cargo="Iron", amount=2.5).fit(hold=2.5)
    assert game.vehicle.hold_tenths == 25
    with pytest.raises(Refusal, match=r"2\.5 m³"):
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
    with pytest.raises(NotNow, match="trip"):
        game.fit(kind=Mode.AIR)
