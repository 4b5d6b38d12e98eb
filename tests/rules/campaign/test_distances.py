"""Distances on the star map: whose they are to give, and what they may not depend on."""

from itertools import combinations, permutations
from random import Random

import pytest

from rules.campaign.crew import roster
from rules.campaign.jumps import drills, starfalls
from rules.campaign.navigation import courses, cruises
from rules.campaign.party import vehicles
from rules.campaign.setup import charting
from rules.campaign.setup.state import Jumps
from rules.campaign.worlds.draft import Draft
from rules.campaign.worlds.merge import merge
from rules.core import Hex, Refusal
from tests.support.expedition import ANA, GM, Expedition, landed, member, spacefarers


def ship():
    return spacefarers().settings(jumps=Jumps.BOTH).world("Nowhere")


@pytest.mark.parametrize(
    ("move", "given", "true"),
    [
        (drills.drill, 1, 2),
        (starfalls.starfall, 1, 6.5),
        (starfalls.starfall, 20, 6.52),
    ],
)
def test_only_a_gm_gives_a_jump_another_length_than_the_maps(move, given, true):
    with pytest.raises(Refusal, match="only a GM can give another"):
        ship().do(move, "Cairn", given, by=ANA)
    for game in (ship().do(move, "Cairn", given, by=GM), ship().do(move, "Cairn", true, by=ANA)):
        assert game.ship.berth.to == "Cairn"
    assert "Declared by Ana" in ship().do(move, "Nowhere", given, by=ANA).said


@pytest.mark.parametrize(("move", "short", "enough"), [(drills.drill, 1, 2), (starfalls.starfall, 4.9, 5)])
def test_the_drift_of_a_ship_in_deep_space_cannot_be_declared_away(move, short, enough):
    with pytest.raises(Refusal, match="at least that far"):
        ship().set(light_years=5).do(move, "Nowhere", short, by=ANA)
    assert ship().set(light_years=5).do(move, "Nowhere", enough, by=ANA).ship.berth.to == "Nowhere"


def test_only_a_gm_shortens_a_cruise():
    with pytest.raises(Refusal, match="30 AU away"):
        ship().set(au=30).do(cruises.cruise, None, 0.1, by=ANA)
    assert "Declared by Ana: 30 AU" in ship().set(au=30).do(cruises.cruise, None, 30, by=ANA).said
    assert "0.1 AU" in ship().set(au=30).do(cruises.cruise, None, 0.1, by=GM).said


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


def test_only_a_gm_gives_a_course_less_time_than_its_route_takes():
    """A hundred kilometres on foot are 25 hours of marching, with three camps of 16."""

    def walk(hours, by):
        return landed().do(vehicles.walk).do(courses.surface, "100 km north", hours, by=by)

    with pytest.raises(Refusal, match="at least 3 d 1 h"):
        walk(72.9, ANA)
    assert "Declared by Ana: 3 d 1 h" in walk(73, ANA).said and "6 min for the 100 km" in walk(0.1, GM).said


def test_a_course_stops_on_the_first_day_without_supplies():
    """With no air, walkers have three days' supplies. The 500 km are 365 hours, with camps."""
    game = landed().settings(hardship=True).do(vehicles.walk).do(roster.update, "Ana", None, None, {"navigate": 18})
    game.do(courses.surface, "500 km north", None, 10, by=ANA)
    assert "Stopped" in game.said and member(game, "Ana").health == "hurt" and game.public.clock == 4 * 24 * 60
    assert game.party.at.north == pytest.approx(5 * 96 / 365) and game.party.unfinished
