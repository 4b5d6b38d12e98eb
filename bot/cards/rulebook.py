"""The `/rules` cards, which show any lookup table or ruling and its origin, from the data that the rules use.

A row is found by a roll (`low` to `high`, among the table's `faces`), by its key columns (`by`), or by both.
"""

from itertools import groupby
from typing import Any

from bot import markup
from bot.cards.card import PrivateCard, Verb, control_id, paginate
from bot.importers.table_files import cell_value
from rules.campaign import catalog
from rules.core import Origin, Refusal, Ruling, bold, did_you_mean, fold_name, join_words, match_name, quoted
from rules.core.tables import Row, Span, Table, Tables
from rules.systems.starflight.book import SPECIES

_ORIGINS = {
    Origin.BOOK: "from the book",
    Origin.RELATED: "from a related work",
    Origin.HOUSE: "house rule",
    Origin.GM: "the GM's own",
}
_RULINGS = {ruling.topic: ruling for book in catalog.BOOKS for ruling in book.rulings}
_BOOKS = {book.name: book for book in catalog.BOOKS}


def _visible_tables(tables: Tables, as_gm: bool) -> dict[str, Table[Any]]:
    return catalog.TABLES | tables.own | (tables.encounters if as_gm else {})


def topics(tables: Tables, as_gm: bool) -> list[str]:
    return [*_BOOKS, *(name.replace("_", " ") for name in _visible_tables(tables, as_gm)), *_RULINGS]


def _ruling_line(ruling: Ruling) -> str:
    return markup.line(f"{bold(ruling.topic)} ({_ORIGINS[ruling.origin]}). {ruling.text}")


def _cell_text(column: str, value: object) -> str:
    return f"{value} m³" if column == "cubic_metres" else f"{column.replace('_', ' ')} {value}"


def _row_line(table: Table[Any], row: Row, columns: list[str]) -> str:
    cells = [(name, cell_value(getattr(row, name))) for name in columns]
    text = ", ".join(
        str(value) if index == 0 and isinstance(value, str) and len(cells) < 4 else _cell_text(name, value)
        for index, (name, value) in enumerate(cells)
        if value != ""
    )
    if isinstance(row, Span):
        digits = 2 if table.faces[0] == 0 and len(table.faces) > 10 else 1  # percentile rolls are written 00 to 99
        row_key = "-".join(dict.fromkeys(f"{face:0{digits}}" for face in (row.low, row.high)))
    else:
        row_key = ", ".join(str(cell_value(getattr(row, name))) for name in table.by)
    return markup.line(f"{bold(row_key)} → {text}")


def _table_lines(table: Table[Any], as_gm: bool) -> list[str]:
    source = "" if table.origin is Origin.GM else f" {table.source}"  # a GM's table has no source but its origin
    lines = [markup.small(f"Origin: {_ORIGINS[table.origin]}.{source}")]
    if table.origin is Origin.GM and table.spoils and not as_gm:  # `spoils`: it would reveal the GM's plans
        return [*lines, "Only the GM can see this table."]
    withheld = ("value", "dangerous") if table.name == SPECIES.name and not as_gm else ()
    if withheld:
        lines.append("A Biology check tells what each is worth, and whether it is dangerous.")
    columns = [name for name in table.columns if name not in (*table.by, "low", "high", *withheld)]
    grouping = table.by if table.faces else ()
    for group, rows in groupby(table.rows, lambda row: [cell_value(getattr(row, name)) for name in grouping]):
        lines += ["\n" + markup.line(", ".join(map(str, group)).capitalize())] if group else []
        lines += [_row_line(table, row, columns) for row in rows]
    return lines


def card(topic: str | None, campaign_tables: Tables, as_gm: bool, page: int = 1) -> PrivateCard:
    """Return the card for a rule system, a table or a ruling, or the index if there is no topic."""
    tables = _visible_tables(campaign_tables, as_gm)
    if topic is None:
        key = "Each rule says whether it is from the book, from a related work, or a house rule of Dirtside's own."
        lines = [f"`{name}` · {markup.line(book.title)}" for name, book in _BOOKS.items()]
        how = "To read one, use `/rules topic:` with its name. A topic can also be a table or a ruling, such as `fuel`."
        return paginate("Rules", [*lines, how, f"-# {key}"], 1, "")
    rulings = [_ruling_line(ruling) for name, ruling in _RULINGS.items() if fold_name(topic) in fold_name(name)]
    if name := match_name(topic, _BOOKS):
        book = _BOOKS[name]
        title = book.title
        lines = [markup.small(book.credit), *map(_ruling_line, book.rulings)]
        if book.tables:
            lines.append(markup.line(f"Tables: {join_words(f'`{table.name}`' for table in book.tables)}."))
    elif name := match_name(topic, tables):
        title = tables[name].title
        lines = [*_table_lines(tables[name], as_gm), *rulings]
    elif rulings:
        name = fold_name(topic)
        title = "Rulings"
        lines = rulings
    else:
        hint = did_you_mean(topic, topics(campaign_tables, as_gm))
        raise Refusal(
            f"There is no table or ruling called {quoted(topic)}.{hint} Use `/rules` alone to see the topics."
        )
    return paginate(title, lines, page, control_id(0, Verb.RULES, name))
