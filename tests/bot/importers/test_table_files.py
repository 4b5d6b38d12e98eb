"""Encounter tables on any dice, and figures in any table."""

import json
import re

import pytest

from bot.importers import table_files
from rules.campaign import catalog
from rules.core import Refusal


def read(content, name=None, currency=""):
    blank = catalog.blank_table(name) if name else catalog.blank_encounter_table("street")
    parsed = table_files.read(content.encode(), blank, currency)
    return blank.restored(parsed.rows), parsed


def runs(content):
    table, parsed = read(content)
    assert parsed.dice == str(table.dice)
    return parsed.dice, [(row.low, row.high, row.encounter) for row in table.rows]


@pytest.mark.parametrize(
    ("heading", "first", "second", "dice", "ends"),
    [
        ("Roll", "1-3", "4-6", "d6", (1, 3, 4, 6)),
        ("Roll", "2-6", "7-12", "2D", (2, 6, 7, 12)),
        ("Roll", "3-9", "10-18", "3D", (3, 9, 10, 18)),
        ("Roll", "1-9", "10", "d10", (1, 9, 10, 10)),
        ("Roll", "1.", "2-20", "d20", (1, 1, 2, 20)),
        ("Roll", "01-50", "51-00", "d100", (1, 50, 51, 100)),
        ("Roll", "1-5", "6+", "d6", (1, 5, 6, 6)),
        ("Roll", "16 or less", "21+", "d66", (11, 16, 21, 66)),
        ("d%", "00-49", "50-99", "d100, counted from 0", (0, 49, 50, 99)),
        ("d100", "1-10", "11-0", "d100", (1, 10, 11, 100)),
        ("d10", "1-8", "9-0", "d10", (1, 8, 9, 10)),
        ("2D", "7-", "8+", "2D", (2, 7, 8, 12)),
        ("2D+DM", "0-7", "8-15", "2D", (2, 7, 8, 12)),
        ("Roll (3d6)", "≤7", ">=8", "3D", (3, 7, 8, 18)),
        ("d20 result", "7 or lower", "8 or higher", "d20", (1, 7, 8, 20)),
        ("2D6", "11-36", "41-66", "d66", (11, 36, 41, 66)),
        ("Dice", "2-6", "7-12", "2D", (2, 6, 7, 12)),
        ("Result", "1-3", "4-6", "d6", (1, 3, 4, 6)),
    ],
)
def test_the_dice_are_told_from_the_ranges_or_the_heading(heading, first, second, dice, ends):
    wanted = dice, [(*ends[:2], "A"), (*ends[2:], "B")]
    content = f"{heading},Encounter\n{first},A\n{second},B\n"
    assert runs(content) == wanted
    assert runs(table_files.write(read(content)[0]).decode()) == wanted


def test_rows_that_only_a_modifier_reaches_are_left_out_and_reported():
    table, parsed = read("1D,Encounter\n0,A\n1,B\n2-5,C\n6,D\n7+,E\n")
    assert [row.encounter for row in table.rows] == ["B", "C", "D"]
    (warning,) = parsed.warnings
    assert re.search(r"2 rows.*d6 .*row 2\b", warning)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1D,Encounter\n1-5,A\n", r"covers a roll of 6\b"),
        ("Roll,Encounter\n2-11,A\n", r"covers a roll of 12\b"),
        ("Roll,Encounter\n11-65,A\n", r"covers a roll of 66\b"),
        ("d66,Encounter\n11-70,A\n", "these dice"),
        ("d100,Encounter\n11-66,A\n", r"covers a roll of 1\b"),
        ("Roll,Encounter\n7-,A\n8+,B\n", "which dice"),
        ("2d8,Encounter\n2-16,A\n", "cannot roll.*“2d8”"),
        ("1D,Encounter\n1-5,A\n>5,B\n", "Row 3: “>5” is not a roll"),
        ("low,high,encounter\n1,,A\n", "high.*empty"),
        ("1D,Encounter\n", "needs 1 to 500 rows"),
        ("Who,Where\nA,B\n", "no header row with the dice and a result"),
        ("1D,Number,Notes\n1-6,2,B\n", "no header row with the dice and a result"),
        (f"1D,Encounter\n1-6,{'a' * 501}\n", "at most 500 characters"),
        ('{"sector": {}}', "not a RollTable"),
    ],
)
def test_a_table_that_does_not_fit_its_dice_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        "1D\tWho is hiring\n1-3\tA clerk\n4-6\tA pilot\n",
        "Who is hiring;1D\nA clerk;1-3\nA pilot;4-6\n",
        "1D,GM notes,Secret,Patron\n1-3,x,Spy,A clerk\n4-6,x,Spy,A pilot\n",
        "1D,Notes\n1-3,A clerk\n4-6,A pilot\n",
        "low,high,Patron\n1,3,A clerk\n4,6,A pilot\n",
        "1D,Number,Patron,Pay\n1-3,1,A clerk,5\n4-6,1,A pilot,9\n",
        "1D,Pay,Type\n1-3,5,A clerk\n4-6,9,A pilot\n",
        "1D,Type,Encounter\n1-3,Human,A clerk\n4-6,Human,A pilot\n",
        "Patrons\n\n| d6 | Patron |\n|---|---|\n| 1–3 | **A clerk** |\n| 4–6 | [[A pilot]] |\n",
        "1D Patron\n1-3 A clerk\n4-6 A pilot\n",
        "1D\nPatron\n1-3\nA clerk\n4-6\nA pilot\n",
    ],
)
def test_the_result_can_have_any_heading(content):
    assert runs(content) == ("d6", [(1, 3, "A clerk"), (4, 6, "A pilot")])


def test_notes_and_remarks_are_both_kept():
    table, _ = read("1D,Encounter,Notes,Remarks\n1,A,LG +1,Drunk\n2,B,Armed,Late\n3,C,V,-2\n4-6,D,,\n")
    assert [(row.flags, row.tech, row.note) for row in table.rows] == [
        ("LG", 1, "Drunk"),
        ("", 0, "Armed · Late"),
        ("V", -2, ""),
        ("", 0, ""),
    ]
    assert read("1D,Encounter,Note,Remarks\n1-6,A,Armed,Late\n")[0].rows[0].note == "Armed · Late"


@pytest.mark.parametrize(
    ("result", "encounter", "note"),
    [
        ({"type": 0, "text": "Porters"}, "Porters", ""),
        ({"text": '<section>A<section class="secret"><p>Spies</p></section> B</section></section>'}, "A B", "Spies"),
        ({"type": "text", "name": "", "description": ""}, "Nothing.", ""),
        ({"type": "text", "name": "", "description": "<p>R&amp;D</p><p><b>staff</b>, late</p>"}, "R&D staff, late", ""),
        ({"type": "document", "name": "Tentacat", "description": "Hungry"}, "Tentacat", "Hungry"),
        ({"description": "[[/r 1d6]] of @UUID[Actor.x1]{the crew}"}, "1d6 of the crew", ""),
    ],
)
def test_a_foundry_roll_table_of_any_version(result, encounter, note):
    results = [{"range": [0, 14], "weight": 15} | result, {"range": [15, 15], "text": "Nobody"}]
    table, parsed = read(json.dumps({"name": "Quay", "formula": "1d16-1", "results": results}, indent=1))
    assert (table.index[0,].encounter, table.index[14,].note, table.index[15,].encounter) == (encounter, note, "Nobody")
    assert parsed.dice == "d16, counted from 0" and not parsed.warnings


def test_a_roll_table_is_on_its_formula_and_is_no_other_kind_of_table():
    content = json.dumps({"formula": "2D6", "results": [{"range": [2, 16], "text": "A"}]})
    assert runs(content) == ("2D", [(2, 12, "A")])
    with pytest.raises(Refusal, match=r"header.*`low`.*`high`.*`reaction`"):
        read(content, "reactions")


def test_a_standard_table_keeps_its_own_dice():
    assert read("Roll,Reaction\n7-,Cold\n8+,Warm\n", "reactions")[0].index[12,].reaction == "Warm"
    with pytest.raises(Refusal, match="these dice"):
        read("Roll,Reaction\n1-6,Cold\n", "reactions")


def test_a_tables_figures_are_read_in_their_units():
    table, _ = read("species,cubic_metres (l),value\nSnark,500,1.5k crowns\nBoojum,2 m³,\n", "species", "crowns")
    assert [(row.tenths, row.value) for row in table.rows] == [(5, 1500), (20, None)]
    with pytest.raises(Refusal, match=r"Row 2: cubic_metres.*volume.*“50 kg”.*not changed"):
        read("species,cubic_metres\nSnark,50 kg\n", "species")


def test_each_house_figure_is_read_as_what_it_measures():
    written = table_files.write(catalog.TABLES["house_figures"]).decode()
    for old, new in (("percent,50", "percent,40%"), ("price,2000", "price,3k"), ("hex,168", "hex,2 weeks")):
        written = written.replace(old, new)
    values = {row.figure: row.value for row in read(written, "house_figures")[0].rows}
    assert (values["fuel_carried_percent"], values["tow_price"], values["tow_hours_a_hex"]) == (40, 3000, 336)
    with pytest.raises(Refusal, match=r"value.*a number"):
        read(written.replace("fight dc,40", "fight dc,40%"), "house_figures")


def test_a_dash_is_no_figure_and_a_total_is_no_row():
    table, parsed = read("species,cubic_metres,value\nSnark,2,N/A\nBoojum,1,-\nTotal,3,0\n", "species")
    assert [(row.species, row.value) for row in table.rows] == [("Snark", None), ("Boojum", None)]
    (warning,) = parsed.warnings
    assert re.search(r"comments.*1 line.*line 4\b", warning)
