"""A GM's own dice tables: replacements for standard ones, and new encounter tables that the GM names.

If a later release ships a table with the same name as a GM's encounter table, the GM's table takes priority.
"""

import re
from functools import partial
from typing import Any

from bot.game import moves
from bot.game.moves import MoveResult
from bot.game.service import Game
from bot.game.session import Request, Session
from bot.importers import table_files
from bot.store.records import OwnRows
from rules.campaign import MAX_OWN_TABLES, Play, book, catalog
from rules.campaign.encounters import biology
from rules.campaign.setup import new_campaign
from rules.core import (
    Refusal,
    Table,
    Tables,
    bold,
    count_of,
    did_you_mean,
    fold_name,
    match_name,
    nearest,
    quoted,
    read_name,
)
from rules.systems.starflight.book import SPECIES, Species


def find_table(session: Session, typed: str) -> Table[Any]:
    """Return the table that the campaign uses under this name, or refuse."""
    encounters = session.tables.encounters
    other_tables = catalog.TABLES | session.tables.own
    for tables in (encounters, other_tables):
        if name := match_name(typed, tables):
            return tables[name]
    raise Refusal(
        f"No table is called {quoted(typed)}.{did_you_mean(typed, encounters | other_tables)} To add an encounter "
        "table, download one with `/gm table name:corridor`, edit it, and upload it under a new name."
    )


def _refuse_typo(name: str, existing_names: list[str]) -> None:
    """Refuse a name that looks like a misspelling. Adding a word, number or letter (`street 2`) is fine."""
    match = nearest(name, existing_names)
    words = fold_name(name).split()
    if match and len(words) <= len(fold_name(match).split()) and not re.search(r"\d|\b\w$", words[-1]):
        raise Refusal(
            f"No table is called {quoted(name)}. Did you mean {match}? For a new encounter table, pick a name that is "
            "less like it."
        )


async def replace_table(game: Game, request: Request, typed: str, content: bytes) -> MoveResult:
    """Read a GM's file, and use it as the table with this name. An unknown name makes a new encounter table."""
    state = await game.read(request, lambda session: session.state)
    own_encounters = state.secret.encounter_tables
    own_name = match_name(typed, own_encounters)
    standard_name = None if own_name else match_name(typed, catalog.TABLES)
    name = own_name or standard_name or read_name(typed)
    if not (own_name or standard_name):
        _refuse_typo(name, [*own_encounters, *catalog.TABLES])
    blank = catalog.blank_table(name) if standard_name else catalog.blank_encounter_table(name)
    parsed = await game.import_workers.run(partial(table_files.read, content, blank, state.public.settings.currency))
    rows = OwnRows(name, parsed.rows)

    def use_table(play: Play, digest: str) -> None:
        secret = play.secret
        (secret.tables if standard_name else secret.encounter_tables)[name] = digest
        if len(secret.tables) + len(secret.encounter_tables) > MAX_OWN_TABLES:
            raise Refusal(f"A campaign has at most {MAX_OWN_TABLES} tables of its own. Remove one with `reset:true`.")
        dice = f", rolled on {parsed.dice}" if parsed.dice else ""
        play.whisper(f"This campaign now uses your {bold(name)} table ({count_of(len(rows.rows), 'row')}{dice}).")
        for warning in parsed.warnings:
            play.whisper(warning)
        if not standard_name:
            play.whisper("Roll on it with `/encounter table:`.")
        elif name == book.WORDS.name:
            new_campaign.rename_vehicle(play, play.word("Vehicle"), Tables([book.WORDS.restored(parsed.rows)]))
        elif name == SPECIES.name:
            for row in parsed.rows:
                biology.apply_species_edit(play, Species.model_validate(row))
            play.whisper(
                "New worlds take their species from it. Existing worlds keep theirs, which you can change with "
                "`/world set lifeforms:`."
            )

    def store(session: Session) -> MoveResult:
        return moves.make_move(session, partial(use_table, digest=session.draft.add_table(rows)))

    return await game.change(request, store)


def reset_table(play: Play, typed: str) -> None:
    """Go back to the standard table with this name, or remove the GM's encounter table."""
    if name := match_name(typed, play.secret.encounter_tables):
        del play.secret.encounter_tables[name]
        play.whisper(f"Your {bold(name)} table has been removed.")
    elif name := match_name(typed, play.secret.tables):
        del play.secret.tables[name]
        if name == book.WORDS.name:
            new_campaign.rename_vehicle(play, play.word("Vehicle"), Tables())
        elif name == SPECIES.name:
            for species in SPECIES.rows:
                biology.apply_species_edit(play, species)
        play.whisper(f"This campaign uses the standard table for {bold(name)} again.")
    else:
        raise Refusal(f"This campaign has no table of its own called {quoted(typed)}, so there is nothing to reset.")
