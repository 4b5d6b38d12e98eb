"""People: sentients met on a transit, and the GM's encounter tables."""

import zlib

from rules.campaign.action import Button, ChoiceType, Emphasis, FormField
from rules.campaign.choice import Owner
from rules.campaign.encounters.state import Meeting
from rules.campaign.play import Play
from rules.campaign.state import State
from rules.core.refusal import Refusal
from rules.core.tables import Table, Tables
from rules.core.text import clean, listing, matching, quoted, strong
from rules.systems.traveller import book
from rules.systems.traveller.encounters import roll_encounter


def encounter_tables(tables: Tables) -> dict[str, Table[book.Group]]:
    return {book.CORRIDOR.name: tables[book.CORRIDOR]} | tables.encounters


def encounter(play: Play, typed_table: str = book.CORRIDOR.name) -> None:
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


def reveals(state: State) -> list[Button]:
    line = state.secret.encounter
    if line is None:
        return []
    # The key follows the line, so a button under an earlier roll cannot post a later one.
    token = zlib.crc32(line.encode())
    return [
        Button(f"reveal{token}", "Reveal", _reveal, Emphasis.MAIN),
        Button(f"edit{token}", "Edit the line first", _reveal, form=(FormField("What the party is told", line),)),
    ]


def meet(play: Play) -> None:
    play.report(f"Something is moving ahead, and it is not wildlife: {strong('vehicles or sentients')}.")
    play.whisper(
        "Build a group within 250 of the vehicle's strength index. On a Metal Age world or earlier they are on foot. "
        "Vehicle Technology sizes up vehicles, and Anthropology sizes up sentients."
    )
    play.ask(Meeting(), Owner.GM, "play out the meeting, unless the crew steers clear")


def _steer_clear(play: Play) -> None:
    play.report("The party steers clear of the strangers.")


def _part(play: Play) -> None:
    play.report("The meeting is over, and the party moves on.")


MEETING = ChoiceType[Meeting](
    lambda public, meeting: [Button("avoid", "Steer clear", _steer_clear)],
    lambda state, meeting: [Button("over", "The meeting is over", _part, Emphasis.MAIN)],
    anyone_answers=True,
)
