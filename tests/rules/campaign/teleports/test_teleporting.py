from copy import copy

import pytest

from rules.campaign import Emphasis
from rules.campaign.cargo import manifest
from rules.campaign.party import vehicles
from rules.campaign.play import NoSeat
from rules.campaign.setup import world_editing
from rules.campaign.teleports import teleporting
from rules.campaign.worlds.locations import is_with_ship, parked_vehicle_point
from rules.core import Refusal
from rules.systems.starflight.grid import Point
from rules.systems.starflight.teleport import Teleporter
from rules.systems.starflight.terms import Mode
from rules.systems.starflight.vehicle import WALKING_KPH
from tests.support.expedition import ANA, BO, condition, labels, landed
from tests.support.situations import button, emphasis_of, has_line, mapped, skilled, where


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
        (Teleporter.PLANETARY, "only goes back"),
        (Teleporter.PERSONAL, "battery"),
        (Teleporter.BOOTH, "cities"),
    ):
        with pytest.raises(Refusal, match=why):
            game.do(teleporting.teleport, kind, "5Nx5E")
    game.set(batteries=1).do(teleporting.teleport, None, "5Nx5E")
    assert (game.party.at, game.party.batteries, parked_vehicle_point(game.public)) == (Point(5, 5), 0, Point(1, 0))


def test_a_vehicle_lost_in_a_teleporter_is_gone():
    game = landed().set(party_at="1Nx0E").queue(teleport=0).do(teleporting.teleport).press("Disaster")
    assert not vehicles.service_due(game.set(ship_at="1Nx0E").public) and game.party.mode is Mode.FOOT


def in_the_wild(**figures):
    return landed().set(party_at="1Nx0E", **figures)


def with_cities(party_at, batteries=0):
    game = landed()
    for name, at, is_city in (("Alba", "5Nx5E", True), ("Brae", "6Nx6E", True), ("Camp", "7Nx7E", False)):
        game.do(world_editing.edit_site, None, name, at, None, is_city, False)
    return game.set(party_at=party_at, batteries=batteries)


@pytest.mark.parametrize("to", [None, "Ship", "the ship"])
def test_a_planetary_teleporter_brings_the_vehicle_up_to_orbit_and_drains_no_battery(to):
    game = landed().set(au=0).set(party_at="1Nx0E", batteries=1).do(teleporting.teleport, None, to, by=ANA)
    assert "Teleported" in game.said and has_line(game.said, "ITV", "aboard")
    assert game.party.at is None and game.party.ride and game.party.batteries == 1


def test_walkers_beside_the_vehicle_teleport_home_in_it():
    game = in_the_wild().do(vehicles.walk).press("Teleport to the ship", by=ANA)
    assert is_with_ship(game.public) and game.party.ride and "Starport (0Nx0E)" in game.said


def test_walkers_far_from_the_vehicle_need_a_battery_and_leave_it_where_it_is():
    game = in_the_wild().do(vehicles.walk).set(party_at="2Nx0E")
    assert "Teleport" not in labels(game)
    with pytest.raises(Refusal, match="no vehicle with"):
        game.do(teleporting.teleport)
    game.set(batteries=2).press("Teleport to the ship", by=ANA)
    assert has_line(game.said, "travellers", "reappear") and "ITV" not in game.said
    assert is_with_ship(game.public) and parked_vehicle_point(game.public) == Point(1, 0) and game.party.batteries == 1


def test_a_vehicle_with_no_teleporter_is_no_way_home():
    game = in_the_wild().fit(teleporter=False)
    assert teleporting.teleporter_to_ship(game.public) is None
    assert teleporting.teleporter_to_ship(game.set(batteries=1).public) is Teleporter.PERSONAL


def test_a_party_that_beams_down_and_up_again_has_the_vehicle_that_it_left_aboard():
    game = landed().set(au=0, batteries=2).do(teleporting.teleport, None, "1Nx0E")
    assert not game.party.ride
    assert game.do(teleporting.teleport).party.ride


def test_there_is_no_teleport_to_where_the_party_is():
    game = landed().set(batteries=1)
    assert "Teleport" not in labels(game)
    with pytest.raises(Refusal, match=r"already.*ship"):
        game.do(teleporting.teleport)
    with pytest.raises(Refusal, match="already there"):
        game.do(teleporting.teleport, None, "0Nx0E")


def test_a_teleport_needs_a_seat_a_standing_party_and_a_ship_at_the_world():
    game = in_the_wild(batteries=1)
    with pytest.raises(NoSeat):
        game.do(teleporting.teleport, by=BO)
    with pytest.raises(Refusal, match="orbit"):
        copy(game).set(au=3).do(teleporting.teleport, None, "1Nx0E")
    assert "Teleport" not in labels(game.start("900 km north"))


def test_those_staying_aboard_can_be_teleported_home_but_not_away():
    game = condition(landed(), ANA, aboard=True).set(party_at="1Nx0E", batteries=1)
    with pytest.raises(Refusal, match="staying aboard"):
        game.do(teleporting.teleport, None, "5Nx5E")
    assert is_with_ship(game.do(teleporting.teleport).public)


def test_nobody_is_teleported_into_the_sea():
    game = mapped().set(batteries=1)
    with pytest.raises(Refusal, match=r"at sea.*shore"):
        game.do(teleporting.teleport, None, str(where(game, -9, -0.05)))


def test_a_gm_who_teleports_the_party_to_a_hidden_site_reveals_it():
    game = landed().do(world_editing.edit_site, None, "Vault", "5Nx5E", True, None, False).set(batteries=1)
    assert "Vault (5Nx5E)" in game.do(teleporting.teleport, None, "Vault").said


@pytest.mark.parametrize(("start", "to", "left"), [("Alba", "Brae", 1), ("Alba", "Camp", 0), ("Camp", "Brae", 0)])
def test_a_booth_saves_a_battery_only_between_two_cities(start, to, left):
    game = with_cities(start, batteries=1).do(teleporting.teleport, None, to, by=ANA)
    assert game.party.at == game.public.world.places[to] and game.party.batteries == left


def test_the_way_back_to_a_ship_in_a_city_takes_the_vehicle_too():
    game = with_cities("Alba").set(ship_at="Brae").do(teleporting.teleport)
    assert is_with_ship(game.public) and game.party.ride


@pytest.mark.parametrize(("start", "to"), [("Alba", "Camp"), ("Camp", "Brae")])
def test_a_booth_that_is_refused_lists_the_cities(start, to):
    with pytest.raises(Refusal, match=r"Alba.{1,5}Brae[.]"):
        with_cities(start).do(teleporting.teleport, Teleporter.BOOTH, to)


def test_with_no_city_or_battery_the_refusal_says_what_is_lacking():
    game = in_the_wild()
    with pytest.raises(Refusal, match="none"):
        game.do(teleporting.teleport, Teleporter.BOOTH, "5Nx5E")
    with pytest.raises(Refusal, match="back to the ship"):
        game.do(teleporting.teleport, None, "5Nx5E")


def test_a_failed_personal_teleport_costs_its_battery_and_ten_minutes():
    game = in_the_wild(batteries=1).queue(teleport=20).do(teleporting.teleport, Teleporter.PERSONAL)
    assert "teleport fails" in game.said and " 10 min" in game.said
    assert game.party.batteries == 0 and game.party.at == Point(1, 0)


def test_the_gm_can_rule_a_disaster_a_failure_or_a_success():
    game = in_the_wild().queue(teleport=0).do(teleporting.teleport)
    assert "Teleporter malfunction" in game.said and "badly wrong" in game.said
    failed = copy(game).press("It fails")
    assert failed.party.at == Point(1, 0) and failed.public.clock == 10
    assert is_with_ship(game.press("They get through").public) and game.public.clock == 0


def test_a_planetary_disaster_leaves_the_party_on_foot_with_nothing_parked():
    game = in_the_wild().do(vehicles.walk).queue(teleport=0).do(teleporting.teleport).press("Disaster")
    assert has_line(game.said, "ITV", "hold", "destroyed")
    assert "no vehicle" in game.whispered and "no vehicle" not in game.said
    assert game.party.parked is None and game.party.top_speed == WALKING_KPH and game.public.clock == 10


def test_a_personal_disaster_spares_the_vehicle():
    game = in_the_wild(batteries=1, cargo="Gold", amount=1).queue(teleport=0)
    game.do(teleporting.teleport, Teleporter.PERSONAL).press("Disaster")
    assert has_line(game.said, "carrying", "destroyed") and game.party.ride and game.vehicle.cargo


def test_the_teleport_button_gives_its_odds_and_leads_when_the_vehicle_cannot_move():
    game = in_the_wild()
    assert "(Ana's Quantum Mechanics, 69% chance, 10% risk of disaster)" in button(game, "teleport").label
    assert emphasis_of(game, "Teleport") is Emphasis.PLAIN
    assert ", 100% chance)" in button(skilled(game, quantum_mechanics=31), "teleport").label
    assert emphasis_of(game.set(fuel=0, reserve=0), "Teleport") is Emphasis.HIGHLIGHT


def test_a_party_over_a_mapped_world_teleports_up_whatever_lies_below():
    game = mapped().set(party_at="0Nx0E").do(world_editing.edit_site, None, "Vault", "0Nx0E", True, None, False)
    assert is_with_ship(game.do(teleporting.teleport).public)


def test_a_teleport_home_reveals_no_hidden_site_under_the_ship():
    game = in_the_wild().do(world_editing.edit_site, None, "Vault", "0Nx0E", True, None, False).do(teleporting.teleport)
    assert is_with_ship(game.public) and not game.public.world.sites


def test_a_personal_disaster_destroys_what_is_in_the_packs():
    game = in_the_wild(batteries=1).do(vehicles.walk).do(manifest.add_goods, "Gem", 1, 0.1, 500)
    assert game.queue(teleport=0).do(teleporting.teleport, Teleporter.PERSONAL).party.packs
    assert not game.press("Disaster").party.packs
