"""Reading files, with no Discord. All of these worlds are invented."""

import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.importers import table_files
from bot.store.records import WORLD
from rules.campaign import catalog
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import Figures
from rules.core.hexes import Hex
from rules.core.refusal import Refusal
from tests.support.files import imported, read, workbook

TAB = (
    "Hex\tName\tUWP\tRemarks\tPBG\n0101\tAñejo\tB564789-A\tAg Ri\t201\n0305\tTarn's "
    'End\tE2?0100-7\t"Lo\t100\n0402\t\tXXXXXXX-X\t\t\n'
)
COLUMN = """# A sector
Hex  Name       UWP       Remarks PBG
---- ---------- --------- ------- ---
0101 Añejo      B564789-A Ag Ri   201
0305 Tarn's End E2?0100-7 Lo      100
0402            XXXXXXX-X
"""
SEC = (
    "A sector\n 1-10: Name\nAñejo     0101 B564789-A  Ag Ri  201\nTarn's End0305 E2?0100-7  Lo     100\n.        "
    " 0402 XXXXXXX-X\n"
)
CSV = 'Name,Surface,Gravity,Bio,Temperature,Lithosphere\nMôle,Rock,1.25,90,Subarctic to Tropical,"Iron, Gold"\n'
MOLE = {
    "surface": "rock",
    "gravity": 1.25,
    "bio": 90,
    "temperature": ("subarctic", "tropical"),
    "lithosphere": ("Iron", "Gold"),
}
SWN = {
    "sector": {"s": {"name": "Reach"}},
    "system": {
        "a": {"name": "A", "parent": "s", "x": 1, "y": 1},
        "b": {"name": "B", "parent": "s", "x": 2, "y": 2, "isHidden": True},
    },
    "planet": {
        "p": {
            "name": "Old",
            "parent": "a",
            "attributes": {"atmosphere": "corrosiveInvasive", "temperature": "variableCold", "biosphere": "none"},
        },
        "q": {
            "name": "New",
            "parent": "b",
            "attributes": {
                "atmosphere": "Corrosive and invasive atmosphere",
                "temperature": "Variable cold-to-temperate",
                "biosphere": "No native biosphere",
            },
        },
    },
    "moon": {"m": {"name": "Speck", "parent": "q"}},
}


@pytest.mark.parametrize(
    "content", [TAB, COLUMN, SEC.encode("cp1252"), SEC.replace("\n", "\r")], ids=["tab", "column", "sec", "old mac"]
)
def test_the_three_sector_formats_agree(content):
    parsed = read(content)
    assert [(d.name, str(d.hex), str(d.figures["uwp"])) for d in parsed.drafts] == [
        ("Añejo", "0101", "B564789-A"),
        ("Tarn's End", "0305", "E2?0100-7"),
        ("Hex 0402", "0402", "XXXXXXX-X"),
    ]
    assert not parsed.problems and all("read as" in warning for warning in parsed.warnings)


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        f"```csv\n{CSV}```\n",
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("\n", "\r\n").encode("cp1252"),
        "My worlds;;\n;;\nNAME;surface;Gravity (G);Bio %;Temp;Lithosphere\n\nMôle;ROCK;1,25;90%;tropical – "
        "Sub-Arctic;iron, gold\n;;\n",
        "name\tsurface\tgravity\tbio\ttemperature\tlithosphere\n"
        ' Môle \tRock\t1.25 G\t90 %\tSubarctic-Tropical\t"Iron, Gold"\n',
        workbook(
            [
                ["Title"],
                [],
                CSV.split("\n")[0].split(","),
                ["Môle", "Rock", 1.25, 0.9, "Subarctic to Tropical", "Iron, Gold"],
            ],
            "D4",
        ),
    ],
    ids=["clean", "fenced", "bom", "utf-16", "windows", "european", "tsv", "xlsx"],
)
def test_a_spreadsheet_as_people_save_it(content):
    parsed = read(content)
    assert [(draft.name, draft.figures) for draft in parsed.drafts] == [("Môle", MOLE)]
    assert not parsed.problems and all("ead as" in each or "sheet “Sheet”" in each for each in parsed.warnings)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Tadi 👩‍💻 ✅", "utf-8"), ("Новая Земля", "cp1251"), ("São João", "cp1252")]
)
def test_names_survive_their_encoding(name, encoding):
    assert read(TAB.replace("Añejo", name).encode(encoding)).drafts[0].name == name


def test_each_unusable_row_is_named_by_line_and_cause():
    parsed = read(
        "Name,Hex,Gravity,Bio,Lithosphere,Wether\nA,,heavy\nB,,1,0.9\n,,1\nC,0909,1,4,90,Iron,x\nD,,1,1,Antinomy\nE\n"
    )
    causes = {2: "`gravity`", 3: "`bio`", 4: "no name", 5: "more cells", 7: "only a name"}
    for problem, (line, cause) in zip(parsed.problems, causes.items(), strict=True):
        assert problem.startswith(f"Line {line}:") and cause in problem
    assert "weather?" in parsed.warnings[0] and "Antimony?" in parsed.warnings[1]


def test_a_misspelt_hidden_column_is_refused_rather_than_shown():
    with pytest.raises(Refusal, match="Hidden"):
        read("Hex,Name,UWP,PBG,Hiden\n0101,Vault,A788899-C,100,yes\n")


def test_sectors_without_number_keys_and_display_text_agree_and_hidden_is_inherited():
    old, new, moon = read(json.dumps(SWN)).drafts
    assert old.figures == new.figures and old.figures["atmosphere"] == 12 and old.figures["bio"] == 0
    assert [(str(each.hex), each.hidden) for each in (old, new, moon)] == [
        ("0000", False),
        ("0101", True),
        ("0101", True),
    ]
    assert old.hex.distance(new.hex) == 2  # an even x sits half a hex lower


def test_limits():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(65 << 20))
    for content, limit in (
        (bomb.getvalue(), "64 MiB"),
        ("Name,Bio\n" + "A,1\n" * 20_001, "20,000"),
        ("\n" * 100_001, "100,000"),
    ):
        with pytest.raises(Refusal, match=limit):
            read(content)


def test_the_same_sector_in_another_format_updates_and_another_sector_does_not():
    worlds, merged = imported(TAB, COLUMN.replace("B564789", "A564789"), SEC)
    assert (len(worlds), len(merged.updated), merged.unchanged) == (3, 1, 2)
    worlds, _ = imported(TAB, "Else 0101 C111111-1\nOther 0305 C222222-2\n")
    assert len(worlds) == 5 and worlds[0].chart.hexes_to(worlds[3].chart) is None
    assert len(imported(*["Hex\tUWP\n0101\t???????-?\n0202\t???????-?\n"] * 2)[0]) == 2


def test_an_import_finds_a_world_whatever_the_gm_has_done_to_it():
    worlds, _ = imported(TAB)
    worlds[0].chart.name = "Lair"
    worlds[0].chart.hex = Hex(9, 9)
    worlds[0].dossier.hidden = True
    derive.set_figures(worlds[0], Figures(gravity=3))
    worlds[0].dossier.by_hand = ["name", "hex", "hidden", "gravity"]
    again, _ = imported("Name,Gravity,Hidden\nAñejo,0.9,no\n", TAB, existing=worlds)
    chart = again[0].chart
    assert (len(again), chart.name, str(chart.hex), chart.survey.gravity, again[0].dossier.hidden) == (
        3,
        "Lair",
        "0909",
        3,
        True,
    )


def test_namesakes_stay_distinct():
    sector = "Sector,Hex,Name,UWP\nAlpha,0101,Tarn,A111111-1\nAlpha,0202,Tarn,B222222-2\nBeta,0101,Tarn,C333333-3\n"
    worlds, merged = imported(sector, sector, "Name,Bio\nTarn,5\n")
    assert [world.chart.label for world in worlds] == ["Tarn (Alpha 0101)", "Tarn (Alpha 0202)", "Tarn (Beta 0101)"]
    assert "Line 2: Several worlds" in merged.problems[0]
    worlds, _ = imported(
        "Name,UWP,Hidden\nDuo,B222222-2,yes\nDuo,A111111-1,no\n", "Name,UWP\nDuo,B222222-2\nDuo,A111111-1\n"
    )
    assert {(w.chart.name, w.chart.uwp.starport, w.dossier.hidden) for w in worlds} == {
        ("Duo", "A", False),
        ("Duo (2)", "B", True),
    }


@st.composite
def damaged(draw, originals):
    content = bytearray(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(content)))
        content[at : at + draw(st.integers(0, 12))] = draw(
            st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b";", b"null", b"9" * 30])
        )
    return bytes(content)


@pytest.mark.parametrize(
    "original",
    [TAB, COLUMN, SEC, CSV, json.dumps(SWN), workbook([["Name", "Bio"], ["A", 1]])],
    ids=["tab", "column", "sec", "csv", "swn", "xlsx"],
)
@given(st.data())
def test_a_damaged_file_gives_storable_worlds_or_a_refusal(original, data):
    try:
        worlds, _ = imported(data.draw(damaged([original.encode() if isinstance(original, str) else original])))
    except Refusal:
        return
    assert all(WORLD.parse(WORLD.text(world)) == world for world in worlds)


@given(
    st.lists(
        st.tuples(st.text("abcé' ", min_size=1, max_size=9).filter(lambda t: t.strip("' ")), st.integers(0, 100)),
        min_size=1,
        max_size=12,
    )
)
def test_importing_twice_changes_nothing(rows):
    content = "Name;Bio\n" + "".join(f"{name};{bio}\n" for name, bio in rows)
    worlds, again = imported(content, content)
    assert sorted(world.chart.survey.bio for world in worlds) == sorted(bio for _, bio in rows)
    assert not again.added and not again.problems


@pytest.mark.parametrize("name", catalog.TABLES)
def test_every_table_comes_back_from_its_download(name):
    table = catalog.TABLES[name]
    blank = catalog.blank_table(name)
    assert blank.filled(list(enumerate(table_files.read(table_files.write(table), blank).rows))).rows == table.rows


@given(
    damaged([table_files.write(catalog.TABLES[name]) for name in ("fuel", "corridor", "species", "ice_going")]),
    st.sampled_from(["fuel", "corridor", "species", "ice_going"]),
)
def test_a_damaged_table_is_sound_or_refused(content, name):
    try:
        rows = table_files.read(content, catalog.blank_table(name)).rows
    except Refusal:
        return
    assert len(catalog.blank_table(name).filled(list(enumerate(rows))).index) >= 1


def test_no_cell_that_we_write_can_run_as_a_formula():
    blank = catalog.blank_table("species")
    names = ["=1+1", "+cmd", "-x", "@SUM(A1)"]
    table = blank.filled([(n, {"species": name, "cubic_metres": 1}) for n, name in enumerate(names)])
    written = table_files.write(table)
    assert all(line.startswith("'") for line in written.decode("utf-8-sig").splitlines()[1:])
    assert [row["species"] for row in table_files.read(written, blank).rows] == names


@pytest.mark.parametrize("heading", ["Hidden from players", "hidden?", "Is Secret", "GM only", "Hide (yes/no)"])
@pytest.mark.parametrize("columns_before", [0, 300])
@pytest.mark.parametrize("as_workbook", [False, True])
def test_a_heading_that_says_hidden_hides_wherever_it_is(heading, columns_before, as_workbook):
    gap = [""] * columns_before
    rows = [["Name", "Bio", *gap, heading], ["Lair", "1", *gap, "yes"], ["Farm", "2", *gap, "no"]]
    parsed = read(workbook(rows) if as_workbook else "\n".join(map(",".join, rows)))
    assert [(draft.name, draft.hidden) for draft in parsed.drafts] == [("Lair", True), ("Farm", False)]


@pytest.mark.parametrize(
    "heading",
    [
        "Visible",
        "Known to players",
        "Public?",
        "Revealed",
        "Not hidden",
        "GM",
        "Show",
        "Caché",
        "Versteckt",
        "Hiddn",
        "🔒",
        "Minerals (GM only)",
        "Hidden (0 = hidden)",
        "Secret (known?)",
    ],
)
def test_any_other_heading_that_looks_like_secrecy_stops_the_import(heading):
    with pytest.raises(Refusal, match="marks a secret"):
        read(f"Name,Bio,{heading}\nLair,1,no\n")


@pytest.mark.parametrize(
    "content",
    [
        "Name,Bio,Status\nLair,1,hidden\n",
        "Name,Bio\nFarm,2\nSecret worlds\nLair,1\n",
        "Name,Bio\nFarm,2\n# GM only\nLair,1\n",
        "Hidden from players\nName,Bio\nLair,1\n",
        "Secret worlds - do not show\nName,Bio\nLair,1\n",
        "Name,Bio\nFarm,2\n--- SECRET WORLDS BELOW ---\nLair,1\n",
        ",,Visible to players?\nName,Bio,\nLair,1,no\n",
        "Name,Bio,\n,,Visible to players?\nLair,1,no\n",
        'Name,Bio,Tags\nLair,1,"pirates, hidden"\n',
    ],
)
def test_so_does_a_title_or_a_cell_that_says_hidden(content):
    with pytest.raises(Refusal, match="marks a secret"):
        read(content)


def test_secrecy_is_not_guessed_at_or_seen_where_there_is_none():
    assert not read("Name,Bio,Hidden\nLair,1,?\n").drafts
    assert read("Secrets of the Ancients\nName,Bio,GM notes,Population,Government\nHidden Vale,1,a secret,4,5\n").drafts


@pytest.mark.parametrize(
    "heading", ["Republic", "Known for", "Discovered by", "Population classification", "Notes (GM)"]
)
def test_a_harmless_heading_does_not_stop_the_import(heading):
    assert read(f"The Secret War\nName,Bio,{heading}\nFarm,2,Secret Masters\n").drafts


def test_two_unknown_uwps_are_not_the_same_one():
    assert len(imported(*(f"Sector,Hex,Name,UWP\nS,0101,{name},X??????-?\n" for name in ("Alpha", "Beta")))[0]) == 2
