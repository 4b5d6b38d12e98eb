from dataclasses import replace
from functools import cache

import pytest

from rules.campaign import atlas
from rules.campaign.atlas import MemoryAtlas
from rules.campaign.worlds.state import Dossier, World
from rules.core import Hex, Refusal
from tests.support.expedition import Expedition


@cache
def a_chart():
    return Expedition(example=False).world().public.world


def world(name, label=None, sector="Rim", hidden=False):
    return World(replace(a_chart(), name=name, hex=label and Hex.read(label), sector=sector), Dossier(hidden=hidden))


def charted(*worlds):
    made = MemoryAtlas()
    for number, each in enumerate(worlds, 1):
        each.chart.id = number
        made.worlds[number] = each
    return made


def names(worlds):
    return [each.chart.name for each in worlds]


def two_maps():
    rim = [world("Far", "0104"), world("Edge", "0103"), world("Home", "0101"), world("Annex", "0101")]
    return charted(*rim, world("Other", "0101", "Core"), world("Loose"), world("Adrift", sector="Void"))


def test_worlds_within_reach_are_those_on_the_same_map_in_hex_order():
    worlds = two_maps()
    assert names(worlds.near(worlds.world(3).chart, 2)) == ["Annex", "Home", "Edge"]


def test_only_a_world_with_a_hex_is_on_a_map():
    worlds = two_maps()
    assert names(worlds.on_map("Rim")) == ["Far", "Edge", "Home", "Annex"]
    assert worlds.sectors() == ["Core", "Rim"]
    assert worlds.count() == 7


def test_what_an_atlas_hands_out_is_a_copy():
    worlds = charted(world("Home", "0101"))
    home = worlds.world(1)
    for copy in (home, worlds.find(1), *worlds.named(["home"]), *worlds.near(home.chart, 0), *worlds.on_map("Rim")):
        copy.chart.name = "Changed"
    assert worlds.find(1).chart.name == "Home"
    assert worlds.find(2) is None
    assert worlds.named(["changed"]) == []


def test_a_world_answers_to_its_whole_name_with_or_without_its_hex():
    worlds = charted(world("New", "0101"), world("New Hope", "0102"))
    for typed in ("new hope", "New Hope 0102", "New Hope (Rim 0102)"):
        assert atlas.find(worlds, typed, as_gm=False).chart.id == 2


def test_to_a_player_a_hidden_world_does_not_exist():
    worlds = charted(world("Lair", hidden=True))
    assert atlas.find(worlds, "Lair", as_gm=True).chart.name == "Lair"
    with pytest.raises(Refusal, match=r"“Lair”.*charted"):
        atlas.find(worlds, "Lair", as_gm=False)


def test_namesakes_have_to_be_told_apart_and_the_first_eight_are_offered():
    worlds = charted(*(world("Hope", f"010{row}") for row in range(1, 10)))
    with pytest.raises(Refusal, match=r"9 worlds.*“hope”.*“Hope \(Rim 0101\)”, .* or “Hope \(Rim 0108\)”\.$"):
        atlas.find(worlds, "hope", as_gm=True)


def test_a_bare_name_means_the_namesake_that_has_no_hex():
    assert atlas.find(charted(world("Hope", "0101"), world("Hope")), "hope", as_gm=True).chart.id == 2
