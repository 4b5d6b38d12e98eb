import pytest

from rules.campaign.jumps import drills
from rules.campaign.party import vehicles
from rules.campaign.setup import charting
from rules.campaign.ship.state import InOrbit
from rules.campaign.worlds import discovery, world_text
from rules.campaign.worlds.state import MOST_WORLDS
from rules.core import Refusal
from rules.systems.traveller.book import Component
from tests.support.expedition import Expedition, landed, spacefarers
from tests.support.situations import four_crabs_met


def test_going_to_another_world_brings_the_parked_vehicle():
    game = landed().world("Moon").do(vehicles.walk).set(party_at="1Nx1E")
    assert game.party.parked and game.do(charting.go, "Moon").party.parked is None


def change(game, name=None, hidden=None, rename=None, **typed):
    return game.do(charting.change, name, typed, hidden, rename)


def test_a_new_world_is_told_to_the_gm_alone_with_what_was_derived_and_what_is_odd():
    game = Expedition(example=False).do(charting.add, " Rime ", {"uwp": "A800000-0", "lithosphere": "Cheese"})
    for words in ("Added Rime.", "Class A starport", "derived: surface", "not a known mineral", "in orbit of Rime"):
        assert words in game.whispered
    assert not game.said and world_text.WITHHELD not in game.whispered
    assert game.atlas.world(1).dossier.by_hand == ["lithosphere", "uwp"]


def test_the_ship_starts_at_the_first_world_that_players_know_of():
    game = Expedition(example=False).do(charting.add, "Vault", {}, True)
    assert "Added Vault, hidden from players." in game.whispered and game.public.world is None
    assert "Changed Vault, now known to players." in change(game, "Vault", False).whispered
    assert game.world("Moon").public.world.name == "Vault"
    assert "Changed Moon, now hidden from players." in change(game, "Moon", True).whispered
    assert change(game, "Moon", gravity="2").atlas.world(2).dossier.hidden
    assert "Changed Moon." in game.whispered and not game.said


@pytest.mark.parametrize(
    ("move", "arguments", "words"),
    [
        (charting.add, ("VAULT", {}), "already charted"),
        (charting.change, (None, {}, None, None), "something to change"),
        (charting.change, (None, {}, True, None), "cannot be hidden"),
        (charting.change, (None, {}, None, "vault"), "already called"),
        (charting.remove, ("Dust",), "at Dust or bound for it"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(move, arguments, words):
    game = Expedition(example=False).world().do(charting.add, "Vault", {}, True)
    with pytest.raises(Refusal, match=words):
        game.do(move, *arguments)


def test_a_campaign_holds_only_so_many_worlds():
    game = Expedition(example=False).world()
    discovery.require_room(game.atlas, MOST_WORLDS - 1)
    with pytest.raises(Refusal, match="at most 20,000 worlds"):
        discovery.require_room(game.atlas, MOST_WORLDS)
    game.atlas.worlds = dict.fromkeys(range(MOST_WORLDS + 1), game.atlas.world(1))
    discovery.require_room(game.atlas, 0)
    with pytest.raises(Refusal, match="at most 20,000 worlds"):
        game.world("Moon")


def test_a_world_can_be_renamed_if_only_to_another_case():
    game = change(Expedition(example=False).world(), rename=" DUST ")
    assert game.public.world.name == "DUST" and "name" in game.secret.dossier.by_hand


def test_a_description_and_notes_are_kept_apart_until_they_are_cleared():
    game = change(Expedition(example=False).world(), description=" Red  sand ", notes="A trap")
    assert (game.public.world.description, game.secret.dossier.notes) == ("Red sand", "A trap")
    change(game, description="None", notes="-")
    assert (game.public.world.description, game.secret.dossier.notes) == ("", "")


def test_a_withheld_world_is_first_made_known_and_only_then_opened():
    game = Expedition(example=False).world().do(charting.add, "Moon", {}, True)
    game.atlas.worlds[2].dossier.withheld = "token"
    reminder = "Players know only its name and hex"
    assert reminder not in change(game, "Moon", gravity="2").whispered
    assert reminder in change(game, "Moon", False).whispered and not game.said
    assert change(game, "Moon", gravity="3").atlas.world(2).dossier.withheld
    assert not change(game, "Moon", False).atlas.world(2).dossier.withheld


def test_a_world_is_removed_without_a_word_to_the_table():
    game = Expedition(example=False).world().world("Moon").do(charting.remove, "Moon")
    assert list(game.atlas.worlds) == [1]
    assert "Removed Moon" in game.whispered and not game.said


def test_going_to_a_world_ends_whatever_was_under_way_and_looks_down_on_it():
    game = four_crabs_met()
    game.secret.critical = Component.HULL
    assert game.public.choices
    game.do(charting.go, "Dust")
    assert (game.ship.berth, game.public.choices, game.secret.critical) == (InOrbit(), [], None)
    assert game.public.beat == game.turn
    assert "In orbit of Dust" in game.said and "Moved here by the GM" in game.said
    assert "Class A starport" in game.do(charting.go, "Dust").said
    assert spacefarers("AC").do(drills.drill, "Brill").do(charting.go, "Anvil").secret.landfall is None


def test_a_new_uwp_names_the_given_figures_that_it_leaves_alone():
    game = Expedition(example=False).do(charting.add, "Rime", {"uwp": "A866000-0", "weather": "calm", "bio": "0"})
    assert "it keeps" not in game.whispered
    assert "it keeps" not in change(game, gravity="1").whispered
    assert "it keeps the weather and bio that it was given" in change(game, uwp="A800000-0", gravity="2").whispered
