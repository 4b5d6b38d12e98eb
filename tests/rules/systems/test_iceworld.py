"""What the Ice World text requires of our tables, over every row of them."""

import itertools
from random import Random
from statistics import mean

import pytest

from rules.campaign.encounters import finds
from rules.campaign.ice import regions, snow
from rules.campaign.transit import hour
from rules.core.dice import Dice
from rules.core.hexes import Hex
from rules.core.referee import Referee
from rules.core.tables import Tables
from rules.systems.iceworld import book, hazards, mapping
from rules.systems.iceworld.book import Gait, General, Hazard, Local, Season, Zone
from rules.systems.iceworld.ground import Ground, Region, grade, roll_ground, snow_chance
from rules.systems.iceworld.hazards import can_occur
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind
from tests.support.expedition import landed, referee

REGIONS = [Region(*terms) for terms in itertools.product(Zone, General, Season)]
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


def on_ice(zone=Zone.ARCTIC, season=Season.WINTER, general=General.OPEN, **world):
    return landed(**{"uwp": "A660000-0"} | world).do(regions.set_region, zone, general, season)


@pytest.mark.parametrize(("temperature", "zone"), [("Subarctic", "arctic"), ("Arctic", "subarctic")])
def test_starflights_coldest_band_suggests_the_ice_texts_coldest_region(temperature, zone):
    assert f"region:{zone}`" in landed(temperature=temperature).start("10 km north").whispered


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
    assert [face.roll for face in rolled.dice.fallen] == [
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


@pytest.mark.parametrize(("die", "goes_to_gm"), [(71, False), (70, True)])
def test_a_grave_hazard_is_foreseen_or_goes_to_the_gm(die, goes_to_gm):
    game = (
        on_ice(general=General.MOUNTAINOUS)
        .queue(ice_terrain=60, ice_hazard=1, meteorology=die)
        .start("9Nx0E", 30)
        .do(hour.hour)
    )
    assert "avalanche" in game.said and bool(game.public.choices) == goes_to_gm and game.vehicle.hit_points == 1000
    assert not goes_to_gm or game.press("Delay and damage").vehicle.hit_points == 750


@pytest.mark.parametrize("region", [region for region in REGIONS if region.general is General.OPEN], ids=str)
def test_the_weather_is_cold_except_in_a_thaw(region):
    game = (
        on_ice(region.zone, region.season, weather="moderate", temperature="Inferno").queue(weather=65).start("9Nx0E")
    )
    assert game.party.weather.sky == ("raining" if region.season == "summer" and region.zone != "arctic" else "snowing")


@pytest.mark.parametrize(
    ("zone", "season", "depth"), [(Zone.ARCTIC, Season.WINTER, "deep"), (Zone.SUBARCTIC, Season.SUMMER, None)]
)
def test_snowfall_deepens_the_cover_and_warmth_melts_it(zone, season, depth):
    game = on_ice(zone, season, weather="moderate").queue(weather=75, hourly=[75] * 4, snow_cover=1, hard_pack=100)
    assert snow.underfoot(game.start("60 km north", on_foot=True).party).depth == "shallow"
    for _ in range(4):
        game.do(hour.hour)
    assert snow.underfoot(game.party).depth == depth


@pytest.mark.parametrize(("on_foot", "hours"), [(False, list(range(2, 18))), (True, [9, 17])])
def test_new_ground_comes_hourly_in_a_vehicle_and_every_eight_hours_on_foot(on_foot, hours):
    game = on_ice().start("200 km north", 4, on_foot=on_foot)
    assert "terrain" not in game.rolled
    assert [n for n in range(1, 18) if "ice_terrain" in game.do(hour.hour).rolled] == hours


def test_a_days_march():
    def march(seed, **rolls):
        game = on_ice(random=Random(seed)).queue(piloting=50, snow_cover=1, **rolls).start("300 km north", on_foot=True)
        while game.trip.hour < 8:
            game.do(hour.hour)
        return game.party.at.north * 100

    ideal = mean(march(seed, ice_terrain=1, snow_type=100, snow_depth=50) for seed in range(10))
    worst = mean(march(seed, ice_terrain=80, snow_type=1, snow_depth=100) for seed in range(10))
    assert 28 <= ideal <= 33
    assert worst < 20


def test_permafrost_makes_mining_three_times_as_slow():
    game = on_ice(minerals=100).queue(ice_terrain=1, deposit=20).start("9Nx0E").do(hour.hour)
    assert game.trip.minutes_left + 12 == game.do(finds.take, FindKind.MINERALS).trip.minutes_left


def test_a_transit_with_the_region_off_is_as_if_there_had_been_none():
    games = (
        landed(random=Random(3), weather="violent", uwp="A660000-0"),
        on_ice(random=Random(3), weather="violent").do(regions.set_region, None, None, None),
    )
    told = [[game.start("3Nx0E").said, game.do(hour.hour).said, game.do(hour.hour).said, game.fallen] for game in games]
    assert told[0] == told[1]


def test_a_map_looks_like_country_rather_than_noise():
    alike = by_chance = 0
    for seed in range(8):
        rolled = mapping.roll_map(Referee(Dice(Random(seed)), Tables()), Region(Zone.SUBARCTIC, General.COASTAL), 6)
        local = {Hex.read(label): ground.local for label, ground in rolled.items()}
        alike += mean(local[a] == local[b] for a in local for b in a.within(1) if b != a and b in local)
        by_chance += mean(a == b for a in local.values() for b in local.values())
    assert alike > 2 * by_chance


def test_a_transit_reads_the_hex_that_it_is_in_and_players_know_only_those_crossed():
    game = on_ice().do(regions.roll_map, 3).do(regions.edit_map, "1110", {"local": Local.SHELF_ICE}).queue(terrain=[])
    game.start("90 km north", 30).do(hour.hour).do(hour.hour)
    assert "Shelf ice" in game.said and "ice_terrain" not in game.rolled
    assert set(game.public.ice_crossed[1].hexes) == {"1111", "1110", "1109"}


def test_short_trips_bring_new_ground_too():
    game = on_ice().start("100 km east").do(hour.hour)
    assert "ice_terrain" in game.start("100 km east").rolled


def test_a_long_snowfall_does_not_bury_every_later_roll():
    game = on_ice(weather="moderate").queue(weather=75, hourly=[75] * 20, snow_cover=[100] * 30).start("90 km north", 4)
    depths = {snow.underfoot(game.do(hour.hour).party).depth for _ in range(20)}
    assert "deep" not in depths


def test_hexes_are_shown_only_once_the_hours_finds_have_settled_how_far_it_got():
    game = on_ice(minerals=100).do(regions.roll_map, 6).queue(deposit=99).start("160 km north").do(hour.hour)
    game.do(finds.take, FindKind.MINERALS)
    assert min(game.public.ice_crossed[1].hexes) == snow.hex_of(game.public.world, Point(0, 0), game.party.at)


def test_walkers_go_round_open_water():
    game = on_ice(general=General.OPEN_WATER).queue(ice_terrain=100).start("20 km north", on_foot=True)
    assert "round its edge" in game.do(hour.hour).said


@pytest.mark.parametrize(
    ("world", "at", "suggested"),
    [
        ({"surface": "frozen"}, "0Nx0E", True),
        ({"temperature": "Arctic to Tropical"}, "61Sx0E", True),
        ({"temperature": "Arctic to Tropical"}, "59Sx0E", False),
    ],
)
def test_a_region_is_suggested_to_the_gm_where_it_is_cold(world, at, suggested):
    game = landed(at, **world).start("9 km east")
    assert ("/ice region" in game.whispered) == suggested and "/ice" not in game.said


@pytest.mark.parametrize("air", "01")
@pytest.mark.parametrize("general", General)
def test_nothing_on_an_airless_world_is_wet(air, general):
    game = on_ice(Zone.TEMPERATE_WINTER, Season.SUMMER, general, uwp=f"A6{air}0000-0", random=Random(1))
    game.do(regions.roll_map, 10)
    grounds = list(game.secret.dossier.ice_map.hexes.values())
    assert any(each.snow_cm for each in grounds)
    assert not [each for each in grounds if each.wet or each.local == "open_water"]
    assert game.public.world.warmth_at(game.party.at) == "cold"
    region = snow.region_at(game.public.world, game.public.world.ice, None)
    assert not [name for name in ("polynya", "thin_ice", "bog") if can_occur(Hazard(name), grounds[0], region)]
