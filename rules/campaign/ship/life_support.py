"""A failure of life support, which holds up play. Each member gets one try at a patch, and then the GM decides."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, ChoiceType, Emphasis, GmButton, Owner, Play, PublicState, State, book
from rules.campaign.book import Figure
from rules.campaign.crew.duty import crew_aboard
from rules.campaign.crew.state import Member
from rules.campaign.party import time_passing
from rules.campaign.ship import repairs
from rules.campaign.ship.state import LifeSupportFailure
from rules.campaign.worlds.locations import is_with_ship
from rules.core import HOUR, Scale, Tables, bold, chance_on_2d6, percent, terms
from rules.systems.spike.drill import Mishap

_FAULT = Mishap.LIFE_SUPPORT_DOWN


def update_emergency(play: Play) -> None:
    """Open the crew's choice when life support fails, and close the choice once life support is repaired."""
    choice = play.public.find_choice(LifeSupportFailure)
    is_down = _FAULT in play.ship.faults
    if choice and not is_down:
        play.public.choices.remove(choice)
    elif is_down and not choice and _FAULT not in play.before.public.ship.faults:
        play.ask(LifeSupportFailure())


def _members_yet_to_try(public: PublicState, failure: LifeSupportFailure) -> list[Member]:
    able = [member for member in public.crew.members if member.is_available]
    at_the_ship = able if is_with_ship(public) else crew_aboard(public)
    return (at_the_ship or able or [public.crew.nobody])[failure.tries :]


def _roll_patch(play: Play, member: Member) -> bool:
    """Spend the time for one member's try at a patch, and return whether it works."""
    throw = play.roll(book.PATCH)
    target = play.house_figure(Figure.LIFE_SUPPORT_TARGET)
    wound_modifier = book.penalty(play.tables, member.health, Scale.TWO_DICE)
    play.working(
        throw,
        f"Patch {target}+",
        f"{terms([('wounds', wound_modifier)])} = {throw.total + wound_modifier}",
        needed=target - wound_modifier,
    )
    time_passing.advance(play, play.house_figure(Figure.LIFE_SUPPORT_HOURS) * HOUR)
    if throw.total + wound_modifier < target:
        play.report(f"{member} tries to patch the life support, and fails.")
        return False
    play.ship.set_fault(_FAULT, 0)
    play.report(f"{member}'s patch holds, and {bold('life support is running again')}.")
    return True


def _try_patches(play: Play, failure: LifeSupportFailure, limit: int | None = None) -> None:
    """Have up to `limit` members try a patch in turn, until one succeeds. Once everyone has failed, ask the GM."""
    members = _members_yet_to_try(play.public, failure)
    trying = members[:limit]
    if any(_roll_patch(play, member) for member in trying):
        return
    failure = LifeSupportFailure(failure.tries + len(trying))
    if len(trying) < len(members):
        play.ask(failure)
    else:
        play.report("Nobody has managed to patch the life support, so the GM will decide what happens.")
        play.ask(failure, Owner.GM)


def _crew_buttons(public: PublicState, tables: Tables, failure: LifeSupportFailure) -> Iterator[Button]:
    if members := _members_yet_to_try(public, failure):
        member = members[0]
        wound_modifier = book.penalty(tables, member.health, Scale.TWO_DICE)
        target = book.house_figure(tables, Figure.LIFE_SUPPORT_TARGET) - wound_modifier
        terms = f"{member.name} tries", percent(chance_on_2d6(target))
        move = partial(_try_patches, failure=failure, limit=1)
        yield Button("patch", "Patch it", move, Emphasis.HIGHLIGHT, terms=terms)


def _leave_unrepaired(play: Play) -> None:
    play.report("The GM will play out the life support failure. Life support stays down until it is repaired.")


def _gm_buttons(state: State, failure: LifeSupportFailure) -> Iterator[GmButton]:
    yield GmButton(
        "mended", "Life support is repaired", partial(repairs.repair_for_free, fault=_FAULT), Emphasis.HIGHLIGHT
    )
    yield GmButton("noted", "I will play it out", _leave_unrepaired)


def _repair_with_spares(play: Play, failure: LifeSupportFailure) -> None:
    repairs.repair_on_credit(play, _FAULT, repairs.bill_for_all_hits(play, _FAULT))


LIFE_SUPPORT = ChoiceType(
    LifeSupportFailure,
    _crew_buttons,
    _gm_buttons,
    _try_patches,
    anyone_answers=True,
    apply_gm_default=_repair_with_spares,
)
