"""Sheets and tables as GMs really write them."""

import io
import json
import re
from datetime import date

import openpyxl
import pytest

from bot.importers import table_files
from rules.campaign import catalog
from rules.core import Refusal
from tests.support.files import imported, read


def book(hidden=(), **sheets):
    made = openpyxl.Workbook()
    out = io.BytesIO()
    for title, rows in sheets.items():
        sheet = made.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    made.save(out)
    return out.getvalue()


def figures(content):
    parsed = read(content)
    assert not parsed.problems
    return {name: str(value) if name == "uwp" else value for name, value in parsed.drafts[0].figures.items()}


@pytest.mark.parametrize("uwp", ["E200100/7", "E2001007", "e200100-7", "E200100 7", "E200100 - 7", "E200100–7"])
@pytest.mark.parametrize("line", ["Pumice 0204 {}  Lo Va", "0204 Pumice {}"])
def test_a_uwp_in_a_sec_file_however_it_is_punctuated(uwp, line):
    assert figures(line.format(uwp)) == {"uwp": "E200100-7"}


def test_no_line_among_the_worlds_of_a_sec_file_vanishes():
    parsed = read("My sector\nOsier 0101 C431455-8\nPumice 204 E200100-7\nRime 0304 TBD\n# a comment\n")
    assert [problem[:6] for problem in parsed.problems] == ["Line 3", "Line 4"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Name,Surface\nA,Gas Giant", {"surface": "gas"}),
        ("Planet,Biodiversity,Lithodiversity\nA,35%,62%", {"bio": 35, "minerals": 62}),
        ("Planet,Bio Density,Mineral Density (%)\nA,35,62", {"bio": 35, "minerals": 62}),
        ("Name,Temperature\nA,Temperate", {"temperature": ("temperate", "temperate")}),
        ("Name,Port,Size,Atm,Hyd,Pop,Gov,Law,TL\nA,b,3,1,10,5,4,2,TL 12", {"uwp": "B31A542-C"}),
        ('Name,Starport,Size,Atmosphere\nA,C,8 (12800 km),"Thin, tainted"', {"uwp": "C84????-?"}),
        ("Name,Biosphere,Bio\nA,Hybrid,12", {"bio": 12}),
    ],
)
def test_ordinary_columns(content, expected):
    assert figures(content) == expected


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (("breathable", "temperate", "humanMiscible"), ("Breathable mix", "Temperate", "Human-miscible biosphere")),
        (("airlessThin", "variableWarm", "none"), ("Airless or thin atmosphere", "Variable temperate-to-warm", "None")),
        (("thick", "cold", "remnant"), ("Thick atmosphere, breathable with a mask", "Cold", "Biosphere remnants")),
        (("invasive", "burning", "microbial"), ("Invasive, toxic atmosphere", "Burning", "Microbial life")),
        (("inert", "variableCold", "immiscible"), ("Inert gas", "Variable cold", "Immiscible")),
    ],
)
def test_stars_without_numbers_words_mean_the_same_in_a_sheet_and_an_export(keys, words):
    attributes = dict(zip(("atmosphere", "temperature", "biosphere"), keys, strict=True))
    export = json.dumps({"sector": {}, "planet": {"p": {"name": "A", "attributes": attributes}}})
    assert len(figures(export)) == 3
    assert figures("Name;Atmosphere;Temperature;Biosphere\nA;" + ";".join(words)) == figures(export)


def test_an_unknown_word_is_reported_and_never_guessed():
    attributes = {"biosphere": "Non comestible", "temperature": "Variable froid à tempéré", "atmosphere": "Inerte"}
    for content in (
        json.dumps({"sector": {}, "planet": {"p": {"name": "A", "attributes": attributes}}}),
        "Name,Biosphere,Atmosphere\nA,Non comestible,Inerte\n",
    ):
        parsed = read(content)
        assert parsed.drafts[0].figures == {} and "“Non comestible”" in " ".join(parsed.all_warnings())


def test_markdown_tables_with_prose_round_them():
    page = (
        "# The Reach\n\nName, then hex | roughly.\n\n| **Name** | Hex | Notes |\n|:--|--:|---|\n"
        "| [[Reed]] | `0102` | a \\| b |\n\nAnd further out:\n\nName | Gravity\n--- | ---\n*Sedge* | 2\nThe end.\n"
    )
    parsed = read(page)
    assert [(d.name, str(d.hex), d.notes) for d in parsed.drafts] == [("Reed", "0102", "a | b"), ("Sedge", "None", "")]
    assert not parsed.problems and not parsed.warnings
    with pytest.raises(Refusal, match="marks a secret"):
        read(page.replace("And further out:", "## Secret worlds"))


def test_every_worksheet_is_read_or_named():
    content = book(
        North=[["Name", "Hex"], ["Reed", "0102"]],
        South=[["Name", "Gravity"], ["Reed", 2], ["Sedge", "heavy"], ["Rush", 3]],
        People=[["Name", "Notes"], ["Captain", "tall"]],
        Prices=[["Fuel", 500]],
    )
    parsed = read(content)
    assert [(d.name, d.figures.get("gravity")) for d in parsed.drafts] == [("Reed", 2), ("Rush", 3)]
    assert parsed.problems[0].startswith("“South”, line 3")
    assert "“People”" in parsed.warnings[0] and "“Prices”" in parsed.warnings[0]


@pytest.mark.parametrize("second", [{"Secret": [["Name", "Bio"], ["Lair", 1]]}, {"B": [["Name", "Bio"], ["Lair", 1]]}])
def test_a_worksheet_that_is_hidden_or_called_secret_stops_the_import(second):
    with pytest.raises(Refusal, match="marks a secret"):
        read(book(hidden=["B"], A=[["Name", "Bio"], ["Farm", 2]], **second))


def test_every_unread_column_is_named():
    extra = [f"Extra {letter}" for letter in "abcdefghijklmn"] + ["Population"]
    (warning, unheaded) = read(f"Name,Bio,{','.join(extra)},\nA,1{',x' * 16}\n").warnings
    assert all(f"“{heading}”" in warning for heading in extra) and "no heading" in unheaded


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Přístav Świętość Čertův", "cp1250"),
        ("Güneş Yıldız Işık Doğu", "cp1254"),
        ("Заря Новая Земля", "cp1251"),
        ("São Crème Straße", "cp1252"),
    ],
)
def test_a_code_page_is_read_and_named_beside_its_names(names, encoding):
    text = "Name,Surface,Gravity\n" + "".join(f"{name},Rock,1.2\n" for name in names.split())
    parsed = read(text.encode(encoding))
    assert [draft.name for draft in parsed.drafts] == names.split()
    assert "read as" in parsed.warnings[0] and names.split()[0] in parsed.warnings[0]
    assert not read(text).warnings


def test_a_code_page_is_noticed_at_the_end_of_a_long_file():
    text = "Name,Bio\n" + "".join(f"A world by the name of {n},1\n" for n in range(12_000)) + "Crème Brûlée,1\n"
    assert imported(text.encode("cp1252"))[0][-1].chart.name == "Crème Brûlée"


def encounters(content):
    blank = catalog.blank_encounter_table("street")
    parsed = table_files.read(content.encode() if isinstance(content, str) else content, blank)
    return blank.filled(list(enumerate(parsed.rows))), parsed.warnings


@pytest.mark.parametrize(
    ("between_cells", "between_rows"), [(",", "\n"), ("\t", "\r\n"), ("    ", "\n"), ("\n\n", "\n\n")]
)
def test_the_corridor_loads_as_it_is_printed(between_cells, between_rows):
    rows = catalog.TABLES["corridor"].rows
    printed = [["Die Roll", "Encounter", "Number", "Notes"]]
    for row in rows:
        notes = f"{row.flags} {row.tech:+}".removesuffix("+0").strip()
        printed.append([str(row.low), row.encounter, f"{row.dice}D+{row.plus}".removesuffix("+0"), notes])
    printed += [["Explanations:"], ["• L= a leader is present"]]
    table, warnings = encounters("Street table\n" + between_rows.join(map(between_cells.join, printed)))
    kept = {"low", "high", "encounter", "dice", "plus", "flags", "tech"}
    assert [row.model_dump(include=kept) for row in table.rows] == [row.model_dump(include=kept) for row in rows]
    assert "comments" in warnings[0]


@pytest.mark.parametrize("heading", ["D66", "Roll", "d66 roll"])
def test_ranges_and_numbers(heading):
    table, _ = encounters(f"{heading};Encounter;No.;Notes\n11–26;A;2d6-1;armed\n31 to 46;B;3;\n51+;C;D;+1 V\n")
    assert [(r.low, r.high, r.dice, r.plus, r.flags, r.tech, r.note) for r in table.rows] == [
        (11, 26, 2, -1, "", 0, "armed"),
        (31, 46, 0, 3, "", 0, ""),
        (51, 66, 1, 0, "V", 1, ""),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("low,high,encounter,dices\n11,66,A,5\n", "mean `dice`"),
        ("Roll,Encounter,Number\n11-66,A,1d4\n", "Row 2: “1d4” is not a number that I can roll"),
        ("Roll,Encounter\n26-Nov,A\n31-66,B\n", "a date"),
        (book(A=[["Roll", "Encounter"], [date(2026, 11, 26), "A"]]), "a date"),
        ("Roll,Encounter\n11-26,A\nthirty,B\n41-66,C\n", r"covers a roll of 31\b"),
    ],
    ids=lambda given: "workbook" if isinstance(given, bytes) else None,  # whose bytes hold the time of day
)
def test_a_table_that_would_be_misread_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        encounters(content)


def test_a_tables_unread_columns_and_sheets_are_named():
    rows = [["Roll", "Encounter", "Loot"], ["11-66", "A", "gold"]]
    sheets, columns = encounters(book(Day=rows, Night=rows))[1]
    assert "“Night”" in sheets and "“Day”" not in sheets and "“Loot”" in columns


async def test_a_mistyped_table_name_is_not_a_new_table(table):
    file = ("t.csv", b"Roll,Encounter\n11-66,Haulers\n")
    await table.gm("/campaign start")
    (await table.gm("/gm table name:coridor file:f", f=file)).refused("corridor?")
    for name in ("street", '"street 2"', '"corridor night"'):
        (await table.gm(f"/gm table name:{name} file:f", f=file)).privately("now uses")
    (await table.gm("/gm table name:stret file:f", f=file)).refused("street?")


async def test_the_report_of_a_long_file_is_short_and_its_file_has_everything(table):
    rows = "".join(f"World {n},{'Plasma' if n % 10 else 'Rock'}\n" for n in range(3000))
    await table.gm("/campaign start")
    report = await table.gm("/world import file:f", f=("w.csv", f"Name,Surface\n{rows}".encode()))
    report.privately("Added 300 worlds", "Line 3 and 2,699 more", "surface", "“Plasma”")
    assert len(report.private) < 500 and report.files["import-report.txt"].count(b"Plasma") == 2700


def test_a_description_keeps_its_lines_and_is_never_cut_inside_a_spoiler():
    long = f"{'a' * 990} ||The mate did it.||"
    parsed = read(f'Name,Gravity (m/s²),Description,Notes\nA,4.9,"One\nTwo\\nThree",{long}\n')
    draft = parsed.drafts[0]
    assert (draft.figures["gravity"], draft.description, draft.notes) == (0.5, "One\nTwo\nThree", f"{'a' * 990} …")
    (warning,) = parsed.warnings
    assert re.match("Line 2:.*notes.*1,000", warning)
    assert read("|Name|Description|\n|-|-|\n|*A*|*Dry*<br>Hot|\n").drafts[0].description == "*Dry*\nHot"
