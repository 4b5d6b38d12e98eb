"""Which way imports may point."""

import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SYSTEMS = {"starflight", "traveller", "navigate", "spike", "iceworld"}
SOURCES = sorted(path.relative_to(ROOT) for package in ("bot", "rules") for path in (ROOT / package).rglob("*.py"))
IMPURE = {"asyncio", "sqlite3", "time", "os", "socket", "threading", "logging"}
# What each part of the bot must not reach.
BARRED = {
    "store": ("discord", "bot.game", "bot.ui", "bot.cogs"),
    "game": ("discord", "bot.ui", "bot.cogs"),
    "importers": ("discord", "sqlalchemy", "bot.store", "bot.game", "bot.ui"),
    "pictures": ("discord", "sqlalchemy", "bot.store", "bot.game", "bot.ui"),
    "cards": ("bot.cogs",),
    "cogs": ("sqlalchemy", "bot.store"),
}


def nodes(path):
    return list(ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_rules_are_pure_and_no_system_knows_another():
    for path in (path for path in SOURCES if path.parts[0] == "rules"):
        for top, second, *_ in (f"{name}.".split(".") for name in imports(path)):
            assert top in {"rules", "pydantic", *sys.stdlib_module_names} - IMPURE, path
            if top == "rules" and path.parts[1] != "campaign":
                assert second != "campaign", path
        assert not any(isinstance(node, ast.AsyncFunctionDef) for node in nodes(path))


@pytest.mark.parametrize("part", BARRED)
def test_the_bots_arrows_point_one_way(part):
    reached = [(path, name) for path in SOURCES if path.parts[:2] == ("bot", part) for name in imports(path)]
    assert reached and not [(path, name) for path, name in reached if name.startswith(BARRED[part])]


def test_only_one_module_sends():
    sending = {"send", "send_message", "send_modal", "edit_original_response"}
    senders = {
        path for path in SOURCES for node in nodes(path) if isinstance(node, ast.Attribute) and node.attr in sending
    }
    assert senders - {Path("bot/practice.py")} == {
        Path("bot/discord_io/send.py")
    }  # the practice table's GM is not the bot


@pytest.mark.parametrize("path", ["bot/cards/public/move_card.py", "bot/pictures/space.py"])
def test_public_cards_never_name_a_secret_type(path):
    assert not {name.rpartition(".")[2] for name in imports(path)} & {
        "State",
        "Secret",
        "SecretNote",
        "Dossier",
        "World",
        "Kept",
        "Sitting",
        "Played",
    }
