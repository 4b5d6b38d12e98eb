"""The parts of the manual that come from the code. `python -m tests.support.manual` writes them afresh."""

import asyncio
import re
from pathlib import Path

from discord import app_commands

from bot.client import Dirtside
from bot.game.service import Game
from bot.store.database import Database
from rules.campaign import catalog

DOCS = Path(__file__).parents[2] / "docs"
MARK = "<!-- The rest of this page is written by `python -m tests.support.manual`. -->"


async def commands():
    bot = Dirtside(Game(Database("never-opened.db")))
    await bot.add_commands()
    return [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


def _values(option):
    if option.choices:
        return ", ".join(choice.name for choice in option.choices)
    if option.type.name in ("integer", "number"):
        return " to ".join(f"{bound:,}".removesuffix(".0") for bound in (option.min_value, option.max_value))
    return {"string": "text", "boolean": "true, false", "attachment": "file"}.get(option.type.name, option.type.name)


def _reference(command):
    rows = [
        f"| `{option.display_name}`{' (required)' * option.required} | {_values(option)} | {option.description} |"
        for option in command.parameters
    ]
    table = ["", "| Option | Values | Meaning |", "|---|---|---|", *rows] if rows else []
    return "\n".join([f"## /{command.qualified_name}", "", command.description, *table])


def _rulings(book):
    rulings = [f"| {ruling.topic} | {ruling.origin} | {ruling.text} |" for ruling in book.rulings]
    tables = [f"| `{table.name}` | {table.title} | {table.origin} | {table.source} |" for table in book.tables]
    sections = ["\n".join(["## Rulings", "", "| Topic | Origin | Ruling |", "|---|---|---|", *rulings])]
    if tables:
        sections.append(
            "\n".join(["## Tables", "", "| Name | Table | Origin | Source |", "|---|---|---|---|", *tables])
        )
    return [*sections, f"## Credit\n\n{book.credit}"]


async def pages():
    """Each such page as it should read."""
    endings = {DOCS / "commands.md": map(_reference, await commands())}
    endings |= {DOCS / "rules" / f"{book.name}.md": _rulings(book) for book in catalog.BOOKS}
    return {
        path: "\n\n".join([path.read_text(encoding="utf-8").partition(MARK)[0].rstrip(), MARK, *sections]) + "\n"
        for path, sections in endings.items()
    }


def example(language):
    """The manual's example of a file format."""
    return re.search(
        rf"<!-- {language} -->\n```\w*\n(.*?)```", (DOCS / "files.md").read_text(encoding="utf-8"), re.DOTALL
    )[1]


if __name__ == "__main__":
    for path, text in asyncio.run(pages()).items():
        path.write_text(text, encoding="utf-8")
