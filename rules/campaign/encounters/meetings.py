"""Encounters with people. Who they are is rolled in secret, and the GM chooses when to reveal it.

A meeting comes up during a trip and halts the party. Its people are in `secret.strangers`. An encounter that the GM
rolls at any other time is in `secret.encounter`. The standard table to roll on is Traveller's `CORRIDOR`.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Button, ChoiceType, Emphasis, FormField, GmButton, Play, PublicState, State, short_hash
from rules.campaign.adventures.state import OfferKind
from rules.campaign.cargo import manifest
from rules.campaign.crew.duty import skill_score, whose_skill
from rules.campaign.encounters import finds
from rules.campaign.encounters.state import Meeting
from rules.campaign.setup.state import Jobs
from rules.core import (
    PROSE_LENGTH,
    Refusal,
    Roll,
    Skill,
    Table,
    Tables,
    bold,
    count_of,
    join_words,
    match_name,
    prose,
    quoted,
    read_name,
)
from rules.core.quantities import MONEY, VOLUME
from rules.systems.starflight import book as starflight
from rules.systems.starflight import skills
from rules.systems.starflight.checks import check
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller.book import CORRIDOR, Group
from rules.systems.traveller.encounters import Strangers, roll_encounter

_SIZE_UP_DC = 75
_MAX_TECH_LEVEL_ON_FOOT = 3
_STRENGTH_MARGIN = 250  # the strangers' fighting strength is within this much of the party's vehicle's


def encounter_tables(tables: Tables) -> dict[str, Table[Group]]:
    """Return the encounter tables that the GM can roll on, by name."""
    return {CORRIDOR.name: tables[CORRIDOR]} | tables.encounters


def _tech_level(public: PublicState) -> int | None:
    return public.world.uwp.digit("tech level") if public.world else None


def _locals_are_on_foot(public: PublicState) -> bool:
    level = _tech_level(public)
    return level is not None and level <= _MAX_TECH_LEVEL_ON_FOOT


def _roll_strangers(play: Play) -> Strangers:
    return roll_encounter(play, play.tables[CORRIDOR], _tech_level(play.public))


def _preview(strangers: Strangers) -> str:
    return f"{bold('Reveal')} would tell the players: “{strangers}”"


def roll_on_table(play: Play, typed_table: str = CORRIDOR.name) -> None:
    """Roll an encounter in secret for the GM. During a meeting, the result replaces the strangers who were met."""
    tables = encounter_tables(play.tables)
    name = match_name(typed_table, tables)
    if name is None:
        raise Refusal(
            f"There is no encounter table called {quoted(typed_table)}. Pick {join_words(map(quoted, tables), 'or')}."
        )
    strangers = roll_encounter(play, tables[name], _tech_level(play.public))
    if play.public.find_choice(Meeting):
        play.secret.strangers = strangers
        play.secret.strangers_shown = False
    else:
        play.secret.encounter = strangers
    play.whisper(_preview(strangers))


def open_meeting(play: Play) -> None:
    who = "people on foot" if _locals_are_on_foot(play.public) else "vehicles"
    play.report(f"Something is moving ahead, and it is not wildlife: {bold(who)}.")
    play.secret.strangers = _roll_strangers(play)
    play.secret.strangers_shown = False
    play.ask(Meeting())


def mark_begun(play: Play) -> None:
    """Record that the GM has begun to play out any open meeting, after which the crew cannot avoid it."""
    if (choice := play.public.find_choice(Meeting)) and isinstance(choice.subject, Meeting):
        play.revise(choice, replace(choice.subject, begun=True))


def _unrevealed_strangers(state: State) -> Strangers | None:
    if state.public.find_choice(Meeting):
        return None if state.secret.strangers_shown else state.secret.strangers
    return state.secret.encounter


def _reveal(play: Play, edited_text: str | None = None) -> None:
    text = prose(edited_text or str(_unrevealed_strangers(play.state)))
    if not text:
        raise Refusal("Write the line that the party is to be told.")
    if play.public.find_choice(Meeting):
        play.secret.strangers_shown = True
    else:
        play.secret.encounter = None
    mark_begun(play)
    play.title("An encounter")
    play.tell(text)


def _dismiss(play: Play) -> None:
    play.secret.encounter = None
    play.whisper("That encounter is dismissed. The players were never told of it.")


def gm_buttons(state: State) -> Iterator[GmButton]:
    """Yield the buttons to reveal, edit, dismiss or reroll an encounter."""
    meeting = state.public.find_choice(Meeting)
    if strangers := _unrevealed_strangers(state):
        key = short_hash(str(strangers))  # A button from an earlier roll cannot reveal a later roll.
        yield GmButton(f"reveal{key}", "Reveal", _reveal, Emphasis.HIGHLIGHT)
        field = FormField("What the party is told", str(strangers), length=PROSE_LENGTH)
        yield GmButton(f"edit{key}", "Edit the line first", _reveal, form=(field,))
        if not meeting:
            yield GmButton(f"dismiss{key}", "Dismiss", _dismiss)
    if meeting:
        yield GmButton(f"who{state.public.beat}", "Roll who they are again", roll_on_table)


def agenda(state: State) -> Iterator[str]:
    """Yield lines that tell the GM who is waiting to be revealed, and how strong the rulebook makes them."""
    if strangers := _unrevealed_strangers(state):
        yield _preview(strangers)
    if state.public.find_choice(Meeting) and (vehicle := state.public.party.ride):
        low = max(0, vehicle.strength_index - _STRENGTH_MARGIN)
        high = vehicle.strength_index + _STRENGTH_MARGIN
        yield f"For a fair match with the {vehicle.name}, give them a strength index of {low:,} to {high:,}."


def _size_up_check(public: PublicState) -> tuple[Roll, Skill]:
    if _locals_are_on_foot(public):
        return starflight.ANTHROPOLOGY, skills.ANTHROPOLOGY
    return starflight.VEHICLE_TECHNOLOGY, skills.VEHICLE_TECHNOLOGY


def _size_up(play: Play, meeting: Meeting) -> None:
    """Roll to learn how many strangers there are and what they carry. A meeting allows one try."""
    choice = play.public.find_choice(Meeting)
    assert choice
    play.revise(choice, replace(meeting, sized_up=True))
    roll, skill = _size_up_check(play.public)
    strangers = play.secret.strangers = play.secret.strangers or _roll_strangers(play)
    score = skill_score(play, skill)
    if check(play, roll, skill.label, score, _SIZE_UP_DC).passed:
        play.report(f"{score.owner} counts {bold(count_of(strangers.number, 'stranger'))}, with {strangers.outfit}.")
    else:
        play.report(f"{score.owner} cannot make out how many strangers there are, or what they carry.")


def _hail(play: Play, meeting: Meeting) -> None:
    """Play the meeting as an adventure. If none fits, show the players who is there, and leave the rest to the GM."""
    choice = play.public.find_choice(Meeting)
    assert choice
    strangers = play.secret.strangers = play.secret.strangers or _roll_strangers(play)
    play.report(f"{play.name} hails the strangers.")
    if play.play_offer(OfferKind.MEETING):
        play.public.choices.remove(choice)
        play.secret.strangers = None
    else:
        play.revise(choice, replace(meeting, hailed=True))
        play.report(f"They look like {bold(strangers.appearance)}, and they keep their distance.")


def _end(play: Play, message: str) -> None:
    play.secret.strangers = None
    play.report(message)


def _end_with_debris(play: Play, name: str, cubic_metres: str, value: str) -> None:
    tenths = manifest.to_units(VOLUME.read(cubic_metres, "Its size", 0.1, 100_000), FindKind.MINERALS)
    price = MONEY.in_currency(play.settings.currency).read_whole(value, "Its value", 0, 10**9)
    lot = Lot(FindKind.MINERALS, read_name(name), tenths, value=price)
    _end(play, f"The meeting is over. Left on the ground is {bold(lot)}, {manifest.describe_worth(play, [lot])}.")
    finds.present(play, lot)


def _crew_buttons(public: PublicState, tables: Tables, meeting: Meeting) -> Iterator[Button]:
    if not (meeting.begun or meeting.hailed or public.settings.jobs is Jobs.OFF):
        yield Button("hail", "Hail them", partial(_hail, meeting=meeting), Emphasis.HIGHLIGHT, closes_choice=False)
    if not meeting.sized_up:
        terms = (whose_skill(public, tables, _size_up_check(public)[1]),)
        yield Button("size", "Size them up", partial(_size_up, meeting=meeting), closes_choice=False, terms=terms)
    if not meeting.begun:
        emphasis = Emphasis.HIGHLIGHT if meeting.hailed else Emphasis.PLAIN
        yield Button(
            "avoid", "Steer clear", partial(_end, message="The party steers clear of the strangers."), emphasis
        )


def _gm_ending_buttons(state: State, meeting: Meeting) -> Iterator[GmButton]:
    yield GmButton("over", "The meeting is over", partial(_end, message="The meeting is over, and the party moves on."))
    form = FormField("What it is", "Debris"), FormField("Cubic metres"), FormField("Value of each m³")
    yield GmButton("debris", "End it with debris…", _end_with_debris, form=form)


def _apply_default(play: Play, meeting: Meeting) -> None:
    play.secret.strangers = None


MEETING = ChoiceType(Meeting, _crew_buttons, _gm_ending_buttons, _apply_default, anyone_answers=True)
