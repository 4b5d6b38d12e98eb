"""The parts of the manual that come from the code. `python -m tests.support.manual` writes them afresh."""

import asyncio
import re
from pathlib import Path

from discord import app_commands

from bot.client import Dirtside
from bot.cogs.base import QuantityTransformer
from bot.game.service import Game
from bot.store.database import Database
from rules.campaign import catalog
from rules.campaign.adventures.parsing import ADVENTURE_OPTIONS, FILTERS, SITE_OPTIONS, WORLD_OPTIONS
from rules.campaign.scenes.syntax import OPTIONS
from rules.core import Term

DOCS = Path(__file__).parents[2] / "docs"
MARK = "<!-- The rest of this page is written by `python -m tests.support.manual`. -->"

# The rulings that have a page of their own.
APART = {
    "stakes.md": (
        *("Games", "The purse", "Markets", "Paying and patching", "Tows", "Hits that matter", "Life support"),
        *("The ship's fuel", "Quick fights", "Wounds", "Hardship", "The away team"),
    ),
    "frontier.md": ("A rolled subsector", "Ports from words", "Boards", "Signals", "Offers", "Demand", "Outfitting"),
    "ground.md": ("Rings", "Speed in a ring", "Surveys", "Ruins and meetings", "Discoveries"),
}


async def commands():
    bot = Dirtside(Game(Database("never-opened.db")))
    await bot.add_commands()
    return [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


def _figure(option):
    kind = option.quantity.name.split(" ", 1)[1]
    return f"{kind}, {option.low:,} to {option.high:,}{option.quantity.unit}".replace(".0 ", " ")


def _values(command, option):
    reader = command._params[option.name]._annotation
    if isinstance(reader, QuantityTransformer):
        return _figure(reader.option)
    if option.choices:
        return ", ".join(choice.name for choice in option.choices)
    if option.type.name in ("integer", "number"):
        return " to ".join(f"{bound:,}".removesuffix(".0") for bound in (option.min_value, option.max_value))
    return {"string": "text", "boolean": "true, false", "attachment": "file"}.get(option.type.name, option.type.name)


def _reference(command):
    rows = [
        f"| `{each.display_name}`{' (required)' * each.required} | {_values(command, each)} | {each.description} |"
        for each in command.parameters
    ]
    table = ["", "| Option | Values | Meaning |", "|---|---|---|", *rows] if rows else []
    return "\n".join([f"## /{command.qualified_name}", "", command.description, *table])


def _written_values(option):
    if issubclass(option.kind, Term):
        return ", ".join(word.label for word in option.kind).lower()
    if option.kind is int and not option.quantity:
        return f"{option.low:,} to {option.high:,}"
    return {str: "text", bool: "yes, no"}.get(option.kind) or _figure(option)


def _options(title, declared):
    rows = [f"| `{name}` | {_written_values(option)} | {option.meaning} |" for name, option in declared.items()]
    return "\n".join([f"## {title}", "", "| Option | Values | Meaning |", "|---|---|---|", *rows])


def _adventure_options():
    yield _options("Of a scene", OPTIONS)
    for title, declared in (
        ("Of the adventure", ADVENTURE_OPTIONS),
        ("Of a site", SITE_OPTIONS),
        ("Of a world", WORLD_OPTIONS),
    ):
        yield _options(title, {name: option for name, option in declared.items() if name not in FILTERS})
    yield _options("Filters, of a world or an offer", FILTERS)


def _rulings(rulings):
    rows = [f"| {ruling.topic} | {ruling.origin} | {ruling.text} |" for ruling in rulings]
    return "\n".join(["## Rulings", "", "| Topic | Origin | Ruling |", "|---|---|---|", *rows])


def _book(book):
    tables = [f"| `{table.name}` | {table.title} | {table.origin} | {table.source} |" for table in book.tables]
    apart = {topic for topics in APART.values() for topic in topics}
    sections = [_rulings(ruling for ruling in book.rulings if ruling.topic not in apart)]
    if tables:
        sections.append(
            "\n".join(["## Tables", "", "| Name | Table | Origin | Source |", "|---|---|---|---|", *tables])
        )
    return [*sections, f"## Credit\n\n{book.credit}"]


async def pages():
    """Each such page as it should read."""
    endings = {DOCS / "commands.md": map(_reference, await commands())}
    endings |= {DOCS / "rules" / f"{book.name}.md": _book(book) for book in catalog.BOOKS}
    endings[DOCS / "adventures.md"] = _adventure_options()
    rulings = {ruling.topic: ruling for book in catalog.BOOKS for ruling in book.rulings}
    endings |= {DOCS / "rules" / page: [_rulings(rulings[topic] for topic in APART[page])] for page in APART}
    return {
        path: "\n\n".join([path.read_text(encoding="utf-8").partition(MARK)[0].rstrip(), MARK, *sections]) + "\n"
        for path, sections in endings.items()
    }


def example(name, page="files.md"):
    """The example that a page of the manual marks with this name."""
    return re.search(rf"<!-- {name} -->\n```\w*\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[1]


if __name__ == "__main__":
    for path, text in asyncio.run(pages()).items():
        path.write_text(text, encoding="utf-8")
