from random import Random
from statistics import mean

import pytest

from rules.campaign import buttons
from rules.campaign.encounters import finds
from rules.campaign.ice import ice_travel, regions
from rules.campaign.ice.state import GraveHazard
from rules.campaign.transit import hour, trips
from rules.systems.iceworld.book import Gait, General, Hazard, Local, Season, Zone
from rules.systems.iceworld.ground import Region
from rules.systems.iceworld.hazards import TELLINGS, can_occur
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind, Mode
from tests.support.expedition import landed, member
from tests.support.situations import REGIONS, mapped, on_ice, skilled, where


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
    assert ice_travel.current_ground(game.start("60 km north", on_foot=True).party).depth == "shallow"
    for _ in range(4):
        game.do(hour.advance)
    assert ice_travel.current_ground(game.party).depth == depth


@pytest.mark.parametrize(("on_foot", "hours"), [(False, list(range(2, 18))), (True, [9, 17])])
def test_new_ground_comes_hourly_in_a_vehicle_and_every_eight_hours_on_foot(on_foot, hours):
    game = on_ice().start("200 km north", 4, on_foot=on_foot)
    assert "terrain" not in game.rolled
    assert [n for n in range(1, 18) if "ice_terrain" in game.do(hour.advance).rolled] == hours


def test_a_days_march():
    def march(seed, **rolls):
        game = on_ice(random=Random(seed)).queue(piloting=50, snow_cover=1, **rolls).start("300 km north", on_foot=True)
        while game.trip.hour < 8:
            game.do(hour.advance)
        return game.party.at.north * 100

    ideal = mean(march(seed, ice_terrain=1, snow_type=100, snow_depth=50) for seed in range(10))
    worst = mean(march(seed, ice_terrain=80, snow_type=1, snow_depth=100) for seed in range(10))
    assert 28 <= ideal <= 33
    assert worst < 20


def test_permafrost_makes_mining_three_times_as_slow():
    game = on_ice(minerals=100).queue(ice_terrain=1, deposit=20).start("9Nx0E").do(hour.advance)
    assert game.trip.minutes_left + 12 == game.do(finds.take, FindKind.MINERALS).trip.minutes_left


def test_a_transit_reads_the_hex_that_it_is_in_and_players_know_only_those_crossed():
    game = on_ice().do(regions.roll_map, 3).do(regions.edit_map, "1110", {"local": Local.SHELF_ICE}).queue(terrain=[])
    game.start("90 km north", 30).do(hour.advance).do(hour.advance)
    assert "shelf of coastal ice" in game.said and "ice_terrain" not in game.rolled
    assert set(game.public.ice_crossed[1].hexes) == {"1111", "1110", "1109"}


def test_short_trips_bring_new_ground_too():
    game = on_ice().start("100 km east").do(hour.advance)
    assert "ice_terrain" in game.start("100 km east").rolled


def test_a_long_snowfall_does_not_bury_every_later_roll():
    game = on_ice(weather="moderate").queue(weather=75, hourly=[75] * 20, snow_cover=[100] * 30).start("90 km north", 4)
    depths = {ice_travel.current_ground(game.do(hour.advance).party).depth for _ in range(20)}
    assert "deep" not in depths


def test_hexes_are_shown_only_once_the_hours_finds_have_settled_how_far_it_got():
    game = on_ice(minerals=100).do(regions.roll_map, 6).queue(deposit=99).start("160 km north").do(hour.advance)
    game.do(finds.take, FindKind.MINERALS)
    assert min(game.public.ice_crossed[1].hexes) == ice_travel.hex_label(game.public.world, Point(0, 0), game.party.at)


def test_walkers_go_round_open_water():
    game = on_ice(general=General.OPEN_WATER).queue(ice_terrain=100).start("20 km north", on_foot=True)
    assert "go round" in game.do(hour.advance).said


@pytest.mark.parametrize("air", "01")
@pytest.mark.parametrize("general", General)
def test_nothing_on_an_airless_world_is_wet(air, general):
    game = on_ice(Zone.TEMPERATE_WINTER, Season.SUMMER, general, uwp=f"A6{air}0000-0", random=Random(1))
    game.do(regions.roll_map, 10)
    grounds = list(game.secret.dossier.ice_map.hexes.values())
    assert any(each.snow_cm for each in grounds)
    assert not [each for each in grounds if each.wet or each.local == "open_water"]
    assert ice_travel.warmth_at(game.public, game.party.at) == "cold"
    region = ice_travel.region_at(game.public.world, game.public.world.ice, None)
    assert not [name for name in ("polynya", "thin_ice", "bog") if can_occur(Hazard(name), grounds[0], region)]


@pytest.mark.parametrize(
    ("season", "weather", "drift_cm"),
    [
        (Season.WINTER, 5, 0),
        (Season.WINTER, 65, 0.5),
        (Season.WINTER, 75, 2),
        (Season.SUMMER, 5, -0.5),
        (Season.SUMMER, 65, -1.5),
        (Season.SUMMER, 85, -1.5),
    ],
    ids=["clear and cold", "light snow", "heavy snow", "warmth", "rain", "thunder"],
)
def test_an_hour_of_weather_adds_snow_or_melts_it(season, weather, drift_cm):
    game = on_ice(Zone.SUBARCTIC, season, weather="moderate").queue(weather=weather).start("9Nx0E").do(hour.advance)
    assert game.party.footing.drift_cm == drift_cm


@pytest.mark.parametrize(("season", "most"), [(Season.WINTER, 30), (Season.SUMMER, -30)])
def test_snowfall_and_thaw_stop_at_thirty_centimetres(season, most):
    game = on_ice(Zone.SUBARCTIC, season, weather="moderate").queue(weather=75).start("9Nx0E")
    game.party.footing.drift_cm = most
    assert game.do(hour.advance).party.footing.drift_cm == most


@pytest.mark.parametrize(
    ("is_mapped", "speed", "on_foot", "drift_cm"),
    [(False, 30, False, 4), (False, 4, True, 8), (True, 4, False, 8), (True, 30, False, 4)],
    ids=["a new roll", "the same roll", "the same hex", "a different hex"],
)
def test_fallen_snow_is_halved_only_on_new_ground(is_mapped, speed, on_foot, drift_cm):
    game = on_ice()
    if is_mapped:
        game.do(regions.roll_map, 1).do(regions.edit_map, "1110", {"local": Local.RUGGED})
    game.start("90 km north", speed, on_foot=on_foot).do(hour.advance)
    game.party.footing.drift_cm = 8
    assert game.do(hour.advance).party.footing.drift_cm == drift_cm


def test_walkers_roll_new_ground_as_soon_as_they_leave_the_map():
    game = on_ice().do(regions.roll_map, 1).set(party_at="0.44Nx0E").start("20 km north", on_foot=True)
    assert "ice_terrain" not in game.rolled
    assert set(game.public.ice_crossed[1].hexes) == {"1110"}
    assert "ice_terrain" in game.do(hour.advance).do(hour.advance).rolled
    assert set(game.public.ice_crossed[1].hexes) == {"1110"}


def test_players_learn_every_hex_of_a_fast_hour_but_not_its_snow():
    game = on_ice().do(regions.roll_map, 3).start("90 km north").do(hour.advance)
    crossed = game.public.ice_crossed[1].hexes
    assert set(crossed) == {"1111", "1110", "1109", "1108"}
    assert not any(ground.snow_cm for ground in crossed.values())


def test_a_trip_stopped_before_it_moves_shows_only_its_first_hex():
    game = on_ice().do(regions.roll_map, 1).start("90 km north").do(trips.stop)
    assert set(game.public.ice_crossed[1].hexes) == {"1111"}


@pytest.mark.parametrize(("on_foot", "drag"), [(True, 10), (False, 0)])
def test_only_walkers_lose_the_terrains_minutes_out_of_every_hour(on_foot, drag):
    game = on_ice().queue(ice_terrain=80, snow_cover=100).start("20 km north", 4, on_foot=on_foot)
    assert game.trip.minutes_left == (300 + 10) * 60 // (60 - drag)


@pytest.mark.parametrize(("face", "hover", "words"), [(100, True, "open water"), (1, False, "hard-packed")])
def test_nobody_goes_round_what_they_can_cross(face, hover, words):
    game = on_ice(general=General.OPEN_WATER).fit(hover=hover).queue(ice_terrain=face).start("9Nx0E")
    assert words in game.do(hour.advance).said and "go round" not in game.said


def test_aircraft_fly_over_an_ice_region():
    assert on_ice().fit(kind=Mode.AIR).start("9Nx0E").rolled == ["terrain", "weather", "piloting"]


def test_setting_out_again_from_the_same_ground_keeps_its_fallen_snow():
    game = on_ice().start("9Nx0E").do(trips.stop)
    game.party.footing.drift_cm = 8
    assert game.start("9Nx0E").party.footing.drift_cm == 8


def test_no_ground_is_described_until_a_new_region_has_rolled_some():
    game = landed().start("9Nx0E").do(regions.set_region, Zone.ARCTIC, None, None)
    assert "None" not in game.do(hour.advance).said
    assert "permafrost" in game.do(hour.advance).said


@pytest.mark.parametrize(
    ("fittings", "gait"),
    [
        ({"hover": False}, Gait.WHEELS),
        ({"hover": True}, Gait.HOVERCRAFT),
        ({"kind": Mode.SEA}, Gait.BOATS),
        ({"kind": Mode.FOOT}, Gait.WALKERS),
    ],
)
def test_the_gait_follows_the_vehicle(fittings, gait):
    assert ice_travel.gait_of(landed().fit(**fittings).public) is gait


def test_digging_is_slow_only_for_a_party_that_stands_on_permafrost():
    def stopped_on(face):
        return on_ice().queue(ice_terrain=face).start("9Nx0E").do(trips.stop)

    assert ice_travel.mining_time_factor(stopped_on(1).public) == 3
    assert ice_travel.mining_time_factor(stopped_on(80).public) == 1
    assert ice_travel.mining_time_factor(stopped_on(1).fit(kind=Mode.AIR).public) == 1
    assert ice_travel.mining_time_factor(on_ice().public) == 1


def test_the_map_gives_the_general_terrain_unless_the_gm_named_one():
    game = mapped()
    at_sea = where(game, -1, -0.3)
    world = game.public.world
    assert ice_travel.region_at(world, Region(Zone.ARCTIC), at_sea).general is General.OPEN_WATER
    assert ice_travel.region_at(world, Region(Zone.ARCTIC), None) == Region(Zone.ARCTIC)
    for region in (Region(Zone.ARCTIC, is_named=True), Region(Zone.ARCTIC, General.COASTAL)):
        assert ice_travel.region_at(world, region, at_sea) == region


@pytest.mark.parametrize(("die", "goes_to_gm"), [(71, False), (70, True)])
def test_a_grave_hazard_is_foreseen_or_goes_to_the_gm(die, goes_to_gm):
    game = (
        on_ice(general=General.MOUNTAINOUS)
        .queue(ice_terrain=60, ice_hazard=1, meteorology=die)
        .start("9Nx0E", 30)
        .do(hour.advance)
    )
    assert "avalanche" in game.said and bool(game.public.choices) == goes_to_gm and game.vehicle.hit_points == 1000
    assert not goes_to_gm or decide(game, "strike").vehicle.hit_points == 750


def decide(game, key):
    return game.do(buttons.press, f"{game.public.choices[0].id}.{key}")


def under_an_avalanche(on_foot=False, hardship=False):
    game = on_ice(general=General.MOUNTAINOUS).settings(hardship=hardship)
    game.queue(ice_terrain=60, ice_hazard=1, meteorology=20)
    return game.start("30 km north", 4, on_foot=on_foot).do(hour.advance)


@pytest.mark.parametrize(
    ("on_foot", "hardship", "keys"),
    [
        (False, True, ["strike", "delay", "spare", "wreck"]),
        (True, True, ["strike", "delay", "spare"]),
        (True, False, ["delay", "spare"]),
    ],
)
def test_the_gms_buttons_suit_how_the_party_travels(on_foot, hardship, keys):
    row = buttons.for_gm(under_an_avalanche(on_foot, hardship).state)[0]
    assert [button.key.partition(".")[2] for button in row] == keys
    assert ("wound" in row[0].label) == (on_foot and hardship)


@pytest.mark.parametrize(
    ("on_foot", "key", "minutes", "damage", "health", "words"),
    [
        (False, "strike", 120, 250, "fit", ["The avalanche delays the party by 2 h and does 250 damage to the ITV."]),
        (False, "delay", 120, 0, "fit", ["2 h"]),
        (False, "spare", 0, 0, "fit", ["The avalanche does the party no harm."]),
        (False, "wreck", 0, 1000, "fit", ["ITV", "1,000"]),
        (True, "strike", 120, 0, "hurt", ["2 h"]),
    ],
)
def test_what_each_decision_on_an_avalanche_costs(on_foot, key, minutes, damage, health, words):
    game = under_an_avalanche(on_foot, hardship=True)
    left = game.trip.minutes_left
    decide(game, key)
    assert all(word in game.said for word in words) and ("damage" in game.said) == bool(damage)
    assert game.trip.minutes_left == left + minutes
    assert game.vehicle.hit_points == 1000 - damage
    assert member(game, "Ana").health == health


def test_without_hardship_a_hazards_damage_to_walkers_is_only_for_the_gm():
    game = on_ice().start("30 km north", on_foot=True).do(ice_travel.apply_full_hazard, GraveHazard(Hazard.AVALANCHE))
    assert "250 damage" in game.whispered and "2 h" in game.said and "250" not in game.said
    assert member(game, "Ana").health == "fit"


@pytest.mark.parametrize(("die", "damage"), [(81, 0), (80, 50)])
def test_a_lesser_hazard_is_avoided_or_suffered_at_once(die, damage):
    game = skilled(on_ice(), vehicle_piloting=0).queue(snow_depth=100, ice_hazard=1).start("9Nx0E")
    game.queue(piloting=die).do(hour.advance)
    assert any((wording.met if damage else wording.avoided) in game.said for wording in TELLINGS.values())
    assert ("20 min" in game.said) == bool(damage)
    assert game.vehicle.hit_points == 1000 - damage
    assert not game.public.choices


@pytest.mark.parametrize(("on_foot", "hours"), [(False, [1, 2, 3]), (True, [1, 3])])
def test_vehicles_roll_for_hazards_each_hour_and_walkers_every_other(on_foot, hours):
    game = on_ice().start("30 km north", 4, on_foot=on_foot)
    assert [n for n in (1, 2, 3) if "ice_hazard" in game.do(hour.advance).rolled] == hours


def test_no_hazard_is_rolled_before_there_is_ground_for_it():
    game = landed().start("9Nx0E").do(regions.set_region, Zone.ARCTIC, None, None).do(hour.advance)
    assert "ice_hazard" not in game.rolled


def test_a_hazard_that_nobody_rules_on_is_told_once_with_its_delay():
    game = under_an_avalanche(False)
    left = game.trip.minutes_left
    game.do(buttons.apply_defaults, game.public.choices, "Late")
    assert game.said.count("avalanche") == 1 and "The delay is 2 h." in game.said
    assert (game.trip.minutes_left, game.vehicle.hit_points) == (left + 120, 1000)
