from random import Random

import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.going import routing
from rules.campaign.setup import configuring, subsectors, world_editing
from rules.campaign.setup.state import Jobs, Jumps, Preset
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import Figures
from rules.core import Hex, Refusal, Tables
from rules.systems.traveller.uwp import Uwp
from tests.support.expedition import GM, Expedition
from tests.support.frontier import frontier


def empty(game=Preset.TRAVELLER, seed=0):
    return Expedition(example=False, game=game, random=Random(seed))


def charts(game):
    return [world.chart for world in game.atlas.worlds.values()]


def reachable(game):
    count = 0
    for chart in charts(game):
        try:
            count += bool(routing.find_routes(game.public, game.tables, game.stars(), chart.id))
        except Refusal:
            continue
    return count


@pytest.mark.parametrize("seed", range(8))
def test_a_subsector_is_8_by_10_and_starts_at_a_good_port_with_20_worlds_in_reach(seed):
    game = frontier(seed)
    rolled = charts(game)
    assert all(1 <= chart.hex.column <= 8 and 1 <= chart.hex.row <= 10 for chart in rolled)
    assert len({chart.hex for chart in rolled}) == len({chart.name for chart in rolled}) == len(rolled)
    assert sorted(game.atlas.worlds) == list(range(1, game.secret.worlds_made + 1))
    assert game.public.world.uwp.starport in "AB" and game.public.world.geography
    assert any(chart.gas_giants for chart in rolled) and any(chart.bases for chart in rolled)
    assert reachable(game) >= 20


def test_every_hex_gets_a_world_sooner_or_later():
    found = {
        chart.hex
        for seed in range(14)
        for chart in charts(empty(Preset.STARFLIGHT, seed).settings(maps=False).do(subsectors.roll_subsector))
    }
    assert len(found) == 80


def test_one_secret_roll_decides_it_all():
    one, same, other = (
        empty(seed=seed).queue(subsector=face).do(subsectors.roll_subsector) for seed, face in enumerate((7, 7, 8))
    )
    profiles = [[(chart.name, chart.hex, chart.uwp) for chart in charts(game)] for game in (one, same, other)]
    assert profiles[0] == profiles[1] != profiles[2]
    assert "subsector: 7" in one.whispered
    assert one.public.world.name in one.said.splitlines()[0] and one.public.world.sector in one.said
    assert f" {len(charts(one))} worlds" in one.said and "starport" in one.said


def test_the_subsector_button_is_shown_once_the_game_is_picked_and_until_there_is_a_world():
    game = empty(None)
    assert "subsector" not in [button.key for button in game.offers(GM)]
    (offer,) = game.press("Traveller").offers(GM)
    assert (offer.key, offer.emphasis) == ("subsector", Emphasis.HIGHLIGHT)
    assert "subsector" not in [button.key for button in game.do(buttons.press, offer.key).offers(GM)]


@pytest.mark.parametrize("seed", range(4))
def test_a_subsector_is_rolled_round_a_few_worlds_and_leaves_the_ship_a_way_out(seed):
    game = empty(seed=seed).world("Tallow", hex="0101").world("Far", hex="0810").do(subsectors.roll_subsector)
    assert game.public.world.name == "Tallow"
    assert "Tallow" in game.said and f" {len(charts(game)) - 2} worlds" in game.said
    assert (
        len({chart.hex for chart in charts(game)}) == len({chart.name for chart in charts(game)}) == len(charts(game))
    )
    assert subsectors.count_worlds_in_reach(game.public, game.public.world, charts(game)) == 20


@pytest.mark.parametrize(("hexes", "is_joined"), [(10, True), (11, False)])
def test_more_than_a_handful_get_a_map_of_their_own(hexes, is_joined):
    game = empty()
    for number in range(hexes):
        game.world(f"W{number}", hex=f"0{number % 8 + 1}0{number // 8 + 1}")
    assert len(game.do(subsectors.roll_subsector).atlas.sectors()) == (1 if is_joined else 2)


@pytest.mark.parametrize("where", [{}, {"hex": "0901"}])
def test_a_world_that_no_subsector_holds_keeps_its_own_map_and_players_hear_nothing(where):
    game = empty().world("Home", **where).do(subsectors.roll_subsector)
    assert game.said == "" and "/world go" in game.whispered and game.public.world.name == "Home"


def test_names_are_never_used_twice_however_many_are_rolled():
    game = empty()
    for _ in range(6):
        game.do(subsectors.roll_subsector)
    names = [chart.name for chart in charts(game)]
    assert len(set(names)) == len(names) and any(name.endswith(" 2") for name in names)
    assert len(game.atlas.sectors()) == 6


def by_name(game, name, hidden=False, **typed):
    game.do(world_editing.add_world, name, typed, hidden)
    return game.atlas.worlds[game.secret.worlds_made].chart


def test_under_a_game_a_bare_name_gets_a_rolled_profile_and_the_nearest_empty_hex():
    game = empty()
    added = [by_name(game, f"World {number}") for number in range(8)]
    assert added[0].hex == Hex(4, 5) and len({chart.hex for chart in added}) == 8
    assert [added[0].hexes_to(chart) for chart in added] == [0, 1, 1, 1, 1, 1, 1, 2]
    assert len({chart.uwp for chart in added}) == 8 and "?" not in "".join(chart.uwp.code for chart in added)


@pytest.mark.parametrize(("corner", "near"), [("0101", {"0102", "0201"}), ("9999", {"9998", "9899", "9898"})])
def test_the_hex_is_one_that_a_map_can_have(corner, near):
    game = empty().world("Home", hex=corner)
    assert {str(by_name(game, f"World {number}").hex) for number in range(len(near))} == near
    assert game.public.world.hexes_to(by_name(game, "Further")) == 2


def test_whatever_the_gm_gives_is_kept_and_with_no_game_nothing_is_rolled():
    game = empty()
    placed = by_name(game, "Placed", hex="0303", notes="Mine.")
    assert str(placed.hex) == "0303" and "?" not in placed.uwp.code
    for chart in (by_name(game, "Described", gravity="1"), by_name(empty(None), "Plain")):
        assert chart.hex is None and chart.uwp.starport == "X" and "?" in chart.uwp.code
    assert by_name(empty(None).settings(game=Preset.D20), "Later").hex


def test_a_hidden_world_never_moves_a_known_one_but_keeps_clear_of_other_hidden_ones():
    plain = empty().world("Home", hex="0505")
    game = empty().world("Home", hex="0505")
    first, second = (by_name(game, name, hidden=True) for name in ("Vault", "Crypt"))
    assert first.hex != second.hex and "shares" not in game.whispered
    assert by_name(game, "Next").hex == by_name(plain, "Next").hex == first.hex
    assert "shares" in game.whispered and "Vault" in game.whispered


def line_of(*profiles, step=1, **figures):
    worlds = []
    for number, code in enumerate(profiles):
        world = derive.create_world(number + 1, f"W{number}", Figures(uwp=Uwp(code), **figures), Tables(), Random(0))
        world.chart.hex = Hex(1, 1 + step * number)
        worlds.append(world)
    return worlds


def in_reach(game, worlds):
    return subsectors.count_worlds_in_reach(game.public, worlds[0].chart, [world.chart for world in worlds])


PORT = "A500000-9"
DRY = "X500000-0"


@pytest.mark.parametrize(
    ("ship", "step", "count"),
    [
        ({}, 2, 4),
        ({}, 3, 0),
        ({"spike_drive": 6}, 3, 0),
        ({"spike_drive": 1}, 2, 0),
        ({"fuel_tank": 1}, 2, 0),
        ({"fuel_tank": 0}, 2, 4),
        ({"spike_drive": 0}, 1, 4),
    ],
)
def test_reach_is_the_ships_own_up_to_two_hexes(ship, step, count):
    game = empty().do(configuring.set_ship, ship | {"m_drive": 1})
    assert in_reach(game, line_of(*[PORT] * 5, step=step)) == count


def test_a_stop_needs_fuel_a_starfall_counts_on_two_hexes_and_twenty_are_enough():
    assert in_reach(empty(), line_of(PORT, DRY, PORT, step=2)) == 1
    assert in_reach(empty(), line_of(PORT, DRY, PORT, step=2, gas_giants=1)) == 2
    assert in_reach(empty(Preset.D20), line_of(PORT, PORT, step=2)) == 1
    assert [in_reach(empty(), line_of(*[PORT] * size, step=2)) for size in (20, 21, 30)] == [19, 20, 20]


@pytest.mark.parametrize(
    ("first", "start"),
    [
        (("C500000-9", "A500000-9"), 1),
        (("D500000-9", "C500000-9", "B500000-9", "A500000-9"), 3),
        (("D500000-9", "A900000-9", "B800000-9"), 3),
        (("D500000-9", "A900000-9"), 2),
        (("D500000-9",), 1),
    ],
)
def test_an_import_starts_at_its_first_world_unless_a_better_port_has_twenty_in_reach(first, start):
    worlds = line_of(*first, *["C500000-9"] * 21)
    assert subsectors.pick_starting_world(empty().public, worlds).chart.id == start


def test_where_no_port_has_twenty_worlds_in_reach_the_one_with_most_is_best():
    charts = [world.chart for world in line_of(PORT, PORT, PORT)]
    charts[0].hex = Hex(30, 30)
    assert subsectors._find_best_port(empty().public, charts) is charts[1]


def test_an_import_keeps_a_poor_first_world_in_a_small_file_a_zone_or_a_game_without_jobs():
    poor = ("D500000-9", *[PORT] * 21)
    assert subsectors.pick_starting_world(empty().public, line_of(*poor[:20])).chart.id == 1
    assert subsectors.pick_starting_world(empty().public, line_of(*poor, zone="amber")).chart.id == 1
    assert subsectors.pick_starting_world(empty().settings(jobs=Jobs.OWN).public, line_of(*poor)).chart.id == 1
    assert subsectors.pick_starting_world(empty().public, []) is None
    cut_off = line_of(PORT, *[PORT] * 22)
    cut_off[0].chart.hex = Hex(30, 30)
    assert subsectors.pick_starting_world(empty().settings(jumps=Jumps.DRILL).public, cut_off).chart.id == 2


@pytest.mark.parametrize("name", list(Preset))
def test_only_a_new_campaign_gets_jobs_and_upkeep_from_its_game(name):
    new = empty(name).public.settings
    later = empty(None).world().set(ship_at="0Nx0E").settings(game=name).public.settings
    assert (new.jobs, later.jobs, later.upkeep) == (Jobs.ALL, Jobs.OFF, 0) and new.upkeep > 0
