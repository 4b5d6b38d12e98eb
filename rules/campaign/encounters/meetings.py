"""People: sentients met on a transit, and the GM's encounter tables."""

import zlib
from collections.abc import Iterator

from rules.campaign import Button, ChoiceType, Emphasis, FormField, GmButton, Play, State
from rules.campaign.encounters.state import Meeting
from rules.core import Refusal, Table, Tables, clean, listing, matching, quoted, strong
from rules.systems.traveller import book
from rules.systems.traveller.encounters import roll_encounter


def encounter_tables(tables: Tables) -> dict[str, Table[book.Group]]:
    """The d66 tables that the GM can roll on, by name."""
    return {book.CORRIDOR.name: tables[book.CORRIDOR]} | tables.encounters


def encounter(play: Play, typed_table: str = book.CORRIDOR.name) -> None:
    """Roll in secret who is met."""
    play.require_gm()
    tables = encounter_tables(play.tables)
    name = matching(typed_table, tables)
    if name is None:
        raise Refusal(f"There is no encounter table called {quoted(typed_table)}. Use {listing(tables, 'or')}.")
    tech_level = play.public.world.uwp.digit("tech level") if play.public.world else None
    play.secret.encounter = roll_encounter(play, tables[name], tech_level)
    play.whisper(f"Reveal would post: “{play.secret.encounter}”")


def _reveal(play: Play, line: str | None = None) -> None:
    told = clean(line or play.secret.encounter or "")
    if not told:
        raise Refusal("Write the line that the party is to be told.")
    play.secret.encounter = None
    play.title("An encounter")
    play.report(told)


def gm_buttons(state: State) -> Iterator[GmButton]:
    """Rolling who the strangers are, and telling the table of a rolled encounter."""
    if any(isinstance(choice.subject, Meeting) for choice in state.public.choices):
        yield GmButton(f"who{state.public.beat}", "Roll who they are", encounter)
    if line := state.secret.encounter:
        key = zlib.crc32(line.encode())  # so that a button under an earlier roll cannot post a later one
        yield GmButton(f"reveal{key}", "Reveal", _reveal, Emphasis.MAIN)
        yield GmButton(f"edit{key}", "Edit the line first", _reveal, form=(FormField("What the party is told", line),))


def meet(play: Play) -> None:
    """Put a meeting with sentients to the GM."""
    play.report(f"Something is moving ahead, and it is not wildlife: {strong('vehicles or sentients')}.")
    play.whisper(
        "Build a group within 250 of the vehicle's strength index. On a Metal Age world or earlier they are on foot. "
        "Vehicle Technology sizes up vehicles, and Anthropology sizes up sentients."
    )
    play.ask(Meeting())


def _steer_clear(play: Play) -> None:
    play.report("The party steers clear of the strangers.")


def _part(play: Play) -> None:
    play.report("The meeting is over, and the party moves on.")


MEETING = ChoiceType(
    Meeting,
    lambda public, meeting: [Button("avoid", "Steer clear", _steer_clear)],
    lambda state, meeting: [GmButton("over", "The meeting is over", _part, Emphasis.MAIN)],
    anyone_answers=True,
)
