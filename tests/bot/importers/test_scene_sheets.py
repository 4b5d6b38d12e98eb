import io

import openpyxl
import pytest

from bot.importers import scene_sheets
from rules.core import Refusal


def rows(content):
    parsed = scene_sheets.read(content.encode() if isinstance(content, str) else content)
    assert not parsed.problems
    return [cells for _, cells, _ in parsed.rows]


def test_a_unit_in_a_heading_goes_with_each_bare_figure_under_it():
    header = "name (m),text,within [in m],size (kg),value (MCr),count (optional)"
    assert rows(f"{header}\n7,Words.,500,50,1.2,3\n8,Words.,2 km,,40k,\n") == [
        {"name": "7", "text": "Words.", "within_km": "500 m", "size": "50 kg", "value": "1.2 MCr", "count": "3"},
        {"name": "8", "text": "Words.", "within_km": "2 km", "value": "40k"},
    ]
    assert rows("name,text,value (each)\none,Words.,5\n")[0]["value"] == "5"


@pytest.mark.parametrize(
    ("number", "number_format", "cell"),
    [
        (1.2, '"MCr"0.0', "1.2 MCr"),
        (1500, '#,##0" m"', "1500 m"),
        (1_200_000, '0.0,,"M"', "1200000"),
        (5, '0" each"', "5"),
        (1.2, "[$MCr-409]\\ 0.0", "1.2 MCr"),
        (25, "0\\k;\\-0", "25 k"),
        (0.45, "0%", "45%"),
        (12.345, "General", "12.3450"),
        (123_456_789_012, "General", "123456789012"),
    ],
)
def test_a_workbooks_number_keeps_the_unit_that_its_format_shows(number, number_format, cell):
    book = openpyxl.Workbook()
    book.active.append(["name", "text", "value"])
    book.active.append(["one", "Words.", number])
    book.active["C2"].number_format = number_format
    book.save(file := io.BytesIO())
    assert rows(file.getvalue())[0]["value"] == cell


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("**Red** sky,<br>**blue** sea", "**Red** sky,\n**blue** sea"),
        (r"It is \|\|the mate\|\|", "It is ||the mate||"),
        ("It is ||the mate|| again", "It is ||the mate|| again"),
        ("It is ||the mate||", "It is ||the mate||"),
    ],
)
@pytest.mark.parametrize("row", ["| **one** | {} | stop |", "**one** | {} | stop"])
def test_markdown_keeps_its_emphasis_in_the_text_alone(row, written, text):
    content = f"| **Name** | Text | Then |\n|---|---|---|\n{row.format(written)}\n"
    assert rows(content) == [{"name": "one", "text": text, "then": "stop"}]


def test_two_bars_are_an_empty_cell_where_the_row_has_no_cell_to_spare():
    content = "|name|at|text|when|then|\n|-|-|-|-|-|\n|one||Words.||stop|\n"
    assert rows(content) == [{"name": "one", "text": "Words.", "then": "stop"}]


def test_only_markdown_is_read_as_markdown():
    assert rows("name,text\n*one*,A<br>[b](c.d)\n") == [{"name": "*one*", "text": "A<br>[b](c.d)"}]


def test_a_cell_can_say_that_it_is_empty():
    assert rows("name,text,at,value\none,Words.,—,N/A\n") == [{"name": "one", "text": "Words."}]


@pytest.mark.parametrize(
    ("heading", "column", "cell"),
    [
        ("Value (Cr millions)", "value", "2 Cr millions"),
        ("Value ('000 Cr)", "value", "2 thousand cr"),
        ("Value (crowns, optional)", "value", "2 crowns"),
        ("Size (gallons)", "size", "2 gallons"),
        ("Size (m3 each)", "size", "2 m3"),
        ("Within (radius in m)", "within_km", "2 m"),
        ("Within (0.1-5000, default: 5)", "within_km", "2"),
    ],
)
def test_whatever_in_a_heading_could_be_a_unit_is_left_for_the_reader_to_take_or_refuse(heading, column, cell):
    assert rows(f"name\ttext\t{heading}\none\tWords.\t2\n")[0][column] == cell


@pytest.mark.parametrize(
    ("separator", "written", "reach"), [(";", "1,125", "1.125"), (";", "1,500", "1,500"), ("\t", "1,125", "1,125")]
)
def test_a_sheet_with_semicolons_has_decimal_commas_but_for_money_and_round_hundreds(separator, written, reach):
    content = f"name;text;within;value\none;Words.;{written};{written}\n".replace(";", separator)
    assert rows(content) == [{"name": "one", "text": "Words.", "within_km": reach, "value": written}]


def test_a_markdown_row_has_a_limit():
    assert rows(f"|name|text|\n|-|-|\n|a|{'b' * 19_996}|\n")
    with pytest.raises(Refusal, match="Line 3 has over 20,000 characters"):
        rows(f"|name|text|\n|-|-|\n|a|{'b' * 19_997}|\n")
