"""Loot that a full hold has no room for. Gold is worth 380 a m³, and Lead 40."""

import pytest

from rules.campaign.party import vehicles
from rules.campaign.scenes import narration
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import labels, landed


def mineral(name, tenths):
    return Lot(FindKind.MINERALS, name, tenths)


def offered_loot(cargo, value=5000, size=3, is_on_foot=False):
    game = landed().set(party_at="1Nx0E")  # At the ship, loot would go in its stores.
    game.vehicle.cargo += cargo
    if is_on_foot:
        game.do(vehicles.walk)
    text = f"# Find\n## it\nloot: Idol\nsize: {size}\nvalue: {value}\n\nLook."
    return game.adventure(text).do(narration.play_scene, "it")


def carried(game):
    return {lot.name: lot.tenths for lot in game.vehicle.cargo}


def test_the_least_of_the_cheapest_haul_is_thrown_out():
    game = offered_loot([mineral("Gold", 475), mineral("Lead", 15)])  # 1 m³ of the 50 is free
    assert game.main.label == "Make room for the Idol (throws out 1.5 m³ of Lead and 0.5 m³ of Gold, worth 250 MU)"
    assert game.main.minutes == 1
    assert carried(game.press_main()) == {"Gold": 470, "Idol": 30} and not game.public.choices


def test_creatures_go_whole_and_what_has_no_known_value_goes_last():
    strange = Lot(FindKind.LIFEFORMS, "Hill Rat", 10, 40)
    assert carried(offered_loot([strange, mineral("Gold", 100)]).press_main())["Hill Rat"] == 400
    game = offered_loot([Lot(FindKind.LIFEFORMS, "Hill Rat", 12, 40), mineral("Lead", 20)])
    assert game.main.name == "Leave the Idol", "what has no known value may be worth more"
    assert carried(game.press("Make room")) == {"Hill Rat": 440, "Lead": 20, "Idol": 30}


def test_room_can_be_made_in_an_overfull_hold_but_not_on_foot():
    assert carried(offered_loot([mineral("Lead", 510)]).press_main()) == {"Lead": 470, "Idol": 30}
    assert "Make room" not in labels(offered_loot([mineral("Lead", 500)], is_on_foot=True))


@pytest.mark.parametrize(("value", "highlight"), [(1140, "Leave the Idol"), (1141, "Make room for the Idol")])
def test_it_is_highlighted_only_if_the_loot_is_worth_more(value, highlight):
    assert offered_loot([mineral("Gold", 500)], value).main.name == highlight


def test_other_loot_is_never_thrown_out():
    statue = Lot(FindKind.CURIO, "Statue", 1, 480, value=1, named=True)
    assert "Make room" not in labels(offered_loot([statue, mineral("Lead", 20)]))
    assert "Make room" in labels(offered_loot([statue, mineral("Lead", 20)], size=2))
