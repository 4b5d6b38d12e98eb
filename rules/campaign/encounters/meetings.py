"""People: sentients met on a transit, and the GM's encounter tables."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Button, ChoiceType, Emphasis, FormField, GmButton, Play, Public, State, token
from rules.campaign.cargo import manifest
from rules.campaign.crew.duty import score_of, who_rolls
from rules.campaign.encounters import finds
from rules.campaign.encounters.state import Meeting
from rules.core import (
    PROSE_LENGTH,
    Refusal,
    Table,
    Tables,
    listing,
    matching,
    name_of,
    prose,
    quoted,
    strong,
)
from rules.core.quantities import MONEY, VOLUME
from rules.systems.starflight import book as starflight
from rules.systems.starflight import skills
from rules.systems.starflight.checks import check
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller import book
from rules.systems.traveller.encounters import Strangers, roll_encounter

_SIZING_UP_DC = 75
_LAST_TECH_LEVEL_ON_FOOT = 3
_STRENGTH_BAND = 250


def encounter_tables(tables: Tables) -> dict[str, Table[book.Group]]:
    """The tables that the GM can roll on, by name."""
    return {book.CORRIDOR.name: tables[book.CORRIDOR]} | tables.encounters


def _tech_level(public: Public) -> int | None:
    return public.world.uwp.digit("tech level") if public.world else None


def _are_on_foot(public: Public) -> bool:
    level = _tech_level(public)
    return level is not None and level <= _LAST_TECH_LEVEL_ON_FOOT


def encounter(play: Play, typed_table: str = book.CORRIDOR.name) -> None:
    """Roll in secret who is met. During a meeting, they are its strangers."""
    tables = encounter_tables(play.tables)
    name = matching(typed_table, tables)
    if name is None:
        raise Refusal(f"There is no encounter table called {quoted(typed_table)}. Use {listing(tables, 'or')}.")
    met = roll_encounter(play, tables[name], _tech_level(play.public))
    if play.public.open_choice(Meeting):
        play.secret.strangers = met
        play.secret.strangers_shown = False
    else:
        play.secret.encounter = met
    play.whisper(f"Reveal would post: “{met}”")


def meet(play: Play) -> None:
    """Open a meeting, with its group ready for the GM."""
    who = "people on foot" if _are_on_foot(play.public) else "vehicles"
    play.report(f"Something is moving ahead, and it is not wildlife: {strong(who)}.")
    play.secret.strangers = roll_encounter(play, play.tables[book.CORRIDOR], _tech_level(play.public))
    play.secret.strangers_shown = False
    play.ask(Meeting())


def begin(play: Play) -> None:
    """Note that the GM has spoken, after which the crew cannot walk away from an open meeting."""
    if (choice := play.public.open_choice(Meeting)) and isinstance(choice.subject, Meeting):
        play.revise(choice, replace(choice.subject, begun=True))


def _revealable(state: State) -> Strangers | None:
    if state.public.open_choice(Meeting):
        return None if state.secret.strangers_shown else state.secret.strangers
    return state.secret.encounter


def _reveal(play: Play, line: str | None = None) -> None:
    told = prose(line or str(_revealable(play.state)))
    if not told:
        raise Refusal("Write the line that the party is to be told.")
    if play.public.open_choice(Meeting):
        play.secret.strangers_shown = True
    else:
        play.secret.encounter = None
    begin(play)
    play.title("An encounter")
    play.tell(told)


def _dismiss(play: Play) -> None:
    play.secret.encounter = None
    play.whisper("That encounter is dismissed, and players never heard of it.")


def gm_buttons(state: State) -> Iterator[GmButton]:
    """Offer to tell the table of a rolled encounter, or to roll the strangers afresh."""
    meeting = state.public.open_choice(Meeting)
    if met := _revealable(state):
        key = token(str(met))  # so that a button under an earlier roll cannot post a later one
        yield GmButton(f"reveal{key}", "Reveal", _reveal, Emphasis.MAIN)
        line = FormField("What the party is told", str(met), length=PROSE_LENGTH)
        yield GmButton(f"edit{key}", "Edit the line first", _reveal, form=(line,))
        if not meeting:
            yield GmButton(f"dismiss{key}", "Dismiss", _dismiss)
    if meeting:
        yield GmButton(f"who{state.public.beat}", "Roll who they are again", encounter)


def agenda(state: State) -> Iterator[str]:
    """Who is waiting to be revealed, and how strong the book would have them."""
    if met := _revealable(state):
        yield f"Reveal would post: “{met}”"
    if state.public.open_choice(Meeting) and (ride := state.public.party.ride):
        low = max(0, ride.strength_index - _STRENGTH_BAND)
        high = ride.strength_index + _STRENGTH_BAND
        yield f"The book gives them a strength index of {low:,} to {high:,}."


def _size_up(play: Play, meeting: Meeting) -> None:
    choice = play.public.open_choice(Meeting)
    on_foot = _are_on_foot(play.public)
    assert choice
    play.revise(choice, replace(meeting, sized_up=True))
    roll, skill = (
        (starflight.ANTHROPOLOGY, skills.ANTHROPOLOGY)
        if on_foot
        else (starflight.VEHICLE_TECHNOLOGY, skills.VEHICLE_TECHNOLOGY)
    )
    met = play.secret.strangers = play.secret.strangers or roll_encounter(
        play, play.tables[book.CORRIDOR], _tech_level(play.public)
    )
    if check(play, roll, skill.label, score_of(play, skill), _SIZING_UP_DC).passed:
        play.report(f"{who_rolls(play.public, skill)} counts {strong(f'{met.number} of them')}, with {met.outfit}.")
    else:
        play.report("They are too far off, and nobody can make out how many they are.")


def _end(play: Play, words: str) -> None:
    play.secret.strangers = None
    play.report(words)


def _leave_debris(play: Play, name: str, cubic_metres: str, value: str) -> None:
    tenths = manifest.units_in(VOLUME.read(cubic_metres, "Its size", 0.1, 100_000), FindKind.MINERALS)
    price = MONEY.in_currency(play.settings.currency).read_whole(value, "Its value", 0, 10**9)
    lot = Lot(FindKind.MINERALS, name_of(name), tenths, value=price)
    _end(play, f"The meeting is over. It leaves {strong(lot)}, {manifest.worth(play, [lot])}.")
    finds.offer(play, lot)


def _answers(public: Public, tables: Tables, meeting: Meeting) -> Iterator[Button]:
    if not meeting.sized_up:
        yield Button("size", "Size them up", partial(_size_up, meeting=meeting), settles=False)
    if not meeting.begun:
        yield Button("avoid", "Steer clear", partial(_end, words="The party steers clear of the strangers."))


def _rulings(state: State, meeting: Meeting) -> Iterator[GmButton]:
    yield GmButton("over", "The meeting is over", partial(_end, words="The meeting is over, and the party moves on."))
    form = FormField("What it is", "Debris"), FormField("Cubic metres"), FormField("Value of each m³")
    yield GmButton("debris", "End it with debris…", _leave_debris, form=form)


def _pass_by(play: Play, meeting: Meeting) -> None:
    _end(play, "The strangers pass by at a distance, and the party goes on.")


MEETING = ChoiceType(Meeting, _answers, _rulings, _pass_by, anyone_answers=True)
