from itertools import combinations, permutations
from random import Random

import pytest

from rules.campaign.setup import charting
from rules.campaign.worlds.draft import Draft
from rules.campaign.worlds.merge import merge
from rules.core import Hex
from tests.support.expedition import Expedition

KNOWN = [("Anvil", "0101", False), ("Fell", "0202", False), ("Gap", "0403", False)]


def distances(worlds):
    known = sorted((world.chart for world in worlds if not world.dossier.hidden), key=lambda chart: chart.name)
    return [one.hexes_to(other) for one, other in combinations(known, 2)]


def by_hand(rows):
    game = Expedition(example=False)
    for name, hex_, hidden in rows:
        game.do(charting.add, name, {"hex": hex_}, hidden)
    return game


@pytest.mark.parametrize("corner", ["0000", "0005", "0300"])
def test_a_hidden_world_changes_no_distance_whenever_it_is_added(corner):
    for rows in permutations([*KNOWN, ("Vault", corner, True), ("Crypt", "0909", True)]):
        assert distances(by_hand(rows).atlas.worlds.values()) == [2, 4, 2]  # as Traveller numbers them


def test_a_known_corner_numbers_the_map_from_nought_and_a_revealed_one_leaves_it():
    game = by_hand([*KNOWN, ("Vault", "0000", True)])
    assert "stays numbered from 0101" in game.whispered
    game.do(charting.change, "Vault", {}, False, None).do(charting.add, "Zed", {"hex": "0909"}, True)
    assert game.atlas.world(1).chart.hexes_to(game.atlas.world(2).chart) == 2
    game = by_hand([*KNOWN, ("Vault", "0000", False)])
    assert game.atlas.world(1).chart.hexes_to(game.atlas.world(2).chart) == 1 and "stays" not in game.whispered
    assert "now numbered from 0000" in game.whispered and "numbered" not in by_hand(KNOWN).whispered


def test_nor_does_a_hidden_row_of_a_file():
    game = Expedition(example=False)
    drafts = [
        Draft(name, name, {}, Hex.read(hex_), hidden=hidden) for name, hex_, hidden in [*KNOWN, ("V", "0000", True)]
    ]
    added = merge(drafts, [], "file", game.state, game.tables, Random(1)).added
    assert distances(added) == [2, 4, 2] and str(added[-1].chart.hex) == "0000"
