import itertools
from random import Random
from statistics import mean

import pytest

from rules.core.dice import Dice
from rules.core.hexes import Hex
from rules.core.referee import Referee
from rules.core.tables import Tables
from rules.systems.iceworld import book, hazards, mapping
from rules.systems.iceworld.book import Gait, General, Hazard, Local, Season, Zone
from rules.systems.iceworld.ground import Ground, Region, grade, roll_ground, snow_chance
from tests.support.expedition import referee
from tests.support.situations import REGIONS

WINTER = Region(Zone.SUBARCTIC)


COVERS = [
    {},
    *(
        {"snow_cm": cm, "wet": wet, "hard_pack": pack}
        for cm in (0.1, 4, 20)
        for wet in (False, True)
        for pack in (False, True)
    ),
]


ON_THE_GROUND = (Gait.WALKERS, Gait.WHEELS)


def going(local, gait=Gait.WALKERS, region=WINTER, **cover):
    return grade(referee(), Ground(local, **cover), gait, region)


def test_summer_thaws_everywhere_but_the_arctic():
    thawing = {(zone, season) for zone in Zone for season in Season if Region(zone, season=season).thaws}
    assert thawing == {(zone, Season.SUMMER) for zone in Zone if zone is not Zone.ARCTIC}


def test_each_terrain_lies_only_where_the_text_puts_it():
    allowed = {
        Local.TUNDRA: lambda r: r.zone is Zone.SUBARCTIC,
        Local.PERMAFROST: lambda r: r.zone is Zone.ARCTIC,
        Local.TEMPORARY_ICE: lambda r: r.general is not General.OPEN_WATER and not r.thaws,
        Local.PACK_ICE: lambda r: r.general is General.OPEN_WATER and r.zone is not Zone.TEMPERATE_WINTER,
        Local.SHELF_ICE: lambda r: r.general is General.COASTAL,
        Local.OPEN_WATER: lambda r: r.general in (General.COASTAL, General.OPEN_WATER),
    }
    found = {(region, roll_ground(referee(ice_terrain=face), region).local) for region in REGIONS for face in book.D100}
    assert all(allowed.get(local, lambda r: r.general is not General.OPEN_WATER)(region) for region, local in found)
    assert {local for _, local in found} == set(Local)


def test_more_cloud_cold_or_winter_never_lowers_the_chance_of_snow():
    table = referee()
    chance = {(r.zone, r.season, c): snow_chance(table, r, c) for r in REGIONS for c in book.D100}
    for (zone, season, cloud), percent in chance.items():
        assert percent <= min(
            chance[zone.step(1), season, cloud],
            chance[zone, Season.WINTER, cloud],
            chance[zone, season, min(cloud + 1, 100)],
        )


def test_cover_is_three_rolls_and_all_twelve_kinds_occur():
    rolled = referee(snow_cover=1)
    roll_ground(rolled, WINTER)
    assert [face.roll for face in rolled.dice.rolled_faces] == [
        "ice_terrain",
        "cloud",
        "snow_cover",
        "snow_type",
        "snow_depth",
        "hard_pack",
    ]
    grounds = [
        roll_ground(referee(snow_cover=1, snow_type=a, snow_depth=b, hard_pack=c), WINTER)
        for a in (1, 100)
        for b in (1, 50, 100)
        for c in (1, 100)
    ]
    assert len({(each.wet, each.depth, each.hard_pack) for each in grounds}) == 12
    assert [Ground(Local.TUNDRA, cm).depth for cm in (0, 0.24, 0.25, 8, 8.01)] == [
        None,
        "spotty",
        "shallow",
        "shallow",
        "deep",
    ]


@pytest.mark.parametrize("gait", [*ON_THE_GROUND, Gait.HOVERCRAFT])
def test_rugged_is_harder_than_level_ground_and_mountainous_harder_still(gait):
    for level in (Local.TUNDRA, Local.PERMAFROST, Local.WILDERNESS):
        assert going(level, gait) <= 2
        assert going(level, gait) < going(Local.RUGGED, gait)
    for cover in COVERS:
        assert going(Local.RUGGED, gait, **cover) < going(Local.MOUNTAINOUS, gait, **cover)


@pytest.mark.parametrize("gait", ON_THE_GROUND)
@pytest.mark.parametrize("local", [local for local in Local if local is not Local.OPEN_WATER])
def test_powder_beats_wet_shallow_is_best_and_deep_worst(local, gait):
    for wet, pack in itertools.product((False, True), repeat=2):
        spotty, shallow, deep = (going(local, gait, snow_cm=cm, wet=wet, hard_pack=pack) for cm in (0.1, 4, 20))
        assert shallow <= spotty < deep
        assert (spotty > going(local, gait)) if pack else (spotty == going(local, gait))
    assert all(going(local, gait, snow_cm=cm) < going(local, gait, snow_cm=cm, wet=True) for cm in (4, 20))


def test_each_hazard_strikes_only_where_the_text_puts_it():
    homes = {
        Hazard.AVALANCHE: Local.MOUNTAINOUS,
        Hazard.THIN_ICE: Local.TEMPORARY_ICE,
        Hazard.POLYNYA: Local.PACK_ICE,
        Hazard.BREAKING_SHELF: Local.SHELF_ICE,
        Hazard.BOG: Local.TUNDRA,
    }
    met = set()
    for local, cm, gait, season in itertools.product(Local, (0, 20), Gait, Season):
        table = referee(ice_hazard=list(book.D100))
        for effect in filter(
            None,
            [
                hazards.roll_hazard(table, Ground(local, cm), gait, Region(Zone.SUBARCTIC, season=season))
                for _ in book.D100
            ],
        ):
            met.add(effect.hazard)
            assert homes.get(effect.hazard, local) is local
            assert cm or effect.hazard not in (Hazard.HIDDEN_OBSTACLE, Hazard.AVALANCHE)
            assert effect.hazard is not Hazard.BOG or (season is Season.SUMMER and gait in ON_THE_GROUND)
            assert effect.grave == (effect.hazard not in (Hazard.HIDDEN_OBSTACLE, Hazard.BOG))
    assert met == set(Hazard) - {Hazard.NONE}


def test_a_map_looks_like_country_rather_than_noise():
    alike = by_chance = 0
    for seed in range(8):
        rolled = mapping.roll_map(Referee(Dice(Random(seed)), Tables()), Region(Zone.SUBARCTIC, General.COASTAL), 6)
        local = {Hex.read(label): ground.local for label, ground in rolled.items()}
        alike += mean(local[a] == local[b] for a in local for b in a.within(1) if b != a and b in local)
        by_chance += mean(a == b for a in local.values() for b in local.values())
    assert alike > 2 * by_chance


SUMMER = Region(Zone.SUBARCTIC, season=Season.SUMMER)


@pytest.mark.parametrize(
    ("ground", "words"),
    [
        (Ground(Local.OPEN_WATER), "black open water"),
        (Ground(Local.PACK_ICE), "creaking pack ice, bare of snow"),
        (Ground(Local.PACK_ICE, 0.1), "creaking pack ice, with patches of powder snow"),
        (
            Ground(Local.PACK_ICE, hard_pack=True),
            "creaking pack ice, with patches of powder snow on a hard-packed base",
        ),
        (Ground(Local.PACK_ICE, 20, wet=True), "creaking pack ice, under deep wet snow"),
    ],
)
def test_ground_in_words(ground, words):
    assert ground.describe(is_airless=False) == words


@pytest.mark.parametrize("local", [local for local in Local if local is not Local.OPEN_WATER])
def test_no_ground_on_an_airless_world_speaks_of_water_plants_or_sound(local):
    words = Ground(local).describe(is_airless=True)
    assert not any(word in words for word in ("lake", "coast", "tundra", "tree", "wilderness", "creak"))


@pytest.mark.parametrize(
    ("before", "drift_cm", "after"),
    [
        (Ground(Local.TUNDRA, 4), 2, Ground(Local.TUNDRA, 6)),
        (Ground(Local.TUNDRA, 4, wet=True), 2, Ground(Local.TUNDRA, 6, wet=True)),
        (Ground(Local.TUNDRA, 4, hard_pack=True), -1.5, Ground(Local.TUNDRA, 2.5, wet=True, hard_pack=True)),
        (Ground(Local.TUNDRA, 4), -9, Ground(Local.TUNDRA, 0, wet=True)),
        (Ground(Local.TUNDRA, 999), 9, Ground(Local.TUNDRA, 1000)),
        (Ground(Local.TUNDRA, 0.249), 0, Ground(Local.TUNDRA, 0.249)),
        (Ground(Local.OPEN_WATER), 2, Ground(Local.OPEN_WATER)),
    ],
)
def test_snow_settles_on_all_but_water_and_a_thaw_leaves_it_wet(before, drift_cm, after):
    assert before.after(drift_cm) == after


@pytest.mark.parametrize(
    ("rolls", "results"),
    [
        ({"snow_cover": 76}, ["tundra", "75% chance of snow", "none"]),
        (
            {"snow_cover": 75, "snow_type": 25, "hard_pack": 45},
            ["tundra", "75% chance of snow", "yes", "wet", "4 cm", "yes"],
        ),
        ({"snow_type": 26, "hard_pack": 46}, ["tundra", "75% chance of snow", "yes", "powder", "4 cm", "none"]),
    ],
)
def test_each_step_of_the_ground_is_shown_to_the_gm_alone(rolls, results):
    table = referee(ice_terrain=1, cloud=50, **rolls)
    ground = roll_ground(table, WINTER)
    assert [note.words.partition(" → ")[2] for note in table.secrets] == results
    assert bool(ground.snow_cm) == ("4 cm" in results)
    assert not table.notes


def test_no_snow_is_rolled_for_open_water():
    table = referee(ice_terrain=100)
    assert roll_ground(table, Region(Zone.ARCTIC, General.OPEN_WATER)) == Ground(Local.OPEN_WATER)
    assert len(table.dice.rolled_faces) == 1


@pytest.mark.parametrize(("face", "local"), [(1, Local.PERMAFROST), (100, Local.PACK_ICE)])
def test_without_air_only_open_water_becomes_pack_ice(face, local):
    assert roll_ground(referee(ice_terrain=face), Region(Zone.ARCTIC, General.COASTAL, is_airless=True)).local is local


def test_the_chance_of_snow_stays_between_none_and_certain():
    assert snow_chance(referee(), Region(Zone.TEMPERATE_WINTER, season=Season.SUMMER), 1) == 0
    assert snow_chance(referee(), Region(Zone.ARCTIC), 100) == 100


@pytest.mark.parametrize(
    ("local", "gait", "region", "snow_cm", "steps"),
    [
        (Local.TUNDRA, Gait.HOVERCRAFT, WINTER, 20, 1),
        (Local.RUGGED, Gait.HOVERCRAFT, WINTER, 20, 3 + 2),
        (Local.PACK_ICE, Gait.BOATS, WINTER, 20, 5),
        (Local.RUGGED, Gait.BOATS, WINTER, 4, 7),
        (Local.TUNDRA, Gait.WHEELS, SUMMER, 0, 2 + 1),
        (Local.TUNDRA, Gait.WHEELS, WINTER, 0, 2),
        (Local.TUNDRA, Gait.HOVERCRAFT, SUMMER, 0, 1),
        (Local.WILDERNESS, Gait.WHEELS, SUMMER, 0, 2),
    ],
)
def test_snow_and_marsh_slow_only_what_touches_them(local, gait, region, snow_cm, steps):
    assert going(local, gait, region, snow_cm=snow_cm) == steps


@pytest.mark.parametrize(
    ("local", "snow_cm", "is_hidden"),
    [(Local.TUNDRA, 20, True), (Local.TUNDRA, 4, False), (Local.RUGGED, 4, True), (Local.RUGGED, 0.1, False)],
)
def test_an_obstacle_hides_in_deep_snow_or_any_real_cover_on_rough_ground(local, snow_cm, is_hidden):
    assert hazards.can_occur(Hazard.HIDDEN_OBSTACLE, Ground(local, snow_cm), WINTER) == is_hidden


@pytest.mark.parametrize(("gait", "result"), [(Gait.WHEELS, "thin ice"), (Gait.HOVERCRAFT, "none")])
def test_the_hazard_roll_is_shown_to_the_gm(gait, result):
    table = referee(ice_hazard=1)
    hazards.roll_hazard(table, Ground(Local.TEMPORARY_ICE), gait, WINTER)
    assert table.secrets[0].words.endswith(f"→ {result}")


def test_north_is_up_the_map_and_east_is_to_the_right():
    assert mapping.hex_at(30, 0) == Hex.read("1110")
    assert mapping.hex_at(0, 52) == Hex.read("1311")


def test_a_small_map_is_one_tract_on_one_roll():
    table = referee()
    assert len(mapping.roll_map(table, WINTER, 2)) == 19
    assert [face.roll for face in table.dice.rolled_faces].count("ice_terrain") == 1


def test_a_hex_between_tracts_joins_one_of_them_by_chance():
    def rolled(tie_break):
        """The middle's tract is tundra, and the six round it are rugged."""
        table = referee(ice_terrain=[1, *[80] * 6, *[tie_break] * 40])
        return {label: ground.local for label, ground in mapping.roll_map(table, WINTER, 3).items()}

    assert rolled(78) != rolled(79)
    assert {rolled(79)[str(near)] for near in mapping.MIDDLE.within(1)} == {Local.TUNDRA}


@pytest.mark.parametrize(
    ("region", "face", "local"),
    [
        (WINTER, 100, Local.TEMPORARY_ICE),
        (SUMMER, 100, Local.WILDERNESS),
        (SUMMER, 1, Local.TUNDRA),
        (Region(Zone.SUBARCTIC, season=Season.SUMMER, is_airless=True), 100, Local.TEMPORARY_ICE),
    ],
)
def test_a_thaw_needs_air_and_melts_only_lake_ice(region, face, local):
    assert roll_ground(referee(ice_terrain=face), region).local is local
