import pytest

from rules.campaign.party import vehicles
from rules.campaign.teleports import teleporting
from rules.campaign.worlds.whereabouts import is_with_ship, parked_here
from rules.core import Refusal
from rules.systems.starflight.grid import Point
from rules.systems.starflight.teleport import Teleporter
from rules.systems.starflight.terms import Mode
from tests.support.expedition import landed
from tests.support.situations import skilled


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


def test_a_vehicle_lost_in_a_teleporter_is_gone():
    game = landed().set(party_at="1Nx0E").queue(teleport=0).do(teleporting.teleport).press("Disaster")
    assert not vehicles.service_due(game.set(ship_at="1Nx0E").public) and game.party.mode is Mode.FOOT
