from itertools import combinations, permutations
from random import Random

import pytest

from rules.campaign.setup import world_editing
from rules.campaign.worlds import derive
from rules.campaign.worlds.merge import merge_worlds
from rules.campaign.worlds.sectors import SectorAssigner, SectorPlacement
from rules.campaign.worlds.state import MAX_SECTOR_NAME_LENGTH, Figures, Listing
from rules.campaign.worlds.world_fields import WorldDraft
from rules.core import Hex, Refusal, Tables
from rules.systems.traveller.uwp import Uwp
from tests.support.expedition import Expedition

KNOWN = [("Anvil", "0101", False), ("Fell", "0202", False), ("Gap", "0403", False)]


def distances(worlds):
    known = sorted((world.chart for world in worlds if not world.dossier.hidden), key=lambda chart: chart.name)
    return [one.hexes_to(other) for one, other in combinations(known, 2)]


def by_hand(rows):
    game = Expedition(example=False)
    for name, hex_, hidden in rows:
        game.do(world_editing.add_world, name, {"hex": hex_}, hidden)
    return game


@pytest.mark.parametrize("corner", ["0000", "0005", "0300"])
def test_a_hidden_world_changes_no_distance_whenever_it_is_added(corner):
    for rows in permutations([*KNOWN, ("Vault", corner, True), ("Crypt", "0909", True)]):
        assert distances(by_hand(rows).atlas.worlds.values()) == [2, 4, 2]  # as Traveller numbers them


def test_a_known_corner_numbers_the_map_from_nought_and_a_revealed_one_leaves_it():
    game = by_hand([*KNOWN, ("Vault", "0000", True)])
    assert "still numbered from 0101" in game.whispered
    game.do(world_editing.change_world, "Vault", {}, False, None).do(
        world_editing.add_world, "Zed", {"hex": "0909"}, True
    )
    assert game.atlas.world(1).chart.hexes_to(game.atlas.world(2).chart) == 2
    game = by_hand([*KNOWN, ("Vault", "0000", False)])
    assert game.atlas.world(1).chart.hexes_to(game.atlas.world(2).chart) == 1 and "stays" not in game.whispered
    assert "from 0000" in game.whispered and "numbered" not in by_hand(KNOWN).whispered


def test_a_hidden_row_of_a_file_changes_no_distance():
    game = Expedition(example=False)
    drafts = [
        WorldDraft(name, name, {}, Hex.read(hex_), hidden=hidden)
        for name, hex_, hidden in [*KNOWN, ("V", "0000", True)]
    ]
    added = merge_worlds(drafts, [], "file", game.state, game.tables, Random(1)).added
    assert distances(added) == [2, 4, 2] and str(added[-1].chart.hex) == "0000"


OURS = Uwp("A867899-C")
THEIRS = Uwp("C540300-7")
TABLES = Tables()


def charted(sector, rows, first_id=1, uwp=OURS, numbered_from=1):
    """Imported worlds, from a name for each hex."""
    worlds = []
    for number, (label, name) in enumerate(rows.items(), first_id):
        world = derive.create_world(number, name, Figures(uwp=uwp), TABLES, Random(1))
        world.chart.sector = sector
        world.chart.hex = Hex.read(label).numbered_from(numbered_from)
        world.dossier.listing = Listing(name, sector, world.chart.hex)
        worlds.append(world)
    return worlds


def column(count, stem, start=1):
    return {f"01{row:02}": f"{stem} {row}" for row in range(start, start + count)}


def listed(rows, uwp=None, **more):
    figures = {"uwp": uwp} if uwp else {}
    return [WorldDraft(name, name, figures, Hex.read(label), **more) for label, name in rows.items()]


def map_for(drafts, worlds, ships_world=None):
    (placing,) = SectorAssigner(worlds, ships_world).assign(drafts, "file")
    assert {draft.sector for draft in drafts} == {placing.sector}
    return placing.sector


def campaign(*worlds):
    game = Expedition(example=False)
    game.atlas.worlds = {world.chart.id: world for world in worlds}
    game.secret.worlds_made = len(worlds)
    return game


def test_each_sector_that_a_file_names_is_one_map_however_it_is_spelled():
    worlds = charted("Reach", column(1, "Old"))
    drafts = [
        *listed({"0505": "Anvil"}, sector="REACH"),
        *listed({"0606": "Brill"}, sector="Verge"),
        *listed({"0707": "Cairn"}, sector="verge"),
        WorldDraft("Dour", "Dour", {}),
    ]
    assert SectorAssigner(worlds, 1).assign(drafts, "file") == [
        SectorPlacement("Reach", is_ship_sector=True, is_new=False, is_kept_apart=False),
        SectorPlacement("Verge", is_ship_sector=False, is_new=True, is_kept_apart=False),
    ]
    assert [draft.sector for draft in drafts] == ["Reach", "Verge", "Verge", ""]


def test_rows_with_no_sector_join_the_only_one_that_their_sheet_names():
    assert map_for(listed({"0101": "Anvil"}) + listed({"0202": "Brill"}, sector="Reach"), []) == "Reach"
    drafts = [WorldDraft(name, name, {}, Hex(1, 1), name) for name in ("Reach", "Verge")] + listed({"0303": "Cairn"})
    assert [placing.sector for placing in SectorAssigner([], None).assign(drafts, "file")] == [
        "Reach",
        "Verge",
        "~file",
    ]


def test_a_file_with_no_sector_goes_on_the_ships_map_or_the_only_one_or_else_its_own():
    reach = charted("Reach", {"0101": "Anvil"})
    verge = charted("~file", {"0202": "Brill"}, 2)
    adrift = derive.create_world(3, "Adrift", Figures(), TABLES, Random(1))
    assert map_for(listed({"0505": "New"}), [adrift, *reach], 3) == "Reach"
    assert map_for(listed({"0505": "New"}), verge + reach, 1) == "Reach"
    assert map_for(listed({"0505": "New"}), reach + verge) == "~file 2"
    assert SectorAssigner([], None).assign(listed({"0505": "New"}), "file") == [
        SectorPlacement("~file", False, True, False)
    ]


@pytest.mark.parametrize(
    ("held", "shared", "new", "sector", "expected"),
    [
        (4, 2, 2, "", "Verge"),
        (4, 1, 3, "", "Reach"),
        (8, 1, 1, "", "Verge"),
        (2, 1, 7, "", "Verge"),
        (3, 3, 0, "Rim", "Verge"),
        (2, 2, 0, "Rim", "Rim"),
        (3, 3, 0, "Reach", "Reach"),
    ],
)
def test_a_file_goes_on_the_map_that_has_half_of_its_worlds_unless_it_names_one(held, shared, new, sector, expected):
    worlds = charted("Reach", {"0909": "Home"}) + charted("Verge", column(held, "Old"), 2)
    drafts = listed(column(shared, "Old") | column(new, "New", 20), sector=sector)
    assert map_for(drafts, worlds, 1) == expected


def test_a_map_is_recognised_by_uwps_by_old_names_and_hexes_or_by_its_pattern_of_hexes():
    worlds = charted("Reach", {"0909": "Home"}) + charted("Verge", column(2, "Old"), 2)
    blanks = {"0101": "Hex 0101", "0102": "Hex 0102"}
    assert map_for(listed(column(2, "New"), OURS), worlds, 1) == "Verge"
    assert map_for(listed(blanks), worlds, 1) == "Verge"
    assert map_for(listed(blanks | {"0103": "Hex 0103"}), worlds, 1) == "Reach"
    assert map_for(listed(column(2, "New")), worlds, 1) == "Reach"
    worlds[1].chart.name = "Renamed"
    worlds[1].chart.hex = Hex(5, 5)
    assert map_for(listed({"0101": "Old 1"}), worlds, 1) == "Verge"
    assert map_for(listed({"0505": "Renamed"}), worlds, 1) == "Verge"


def test_of_two_maps_with_its_worlds_a_file_takes_the_fuller_and_then_the_ships():
    worlds = charted("Reach", column(2, "Old")) + charted("Verge", column(3, "Old"), 3)
    assert map_for(listed(column(3, "Old")), worlds, 1) == "Verge"
    assert map_for(listed(column(2, "Old")), worlds, 1) == "Reach"
    assert map_for(listed(column(2, "Old")), worlds, 3) == "Verge"


@pytest.mark.parametrize("unnamed", ["", "~file"])
def test_a_file_that_names_its_sector_gives_that_name_to_the_unnamed_map_of_its_worlds(unnamed):
    worlds = charted(unnamed, column(2, "Old"), numbered_from=0)
    placings = SectorAssigner(worlds, 1).assign(listed(column(1, "Old"), sector="Reach"), "file")
    assert placings == [SectorPlacement("Reach", is_ship_sector=True, is_new=False, is_kept_apart=False)]
    assert {(world.chart.sector, world.dossier.listing.sector) for world in worlds} == {("Reach", "Reach")}
    assert [world.chart.hex for world in worlds] == [Hex(2, 2, 0), Hex(2, 3, 0)]


def test_an_unnamed_map_joins_the_named_one_that_a_file_says_it_is():
    worlds = (
        charted("~file", column(1, "Old")) + charted("Reach", {"0909": "Far"}, 2) + charted("Rim", {"0808": "X"}, 3)
    )
    (placing,) = SectorAssigner(worlds, 3).assign(listed(column(1, "Old"), sector="reach"), "file")
    assert (placing.sector, placing.is_ship_sector, worlds[0].chart.sector) == ("Reach", False, "Reach")
    assert map_for(listed(column(1, "Old"), sector="file"), charted("~file", column(1, "Old"))) == "~file"


@pytest.mark.parametrize(
    ("held", "clashing", "others", "is_main", "is_apart"),
    [
        (3, 1, 2, True, False),
        (3, 2, 1, True, True),
        (30, 2, 28, True, False),
        (30, 3, 27, True, True),
        (30, 2, 1, True, True),
        (3, 3, 6, False, False),
        (3, 3, 7, False, True),
        (3, 2, 8, False, False),
        (9, 8, 2, False, True),
        (9, 9, 1, False, False),
    ],
)
def test_a_file_whose_main_worlds_keep_falling_on_others_is_kept_apart(held, clashing, others, is_main, is_apart):
    drafts = listed(column(clashing, "New") | column(others, "New", 40), THEIRS, is_main=is_main)
    (placing,) = SectorAssigner(charted("Reach", column(held, "Old")), 1).assign(drafts, "file")
    assert (placing.is_kept_apart, placing.is_new, placing.is_ship_sector) == (is_apart, is_apart, not is_apart)


@pytest.mark.parametrize(("ours", "theirs"), [(None, THEIRS), (OURS, None)])
def test_only_worlds_with_uwps_clash(ours, theirs):
    drafts = listed(column(3, "New"), theirs, is_main=True)
    assert map_for(drafts, charted("Reach", column(3, "Old"), uwp=ours), 1) == "Reach"


def test_a_travellers_map_drops_one_row_at_hex_00_and_takes_two_for_another_sector():
    maps = SectorAssigner(charted("Reach", column(1, "Old")), 1)
    drafts = listed({"0005": "Anvil", "0505": "Brill"})
    maps.assign(drafts, "file")
    assert [(draft.name, draft.hex) for draft in drafts] == [("Brill", Hex(5, 5))]
    (problem,) = maps.problems
    assert problem.startswith("Anvil:") and "0005" in problem
    assert map_for(listed({"0005": "Anvil", "0500": "Brill"}), charted("Reach", column(1, "Old")), 1) == "~file"


def test_a_file_with_hex_00_renumbers_any_other_map_and_keeps_its_labels():
    (old,) = charted("Reach", {"0101": "Old"}, uwp=None)
    drafts = listed({"0000": "Anvil", "0500": "Brill"})
    assert map_for(drafts, [old], 1) == "Reach"
    assert (str(old.chart.hex), str(drafts[0].hex)) == ("0101", "0000")
    assert old.chart.hex.distance(drafts[0].hex) == 2
    assert old.dossier.listing.hex == old.chart.hex


def test_a_world_that_was_moved_by_hand_stays_listed_on_the_map_of_its_file():
    (old,) = charted("Verge", {"0101": "Old"})
    old.chart.sector = "Reach"
    map_for(listed({"0505": "New"}, sector="Reach"), [old])
    assert old.dossier.listing.sector == "Verge"


@pytest.mark.parametrize(("uwp", "numbered_from", "label"), [(None, 1, "0101"), (OURS, 0, "0101"), (OURS, 1, "0100")])
def test_hex_00_is_refused_by_hand_only_on_a_travellers_map(uwp, numbered_from, label):
    game = campaign(*charted("Reach", {label: "Old"}, uwp=uwp, numbered_from=numbered_from))
    assert game.world("New", hex="0000", sector="Reach").public.world.label == "New (Reach 0000)"
    with pytest.raises(Refusal, match="hex 0000"):
        campaign(*charted("Reach", {"0101": "Old"})).world("New", hex="0000", sector="Reach")


def test_a_world_goes_on_the_map_that_is_named_or_its_own_or_the_ships():
    game = campaign(*charted("Reach", column(2, "Old")), *charted("~file", {"0505": "Far"}, 3)).do(
        world_editing.go_to_world, "Old 1"
    )
    assert game.world("New", hex="0303").atlas.world(4).chart.sector == "Reach"
    assert "Reach" not in game.whispered
    assert (
        game.do(world_editing.change_world, "Far", {"hex": "0606"}, None, None).atlas.world(3).chart.label
        == "Far (file 0606)"
    )
    game.world("Nowhere")
    for typed, sector, name, neighbours in [
        ("FILE", "~file", "file", "1 other"),
        ("Old 2", "Reach", "Reach", "2 other"),
        ("~Rim", "Rim", "Rim", "no other"),
        ("Nowhere", "Nowhere", "Nowhere", "no other"),
    ]:
        game.do(world_editing.change_world, "New", {"sector": typed}, None, None)
        assert (game.atlas.world(4).chart.sector, game.atlas.world(4).chart.hex) == (sector, Hex(3, 3))
        assert f" {name}" in game.whispered and neighbours in game.whispered and not game.said
    assert len(game.world("Long", hex="0101", sector="S" * 40).atlas.world(6).chart.sector) == MAX_SECTOR_NAME_LENGTH


def test_a_sector_can_be_named_by_a_hidden_world_on_it_and_needs_a_hex():
    game = by_hand([("Vault", "0101", True)])
    assert game.world("New", hex="0202", sector="Vault").atlas.world(2).chart.sector == ""
    assert "by hand" in game.whispered and "1 other" in game.whispered
    with pytest.raises(Refusal, match=r"Adrift.*no hex"):
        game.world("Adrift", sector="Reach")


def test_a_world_that_changes_maps_takes_the_numbering_of_one_with_worlds_and_else_keeps_its_own():
    game = campaign(*charted("Reach", {"0101": "Old"}), *charted("Rim", {"0303": "Far"}, 2, numbered_from=0))
    assert (
        game.do(world_editing.change_world, "Far", {"sector": "Void"}, None, None).atlas.world(2).chart.hex.label_from
        == 0
    )
    assert game.do(world_editing.change_world, "Far", {"sector": "Reach"}, None, None).atlas.world(2).chart.hex == Hex(
        3, 3
    )


def test_hidden_worlds_number_a_map_until_one_is_known():
    game = by_hand([("Vault", "0000", True), ("Crypt", "0101", True)])
    assert game.atlas.world(1).chart.hexes_to(game.atlas.world(2).chart) == 2
    game.do(world_editing.add_world, "Anvil", {"hex": "0505"})
    assert "from 0101" in game.whispered and "distances" in game.whispered and not game.said
