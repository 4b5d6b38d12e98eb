import pytest

from rules.campaign.setup import lifeforms
from rules.campaign.worlds import derive
from rules.core import Refusal
from tests.support.expedition import Expedition, landed


def living(names="Hill Rat, Spinning Crab"):
    return Expedition(example=False).world(bio=50, lifeforms=names)


def edit(game, name, remove=False, **traits):
    return game.do(lifeforms.lifeform, None, name, traits, remove)


def listed(game):
    return derive.lifeforms(game.atlas.world(1).dossier, game.tables)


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


@pytest.mark.parametrize("name", ["Snark", "Hill Rat"])
def test_only_a_listed_species_that_is_not_the_last_can_be_removed(name):
    with pytest.raises(Refusal, match="not on the list, or is the last"):
        edit(living("Hill Rat"), name, remove=True)


def test_a_list_of_nine_can_be_changed_but_not_added_to():
    game = edit(edit(living("A, B, C, D, E, F, G, H"), "I"), "A", value=1)
    with pytest.raises(Refusal, match="at most 9 lifeforms"):
        edit(game, "J")


def test_a_new_price_reaches_the_crew_if_they_carry_the_species_and_no_other_change_does():
    game = landed(bio=50, lifeforms="Hill Rat, Spinning Crab").set(cargo="Hill Rat", amount=1)
    edit(game, "Spinning Crab", value=3)
    assert not edit(game, "Hill Rat", dangerous=True).public.lore
    assert edit(game, "Hill Rat", value=7).public.lore["Hill Rat"].value == 7
