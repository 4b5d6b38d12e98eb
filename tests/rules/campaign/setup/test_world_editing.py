import re

import pytest

from rules.campaign.jumps import drills
from rules.campaign.party import vehicles
from rules.campaign.setup import world_editing
from rules.campaign.ship.state import InOrbit
from rules.campaign.worlds import derive, discovery, world_text
from rules.campaign.worlds.state import MAX_SITES, MAX_WORLDS, Site
from rules.core import Refusal
from rules.systems.starflight.grid import Point
from rules.systems.traveller.book import Component
from tests.support.expedition import Expedition, landed, spacefarers
from tests.support.situations import four_crabs_met


def test_going_to_another_world_brings_the_parked_vehicle():
    game = landed().world("Moon").do(vehicles.walk).set(party_at="1Nx1E")
    assert game.party.parked and game.do(world_editing.go_to_world, "Moon").party.parked is None


def change(game, name=None, hidden=None, rename=None, **typed):
    return game.do(world_editing.change_world, name, typed, hidden, rename)


def test_a_new_world_is_told_to_the_gm_alone_with_what_was_derived_and_what_is_odd():
    game = Expedition(example=False).do(
        world_editing.add_world, " Rime ", {"uwp": "A800000-0", "lithosphere": "Cheese"}
    )
    for words in ("Added Rime", "class A", "derived by the bot: surface", "set mineral:", "/land"):
        assert words in game.whispered
    assert not game.said and world_text.WITHHELD_NOTICE not in game.whispered
    assert game.atlas.world(1).dossier.by_hand == ["lithosphere", "uwp"]


def test_the_ship_starts_at_the_first_world_that_players_know_of():
    game = Expedition(example=False).do(world_editing.add_world, "Vault", {}, True)
    assert "Vault, hidden" in game.whispered and game.public.world is None
    assert "now known" in change(game, "Vault", False).whispered
    assert game.world("Moon").public.world.name == "Vault"
    assert "now hidden" in change(game, "Moon", True).whispered
    assert change(game, "Moon", gravity="2").atlas.world(2).dossier.hidden
    assert "Changed Moon." in game.whispered and not game.said


@pytest.mark.parametrize(
    ("move", "arguments", "words"),
    [
        (world_editing.add_world, ("VAULT", {}), "already exists"),
        (world_editing.change_world, (None, {}, None, None), "gravity:1.2"),
        (world_editing.change_world, (None, {}, True, None), "hidden"),
        (world_editing.change_world, (None, {}, None, "vault"), "already called"),
        (world_editing.remove_world, ("Dust",), "Dust.*/world go"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(move, arguments, words):
    game = Expedition(example=False).world().do(world_editing.add_world, "Vault", {}, True)
    with pytest.raises(Refusal, match=words):
        game.do(move, *arguments)


def test_a_campaign_holds_only_so_many_worlds():
    game = Expedition(example=False).world()
    discovery.require_room_for_worlds(game.atlas, MAX_WORLDS - 1)
    with pytest.raises(Refusal, match="20,000"):
        discovery.require_room_for_worlds(game.atlas, MAX_WORLDS)
    game.atlas.worlds = dict.fromkeys(range(MAX_WORLDS + 1), game.atlas.world(1))
    discovery.require_room_for_worlds(game.atlas, 0)
    with pytest.raises(Refusal, match="20,000"):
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
    game = Expedition(example=False).world().do(world_editing.add_world, "Moon", {}, True)
    game.atlas.worlds[2].dossier.withheld = "token"
    reminder = world_text.WITHHELD_NOTICE
    assert reminder not in change(game, "Moon", gravity="2").whispered
    assert reminder in change(game, "Moon", False).whispered and not game.said
    assert change(game, "Moon", gravity="3").atlas.world(2).dossier.withheld
    assert not change(game, "Moon", False).atlas.world(2).dossier.withheld


def test_a_world_is_removed_without_a_word_to_the_table():
    game = Expedition(example=False).world().world("Moon").do(world_editing.remove_world, "Moon")
    assert list(game.atlas.worlds) == [1]
    assert "Removed Moon" in game.whispered and not game.said


def test_going_to_a_world_ends_whatever_was_under_way_and_looks_down_on_it():
    game = four_crabs_met()
    game.secret.critical = Component.HULL
    assert game.public.choices
    game.do(world_editing.go_to_world, "Dust")
    assert (game.ship.berth, game.public.choices, game.secret.critical) == (InOrbit(), [], None)
    assert game.public.beat == game.turn
    assert "Dust" in game.said.splitlines()[0] and "GM" in game.said
    assert "class A" in game.do(world_editing.go_to_world, "Dust").said
    assert spacefarers("AC").do(drills.drill, "Brill").do(world_editing.go_to_world, "Anvil").secret.landfall is None


def test_a_new_uwp_names_the_given_figures_that_it_leaves_alone():
    game = Expedition(example=False).do(
        world_editing.add_world, "Rime", {"uwp": "A866000-0", "weather": "calm", "bio": "0"}
    )
    assert "does not change" not in game.whispered
    assert "does not change" not in change(game, gravity="1").whispered
    (reminder,) = re.findall(".*does not change.*", change(game, uwp="A800000-0", gravity="2").whispered)
    assert re.findall("surface|gravity|weather|temperature|bio|minerals", reminder) == ["weather", "bio"]


def site(game, name, at=None, hidden=None, city=None, remove=False, world=None):
    return game.do(world_editing.edit_site, world, name, at, hidden, city, remove)


def known_and_hidden(game, world_id=1):
    world = game.atlas.world(world_id)
    return world.chart.sites, world.dossier.sites


def test_a_site_keeps_whatever_a_change_leaves_out():
    game = site(site(landed(), "Camp", "5Nx5E"), "Ur", "1Nx2E", hidden=True, city=True)
    camp = Site("Camp", Point(5, 5))
    assert re.fullmatch("Ur.*1Nx2E.*Dust.*hidden.*", game.whispered) and not game.said
    assert known_and_hidden(site(game, "UR", "3Nx4E")) == ([camp], [Site("UR", Point(3, 4), city=True)])
    assert known_and_hidden(site(game, "Ur", hidden=False, city=False)) == ([camp, Site("Ur", Point(3, 4))], [])
    assert re.fullmatch("Ur.*3Nx4E.*Dust.*known.*", site(game, "Ur").whispered)
    assert known_and_hidden(site(game, "ur", remove=True)) == ([camp], [])
    assert re.fullmatch("Removed ur.*Dust.*", game.whispered) and not game.said


def test_a_site_can_be_put_by_the_places_of_its_own_world():
    game = landed("1Nx1E").world("Moon").set(party_at="2Nx2E")
    site(site(game, "Camp", "here"), "Pad", "ship")
    assert [each.at for each in game.public.world.sites] == [Point(2, 2), Point(1, 1)]
    assert known_and_hidden(site(game, "Town", "Starport", world="Moon"), 2) == ([Site("Town", Point(0, 0))], [])
    with pytest.raises(Refusal):
        site(game, "Dump", "Camp", world="Moon")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("Camp", {"remove": True}, "no site"),
        ("Camp", {}, "at:here"),
        ("Camp", {"at": "here"}, "here"),
        ("Ship", {"at": "1Nx1E"}, "`ship` already"),
        ("Vehicle", {"at": "1Nx1E"}, "`vehicle` already"),
    ],
)
def test_a_site_that_makes_no_sense_is_refused(name, options, words):
    with pytest.raises(Refusal, match=words):
        site(Expedition(example=False).world(), name, **options)


def test_a_world_holds_only_so_many_sites_known_or_hidden():
    game = Expedition(example=False).world()
    game.public.world.sites = [Site(f"Site {number}", Point(1, number)) for number in range(MAX_SITES - 1)]
    site(site(game, "Vault", "2Nx2E", hidden=True), "Vault", "3Nx3E")
    with pytest.raises(Refusal, match="50 sites"):
        site(game, "Crypt", "4Nx4E")


def test_a_site_that_is_moved_takes_its_own_scenes_along():
    game = site(landed().world("Moon"), "Camp", "1Nx1E").scene("door", at="Camp").scene("far", at="5Nx5E")
    game.scene("lunar", at="1Nx1E", world="Moon")
    assert "door" not in site(game, "Camp", "1Nx1E").whispered
    assert re.search("door.*Camp", site(game, "Camp", "2Nx2E").whispered) and not game.said
    assert [scene.trigger.at for scene in game.script.scenes.values()] == [Point(2, 2), Point(5, 5), Point(1, 1)]


def living(names="Hill Rat, Spinning Crab"):
    return Expedition(example=False).world(bio=50, lifeforms=names)


def edit(game, name, remove=False, **traits):
    return game.do(world_editing.edit_species, None, name, traits, remove)


def listed(game):
    return derive.list_species(game.atlas.world(1).dossier, game.tables)


def test_a_species_is_added_to_the_end_of_the_list_and_the_gm_alone_is_shown_it():
    game = Expedition(example=False).world(bio=50)
    drawn = listed(game)
    edit(game, "Snark")
    assert listed(game)[:-1] == drawn and "6. Snark: 1.0 m³" in game.whispered and not game.said
    assert "lifeforms" in game.secret.dossier.by_hand and game.secret.dossier.species == []


def test_a_species_keeps_its_place_and_the_traits_that_are_not_changed():
    game = edit(
        edit(edit(living(), "Spinning Crab", value=7), "hill rat", cubic_metres=2.5), "Hill Rat", dangerous=True
    )
    assert [(each.species, each.tenths, each.value, each.dangerous) for each in listed(game)] == [
        ("Hill Rat", 25, 1000, True),
        ("Spinning Crab", 10, 7, True),
    ]
    with pytest.raises(Refusal, match="tenths"):
        edit(game, "Hill Rat", cubic_metres=0.25)


def test_a_species_that_is_removed_loses_its_own_traits():
    game = edit(edit(living(), "Hill Rat", value=7), "HILL RAT", remove=True, value=9)
    assert [each.species for each in listed(game)] == ["Spinning Crab"]
    assert listed(edit(game, "Hill Rat"))[-1].value == 1000


@pytest.mark.parametrize(("name", "cause"), [("Snark", "no species"), ("Hill Rat", "bio:0")])
def test_only_a_listed_species_that_is_not_the_last_can_be_removed(name, cause):
    with pytest.raises(Refusal, match=cause):
        edit(living("Hill Rat"), name, remove=True)


def test_a_list_of_nine_can_be_changed_but_not_added_to():
    game = edit(edit(living("A, B, C, D, E, F, G, H"), "I"), "A", value=1)
    with pytest.raises(Refusal, match="9 lifeforms"):
        edit(game, "J")


def test_a_new_price_reaches_the_crew_if_they_carry_the_species_and_no_other_change_does():
    game = landed(bio=50, lifeforms="Hill Rat, Spinning Crab").set(cargo="Hill Rat", amount=1)
    edit(game, "Spinning Crab", value=3)
    assert not edit(game, "Hill Rat", dangerous=True).public.lore
    assert edit(game, "Hill Rat", value=7).public.lore["Hill Rat"].value == 7
