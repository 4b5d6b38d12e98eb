"""Which map a file's worlds go on, and which worlds they are."""

import json
from itertools import combinations, product
from random import Random

import pytest

from tests.support.files import imported


def sector(seed, columns=range(1, 9)):
    """A SEC file with a world in about half of its hexes."""
    random = Random(seed)
    hexes = [f"{column:02}{row:02}" for column, row in product(columns, range(1, 11)) if random.random() < 0.5]
    return "".join(f"W{seed}x{n}  {hex_} B{random.randrange(10**6):06}-7\n" for n, hex_ in enumerate(hexes))


def export(places):
    """A Sectors Without Number export, whose x and y are each one more than the label's."""
    systems = {f"s{name}": {"parent": "s", "x": x + 1, "y": y + 1} for name, (x, y) in places.items()}
    planets = {f"p{name}": {"name": name, "parent": f"s{name}"} for name in places}
    return json.dumps({"sector": {"s": {"name": "Veil"}}, "system": systems, "planet": planets})


def sheet(places, sector_name=""):
    rows = (f"{name},{x:02}{y:02},1.5,{sector_name}\n" for name, (x, y) in places.items())
    return "Name,Hex,Gravity,Sector\n" + "".join(rows)


def maps(worlds):
    return {world.chart.sector for world in worlds}


def distances(worlds):
    return {(a.chart.name, b.chart.name): a.chart.hexes_to(b.chart) for a, b in combinations(worlds, 2)}


GRID = {f"N{x}{y}": (x, y) for x, y in product(range(5), range(5))}


@pytest.mark.parametrize(
    "second",
    [
        "Name,Hex,Gravity\nOutpost,0303,1\n",
        "Outpost 0303 C111111-1\n",
        sector(2, columns=range(9, 17)),
        "Name,Hex,UWP\n"
        + "".join(f"Moon {line.split()[0]},{line.split()[1]},Y100000-0\n" for line in sector(1).splitlines()),
    ],
    ids=["sheet", "sec", "next subsector", "moons"],
)
def test_a_file_that_names_no_sector_joins_the_ships_map(second):
    worlds, merged = imported(sector(1), second)
    assert len(maps(worlds)) == 1 and merged.added and not merged.updated and merged.placements[0].is_ship_sector


@pytest.mark.parametrize("seed", range(2, 22))
def test_another_sector_in_the_same_hexes_gets_its_own_map(seed):
    worlds, merged = imported(sector(1), sector(seed))
    assert len(maps(worlds)) == 2 and merged.placements[0].is_kept_apart


def test_naming_the_sector_brings_a_stray_map_home():
    stray = "Name,Hex,UWP\nA,0000,C111111-1\nB,0001,C222222-2\n"
    assert len(maps(imported(sector(1), stray)[0])) == 2
    named = "# Name: Reach\n"
    worlds, merged = imported(named + sector(1), sector(2), named + sector(2))
    assert maps(worlds) == {"Reach"} and not merged.added


@pytest.mark.parametrize("sector_name", ["", "Veil", "veil"])
@pytest.mark.parametrize("sheet_first", [False, True])
def test_a_sheet_and_an_export_of_one_sector_are_the_same_worlds(sector_name, sheet_first):
    places = {name: at for name, at in GRID.items() if min(at)}  # with no 00 to give the numbering away
    files = [export(places), sheet(places, sector_name)]
    worlds, _ = imported(*(reversed(files) if sheet_first else files))
    assert distances(worlds) == distances(imported(export(places))[0])
    assert {world.chart.survey.gravity for world in worlds} == {1.5}


def test_hexes_numbered_from_0000_are_as_far_apart_as_in_an_export():
    expected = distances(imported(export(GRID))[0])
    assert expected["N00", "N11"] == 2 and expected["N10", "N21"] == 1
    assert distances(imported(sheet(GRID))[0]) == expected
    inner = {name: at for name, at in GRID.items() if min(at)}
    later, _ = imported(sheet(inner), sheet({"N00": (0, 0)}))
    assert distances(sorted(later, key=lambda world: world.chart.name)).items() <= expected.items()


def test_a_spreadsheet_may_have_dropped_the_zeros():
    assert [str(w.chart.hex) for w in imported("Name,Hex\nA,0\nB,3\nC,101\n")[0]] == ["0000", "0003", "0101"]


def test_one_stray_00_does_not_renumber_a_traveller_sector():
    worlds, merged = imported(sector(1), "Name,Hex\nSlip,0005\n")
    assert distances(worlds) == distances(imported(sector(1))[0]) and "no hex 0005" in merged.problems[0]


@pytest.mark.parametrize("first", ["Name,Hex,Gravity\nTarn,0101,1\n", "Tarn 0101 C111111-1\nElse 0505 C222222-2\n"])
def test_correcting_a_hex_moves_the_world(first):
    worlds, merged = imported(first, first.replace("0101", "0202"))
    assert merged.moved == [("Tarn", "0101", "0202")] and not merged.added and str(worlds[0].chart.hex) == "0202"


def test_a_namesake_with_another_uwp_is_another_world():
    worlds, merged = imported("Tarn 0101 C111111-1\n", "Tarn 0909 A999999-9\n")
    assert len(worlds) == 2 and not merged.moved


async def test_a_world_placed_by_hand_stays_on_its_map_and_can_be_moved(table):
    gm = table.gm
    await gm("/campaign start", "/world add name:Home hex:0101", "/world add name:Near hex:0102")
    report = await gm("/world import file:f", f=("w.csv", b"Name,Hex,Gravity\nNear,0102,2\nFar,0104,1\n"))
    report.privately("Added 1 world", "Updated 1 world", "ship's star map")
    (await gm("/world show name:Far")).privately("3 hexes", "Home")
    (await gm("/world set name:Far sector:Beyond")).privately("Beyond", "no other")
    assert "from Home" not in (await gm("/world show name:Far")).private
    assert await gm.suggestions("world set", "sector") == ["Beyond"] and not await table.ana.suggestions(
        "world set", "sector"
    )
    await gm("/world set name:Far sector:home", "/world add name:Zero hex:0000")
    (await gm("/world show name:Zero")).privately("2 hexes", "Home")
    await gm("/gm undo", "/world add name:Odd hex:0202")
    (await gm("/world show name:Odd")).privately("2 hexes", "Home")  # numbered from 0101 again
    (await gm("/world add name:Lost sector:Beyond")).refused("no hex")


async def test_a_sector_that_has_the_ships_world_takes_in_the_map_made_by_hand(table):
    await table.gm("/campaign start", "/world add name:Home hex:0101", "/world add name:Mine hex:0102")
    rows = b"Hex,Name,UWP\n0101,Home,A111111-1\n0103,Theirs,B222222-2\n0808,Yon,B333333-3\n"
    (await table.gm("/world import file:f sector:Reach", f=("r.csv", rows))).privately("ship's star map", "Reach")
    assert await table.gm.suggestions("world show", "name", "Mine") == ["Mine (Reach 0102)"]


@pytest.mark.parametrize(
    ("columns", "names"),
    [
        ("Comments", ("Spall", "Cinder")),
        ("Remarks,Zone,Bases,PBG", ("Spall", "Cinder")),
        ("Remarks,Allegiance", ("Spall", "Cinder")),
        ("Remarks,PBG,Allegiance,Stars", ("Brill Belt", "Moon of Cairn")),
    ],
)
def test_a_sheet_of_moons_joins_the_ships_map_whatever_its_columns_are_called(columns, names):
    sector = "Name,Hex,UWP\nAnvil,0101,A867777-9\nBrill,0102,B555555-5\nCairn,0103,C444444-4\n"
    moons = f"Name,Hex,UWP,{columns}\n{names[0]},0102,X000200-9\n{names[1]},0103,X100100-9\n"
    _, merged = imported(sector, moons)
    assert merged.placements[0].is_ship_sector and merged.second_in_hex == list(names)


def test_nameless_worlds_are_not_named_after_the_nameless_worlds_that_they_fall_on():
    def sector(uwp):
        return "Hex,UWP,PBG,Allegiance\n" + "".join(f"010{row},{uwp},100,Na\n" for row in range(1, 5))

    assert imported(sector("A867777-9"), sector("X100000-0"))[1].placements[0].is_kept_apart
