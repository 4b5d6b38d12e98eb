"""Which way imports may point."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from inspect import isfunction
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from bot.game.draft import Draft
from bot.game.session import Session
from rules.campaign import features
from rules.campaign.action import GmButton
from rules.campaign.state import SecretState
from rules.campaign.worlds.state import Dossier
from rules.core.notes import SecretNote
from rules.core.tables import Tables

ROOT = Path(__file__).parents[1]
SOURCES = sorted(path.relative_to(ROOT) for package in ("bot", "rules") for path in (ROOT / package).rglob("*.py"))
IMPURE = {"asyncio", "sqlite3", "time", "os", "socket", "threading", "logging"}
# What each part of the bot must not reach.
BARRED = {
    "store": ("discord", "bot.game", "bot.cards", "bot.discord_io", "bot.cogs"),
    "game": ("discord", "bot.cards", "bot.discord_io", "bot.cogs"),
    "importers": ("discord", "sqlalchemy", "bot.store", "bot.game", "bot.cards", "bot.discord_io"),
    "pictures": ("discord", "sqlalchemy", "bot.store", "bot.game", "bot.cards", "bot.discord_io"),
    "cards": ("bot.cogs", "bot.discord_io"),
    "discord_io": ("bot.cogs",),
    "cogs": ("sqlalchemy", "bot.store"),
}


@cache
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
        for top, second, third, *_ in (f"{name}..".split(".") for name in imports(path)):
            assert top in {"rules", "pydantic", "numpy", *sys.stdlib_module_names} - IMPURE, path
            if top == "rules" and path.parts[1] != "campaign":
                assert second != "campaign", path
                assert second != "systems" or path.parts[1:3] == ("systems", third), path
        assert not any(isinstance(node, ast.AsyncFunctionDef) for node in nodes(path))


@pytest.mark.parametrize("part", BARRED)
def test_the_bots_arrows_point_one_way(part):
    reached = [(path, name) for path in SOURCES if path.parts[:2] == ("bot", part) for name in imports(path)]
    assert reached and not [(path, name) for path, name in reached if name.startswith(BARRED[part])]


# Each may use the behaviour of those before it, and the state of any.
FEATURES = (
    *("memory", "worlds", "planets", "crew", "cargo", "party", "ice", "encounters", "scenes", "transit", "ship"),
    *("trade", "navigation", "jumps", "teleports", "forecasts", "going", "adventures", "offers", "setup", "turns"),
)
# The modules of a feature that `Play` holds, and that so lie below every feature, as each `state` does.
BELOW_FEATURES = ("scenes.definition", "scenes.script", "scenes.graph", "offers.library")
# The files that call the features, and so come after them all.
ABOVE_FEATURES = ("features", "after_move", "buttons", "deadlines", "invariants", "questions", "resolve", "undo")
CAMPAIGN = [path for path in SOURCES if path.is_relative_to("rules/campaign")]


def level(name):
    """Where a dotted name under `rules.campaign` stands in the order."""
    first, second, *_ = f"{name}.".split(".")
    if first in ABOVE_FEATURES:
        return len(FEATURES) + (first != "features")
    if first in FEATURES and second != "state" and f"{first}.{second}" not in BELOW_FEATURES:
        return FEATURES.index(first)
    return -1


def campaign_imports(path):
    return [name.removeprefix("rules.campaign.") for name in imports(path) if name.startswith("rules.campaign.")]


def test_every_feature_has_its_place_in_the_order():
    assert {path.parts[2] for path in CAMPAIGN if len(path.parts) > 3} == set(FEATURES)
    assert set(features.FEATURES) - {"memos"} <= set(FEATURES)
    assert ", ".join(FEATURES) in " ".join((ROOT / "docs/design.md").read_text(encoding="utf-8").split())


def test_a_feature_uses_only_those_before_it():
    for path in CAMPAIGN:
        own = level(".".join(path.with_suffix("").parts[2:]))
        assert [name for name in campaign_imports(path) if level(name) > own] == [], path


def test_no_modules_import_each_other():
    modules = {".".join(path.with_suffix("").parts): path for path in SOURCES if path.stem != "__init__"}
    graph = {
        module: {used for name in imports(path) for used in (name, name.rpartition(".")[0]) if used in modules}
        for module, path in modules.items()
    }
    assert set(TopologicalSorter(graph).static_order()) == set(modules)


def test_a_line_assigns_one_thing_and_asks_one_question():
    for path in SOURCES:
        for node in nodes(path):
            if isinstance(node, ast.Assign):
                assert not (isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple)), (
                    path,
                    node.lineno,
                )
            if isinstance(node, ast.IfExp):
                assert sum(isinstance(part, ast.IfExp) for part in ast.walk(node)) == 1, (path, node.lineno)


def test_only_one_module_sends():
    sending = {"send", "send_message", "send_modal", "edit_original_response"}
    senders = {
        path for path in SOURCES for node in nodes(path) if isinstance(node, ast.Attribute) and node.attr in sending
    }
    assert senders - {Path("bot/practice/table.py")} == {
        Path("bot/discord_io/send.py")
    }  # the practice table's GM is not the bot


def types_within(hint, found):
    """Every class that a value of this type holds or hands out."""
    if isinstance(hint, type) and hint.__module__.startswith(("bot.", "rules.")) and hint not in found:
        found.add(hint)
        methods = [each for name, each in vars(hint).items() if not name.startswith("_")]
        returned = [getattr(getattr(each, "fget", each), "__annotations__", {}).get("return") for each in methods]
        for inner in (*get_type_hints(hint).values(), *returned):
            types_within(inner, found)
    for inner in get_args(hint):
        types_within(inner, found)
    return found


@pytest.mark.parametrize(
    "path", [p for p in SOURCES if p.is_relative_to("bot/cards/public") or "pictures" in p.parts], ids=str
)
def test_nothing_that_draws_for_players_can_import_or_be_handed_a_secret(path):
    module = import_module(".".join(path.with_suffix("").parts))
    reached = set()
    for thing in vars(module).values():
        types_within(thing, reached)
        for hint in get_type_hints(thing).values() if isfunction(thing) else ():
            types_within(hint, reached)
    assert not reached & {SecretState, SecretNote, Dossier, Tables, GmButton, Session, Draft}
    barred = ("bot.cards.gm", "bot.cards.replies", "bot.game.service", "bot.store.log", "bot.store.atlas", "sqlalchemy")
    assert not [name for name in imports(path) if name.startswith(barred)]


def test_the_command_line_reads_its_arguments_without_loading_the_bot():
    probe = "import sys, bot.cli; print(sorted({'discord', 'sqlalchemy', 'rules'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True).strip() == "[]"
