import pytest

from bot.archive.export import Export
from bot.cards.card import Attachment, Colour, Control, PrivateCard
from bot.cards.gm import files
from bot.game.moves import MoveResult
from bot.game.world_import import Report
from bot.store.records import PublicRecord
from rules.campaign import PublicState, catalog
from rules.campaign.scenes.editing import ImportResult
from rules.campaign.worlds.merge import MergeResult
from rules.campaign.worlds.sectors import SectorPlacement
from rules.core import SecretNote, bold

NOTHING = "**No worlds were added or updated.**"


def test_an_export_carries_its_files_in_order_and_says_which_are_safe_and_what_was_left_out():
    card = files.export_card(
        Export("Koann", {"koann.json.gz": b"1", "journal.md": b"2"}, "The oldest moves are left out.")
    )
    assert isinstance(card, PrivateCard)
    assert card.colour is Colour.SECRET
    assert card.files == [Attachment("koann.json.gz", b"1"), Attachment("journal.md", b"2")]
    assert card.blocks[0].startswith("### Koann\n")
    assert "safe to share" in card.blocks[0]
    assert card.blocks[1] == "The oldest moves are left out."


def test_a_table_comes_as_a_sheet_with_the_command_that_takes_it_back():
    table = catalog.TABLES["rare_minerals"]
    card = files.table_card(table)
    assert isinstance(card, PrivateCard)
    assert card.blocks[0].startswith(f"### {table.title}\n")
    assert "`/gm table name:rare_minerals`" in card.blocks[0]
    assert card.files[0].name == "rare-minerals.csv"
    assert b"0,4,Aluminum,220" in card.files[0].content


def card(added="", updated="", hidden=0, warnings=(), withheld="", played=None, **merged):
    report = Report("a sheet", list(added), list(updated), hidden, MergeResult(**merged), list(warnings), withheld)
    return files.world_report(7, report, played)


def summary(**report):
    return card(**report).blocks[0].splitlines()[1:]


def test_an_import_with_nothing_amiss_is_a_short_green_card():
    made = card(added="A")
    assert made.blocks == ["### Read as a sheet\n**Added 1 world**: A", ""]
    assert made.colour is Colour.GOOD
    assert made.files == []
    assert made.rows == []


@pytest.mark.parametrize(
    ("report", "lines"),
    [
        ({}, [NOTHING]),
        ({"unchanged": 3}, [NOTHING, "3 worlds had not changed."]),
        ({"updated": "ABCDE"}, ["**Updated 5 worlds**: A, B, C, D, E"]),
        (
            {"added": "ABCDEFG", "updated": "H"},
            ["**Added 7 worlds**: A, B, C, D, E and 2 more", "**Updated 1 world**: H"],
        ),
        ({"added": "AB", "hidden": 1}, ["**Added 2 worlds**: A, B", "1 of the new ones is hidden from players."]),
        ({"added": "AB", "hidden": 2}, ["**Added 2 worlds**: A, B", "2 of the new ones are hidden from players."]),
    ],
)
def test_the_summary_counts_the_worlds_and_names_five_of_each_kind(report, lines):
    assert summary(**report) == lines


@pytest.mark.parametrize(
    ("placing", "words"),
    [
        (SectorPlacement("", is_ship_sector=True, is_new=False, is_kept_apart=False), "Placed on the ship's star map."),
        (
            SectorPlacement("~Reft", is_ship_sector=True, is_new=False, is_kept_apart=False),
            "Placed on the ship's star map, Reft.",
        ),
        (
            SectorPlacement("Reft", is_ship_sector=False, is_new=False, is_kept_apart=False),
            "Placed on the star map of Reft.",
        ),
        (
            SectorPlacement("", is_ship_sector=False, is_new=False, is_kept_apart=False),
            "Placed on the star map that you made by hand.",
        ),
        (
            SectorPlacement("Reft", is_ship_sector=False, is_new=True, is_kept_apart=False),
            "Placed on a new star map, Reft.",
        ),
        (
            SectorPlacement("Reft", is_ship_sector=False, is_new=True, is_kept_apart=True),
            "Placed on a new star map, Reft, since this does not look like",
        ),
    ],
)
def test_the_summary_says_which_map_the_worlds_went_on(placing, words):
    assert summary(placements=[placing])[1].startswith(words)


def test_several_maps_share_a_line():
    placings = [SectorPlacement("", True, False, False), SectorPlacement("~Reft", False, True, False)]
    assert summary(placements=placings) == [NOTHING, "Placed on 2 star maps: the ship's, Reft."]


def test_the_summary_adds_what_the_move_told_the_gm_after_its_own_first_line():
    secrets = [SecretNote("Imported a file."), SecretNote("The ship starts at A.")]
    played = MoveResult(None, PublicRecord(), PublicState("Test"), None, secrets, 2)
    assert summary(played=played) == [NOTHING, "The ship starts at A."]


def test_what_fits_on_the_card_needs_no_file():
    made = card(renamed=[("A", "B")], moved=[("C", "0101", "0202")], warnings="wxyz", problems=["Row 2: No name."])
    assert made.blocks[1:] == [
        "**Could not use 1 row**\n- Row 2: No name.",
        "**Renamed 1 world**\n- A is now B",
        "**Moved 1 world**\n- C, from 0101 to 0202",
        "**Worth a look**\n- w\n- x\n- y\n- z",
        "",
    ]
    assert made.files == []
    assert made.colour is Colour.WAITING


def test_problems_are_grouped_by_cause_with_the_commonest_first_and_a_file_has_each_one():
    problems = ["Row 2: No name.", "Row 3: Bad hex: 9", "Row 4: Bad hex: 9"]
    made = card(problems=problems, warnings=[bold("Odd")])
    assert made.blocks[1] == "**Could not use 3 rows**\n- Row 3 and 1 more: Bad hex: 9\n- Row 2: No name."
    assert made.blocks[-1] == "-# The attached file lists them all."
    assert made.files[0].content.decode().splitlines() == [
        "Could not use 3 rows:",
        *problems,
        "",
        "Worth a look:",
        "Odd",
    ]


@pytest.mark.parametrize(("warnings", "shown"), [("vwxyz", "vwxy"), (["a" * 221], ["a" * 219 + "…"])])
def test_a_section_shows_four_lines_of_220_characters_and_the_file_has_the_rest(warnings, shown):
    made = card(warnings=warnings)
    assert made.blocks[1].splitlines()[1:] == [f"- {line}" for line in shown]
    assert made.files[0].content.decode().splitlines()[1:] == list(warnings)


def test_worlds_that_were_withheld_can_be_shared_with_a_button():
    made = card(withheld="abc")
    assert "players know only its name and hex" in made.blocks[-1]
    assert made.rows == [[Control("d:7:share:abc", "Share the rest")]]


def test_an_import_of_scenes_is_reported_in_the_same_way():
    clean = files.scene_report(ImportResult(["Cairn"], ["Storm"], 2), [])
    assert clean.blocks[0].splitlines() == [
        "**Added 1 scene**: Cairn",
        "**Updated 1 scene**: Storm",
        "2 scenes had not changed.",
    ]
    assert clean.colour is Colour.GOOD
    troubled = files.scene_report(ImportResult(problems=["Row 2: No name."]), ["Odd"])
    assert troubled.blocks[1:3] == ["**Could not use 1 row**\n- Row 2: No name.", "**Worth a look**\n- Odd"]
    assert troubled.colour is Colour.WAITING
