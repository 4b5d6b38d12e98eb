"""Every move that a card can offer now. A press is honoured only if its key is still among them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules.campaign.action import Button, ChoiceType, Emphasis
from rules.campaign.choice import Blocks, Owner
from rules.campaign.crew.state import Member
from rules.campaign.encounters import fights, finds, meetings
from rules.campaign.encounters.state import Fight, Find, Meeting
from rules.campaign.ice import hazards
from rules.campaign.ice.state import Peril
from rules.campaign.jumps import drills, starfalls
from rules.campaign.jumps.state import Mishaps, Misjump
from rules.campaign.navigation import forks
from rules.campaign.navigation.state import Fork
from rules.campaign.play import Actor, NotNow, Play
from rules.campaign.ship import hits, repairs
from rules.campaign.ship.state import Bump, Critical, LifeSupport
from rules.campaign.state import Choice, Public, State
from rules.campaign.steps import next_steps
from rules.campaign.teleports import teleporting
from rules.campaign.teleports.state import Disaster
from rules.core.refusal import Refusal

CHOICE_TYPES: dict[type, ChoiceType[Any]] = {
    Find: finds.FIND,
    Fight: fights.FIGHT,
    Meeting: meetings.MEETING,
    Bump: hits.BUMP,
    Critical: hits.CRITICAL,
    LifeSupport: repairs.LIFE_SUPPORT,
    Mishaps: drills.MISHAPS,
    Misjump: starfalls.MISJUMP,
    Disaster: teleporting.DISASTER,
    Fork: forks.FORK,
    Peril: hazards.PERIL,
}
AWAY = "Whoever would choose is away, so the default applies."


def station_holder(public: Public, choice: Choice) -> Member | None:
    """The player character whose choice this is. An NPC's choice is the whole crew's."""
    member = {Owner.PILOT: public.crew.pilot, Owner.NAVIGATOR: public.crew.driller}.get(choice.owner)
    return member if member and member.player else None


def _answer(play: Play, *answers: str, choice: Choice, offer: Button) -> None:
    play.require_crew()
    if not play.actor.is_gm and not CHOICE_TYPES[type(choice.subject)].anyone_answers:
        holder = station_holder(play.public, choice)
        if choice.owner is Owner.GM or (holder and holder.player != play.actor.id):
            raise Refusal(f"That choice is {holder.name if holder else 'the GM'}'s. A GM can answer for anyone.")
    play.public.choices.remove(choice)
    offer.move(play, *answers)


def _bound(choice: Choice, offers: list[Button]) -> list[Button]:
    return [
        replace(each, key=f"{choice.id}.{each.key}", move=partial(_answer, choice=choice, offer=each))
        for each in offers
    ]


def lapse(play: Play, choice: Choice, reason: str) -> None:
    """Apply a choice's default."""
    default = CHOICE_TYPES[type(choice.subject)].lapse
    assert default, "only a choice with a default can lapse"
    play.public.choices.remove(choice)
    if reason not in (note.text for note in play.notes):
        play.report(reason)
    default(play, choice.subject)


def for_table(public: Public) -> list[list[Button]]:
    """Rows of offers: one for each open choice, then the next steps."""
    rows = [
        _bound(choice, CHOICE_TYPES[type(choice.subject)].answers(public, choice.subject)) for choice in public.choices
    ]
    if public.trip:  # a choice about the ship need not crowd every hour's card
        for row, choice in zip(rows, public.choices, strict=True):
            row[:] = [
                replace(offer, emphasis=Emphasis.SPARE) if choice.blocks is Blocks.SHIP else offer for offer in row
            ]
    steps = [*next_steps(public), *repairs.repairs(public)] if public.world else []
    return [*rows, [replace(step, key=f"{public.beat}.{step.key}") for step in steps]]


def for_gm(state: State) -> list[list[Button]]:
    """Rows of offers for the GM's screen, whose labels may hold secrets."""
    open_choices = state.public.choices
    rows = [
        _bound(choice, CHOICE_TYPES[type(choice.subject)].rulings(state, choice.subject)) for choice in open_choices
    ]
    if any(isinstance(choice.subject, Meeting) for choice in open_choices):
        rows.append([Button(f"who{state.public.beat}", "Roll who they are", meetings.encounter)])
    rows += [starfalls.unsettled_starfall(state), meetings.reveals(state), fights.amendments(state)]
    return [row for row in rows if row]


def pressed(state: State, actor: Actor, key: str) -> Button:
    for row in (*for_table(state.public), *(for_gm(state) if actor.is_gm else ())):
        for offer in row:
            if offer.key == key:
                return offer
    raise NotNow("That button is out of date: it has been used, or play has moved on. Nothing was changed.")


def press(play: Play, key: str, answers: Sequence[str] = ()) -> None:
    offer = pressed(play.state, play.actor, key)
    wanted = offer.picks if offer.options else len(offer.form)
    picked = set(answers) & {option.value for option in offer.options}
    if len(answers) != wanted or (offer.options and len(picked) != wanted):
        raise NotNow(f"That needs exactly {wanted} of its own answers. Try it again.")
    offer.move(play, *answers)
