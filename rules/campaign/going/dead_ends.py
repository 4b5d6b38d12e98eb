"""Notice when no button can get the crew any further, and open a choice for the GM until that changes.

There are two kinds of dead end. "marooned": the ship cannot go on, and no tow can help. "no_way": no button leads
toward the destination. A ship that a tow can help is only "stuck", which is no dead end, since the crew can call a tug.
"""

from dataclasses import replace

from rules.campaign import ChoiceType, GmButton, Play, PublicState, State, memos
from rules.campaign.going import destinations, routing, travel_options
from rules.campaign.going.ship_profile import Start
from rules.campaign.going.state import DeadEnd
from rules.campaign.going.travel_options import NoNextStep
from rules.campaign.ship import stuck, tows
from rules.campaign.ship.state import InJump, InOrbit
from rules.campaign.worlds.locations import destination_point, is_with_ship
from rules.core import Refusal
from rules.systems.traveller.book import Component


def _can_reach(play: Play, public: PublicState, start: Start | None, world_id: int) -> bool:
    goal = play.stars().by_id.get(world_id)
    if start and goal and routing.needs_jump(start, goal):
        try:
            routing.routes_between(public, play.tables.for_players(), play.stars(), start, goal)
        except Refusal:
            return False
    return True


def _needs_tow_to_yard(play: Play) -> bool:
    """Return whether the ship is "cut off": it can reach its destination only after a tow to a yard and a repair.

    With no destination, return whether damage to the star drive keeps the ship from reaching the nearest yard.
    """
    public = play.public
    destination = public.destination
    if isinstance(play.ship.berth, InJump):
        return False
    if destination is None:
        is_damaged = play.ship.spike_drive_now < play.ship.spike_drive
        tow = stuck.tow_to_nearest_yard(public, play.stars) if is_damaged and public.world else None
        return tow is not None and not _can_reach(play, public, routing.route_start(public, play.stars()), tow.world_id)
    if _can_reach(play, public, routing.route_start(public, play.stars()), destination.world_id):
        return False
    tow = stuck.tow_to_nearest_yard(public, play.stars)
    if tow is None or (yard := play.stars().by_id.get(tow.world_id)) is None:
        return False
    faults = dict(play.ship.faults)
    faults.pop(Component.JUMP, None)  # `JUMP` and `spike_drive` both mean the star drive
    repaired = replace(public, ship=replace(play.ship, faults=faults, berth=InOrbit()))
    would_change_anything = bool(tow.hexes) or faults != play.ship.faults
    return would_change_anything and _can_reach(play, repaired, Start(yard), destination.world_id)


def _wants_to_leave(public: PublicState) -> bool:
    """Return whether a marooned crew has nothing left to do here. Only then do salvagers come at the deadline."""
    has_landed_for_site = destination_point(public) and public.ship.at and not stuck.is_stuck(public)
    return is_with_ship(public) and not (public.is_waiting or has_landed_for_site)


def _why_no_way(play: Play) -> str:
    """Return why no button leads toward the destination, or an empty string if a button does."""
    public = play.public
    is_landed = bool(public.ship.at)
    is_tow_next = stuck.can_be_towed(public) and (is_with_ship(public) or not is_landed)
    if public.destination and not is_tow_next:
        try:
            travel_options.list_options(public, play.tables.for_players(), play.stars)
        except NoNextStep as reason:
            return str(reason)
    return ""


def _close_choice(play: Play, kind: str, announcement: str) -> None:
    choice = play.public.find_choice(DeadEnd)
    if choice and choice.subject.kind == kind:
        play.public.choices.remove(choice)
        if not play.notes:  # after a secret move, the players' last card would still say to wait for the GM
            play.report(announcement)


def _open_choice(play: Play, dead_end: DeadEnd, reason: str) -> None:
    choice = play.public.find_choice(DeadEnd)
    if choice and choice.subject.kind == dead_end.kind:
        play.revise(choice, dead_end)
        return
    play.ask(dead_end)
    play.report(reason)
    if choice:
        play.public.choices.remove(choice)


def update(play: Play) -> None:
    """Store where a tow would go, and open, change or close the GM's choice about a dead end."""
    stuck.update_tow(play, is_cut_off=not play.is_between_steps and _needs_tow_to_yard(play))
    if reason := stuck.why_marooned(play):
        _open_choice(play, DeadEnd("marooned", _wants_to_leave(play.public)), reason)
        return
    _close_choice(play, "marooned", "The ship is no longer stranded, so the crew need not wait for the GM.")
    if play.is_between_steps:  # a route is checked only once a move of several steps has finished
        return
    if reason := _why_no_way(play):
        _open_choice(play, DeadEnd("no_way"), reason)
    else:
        _close_choice(
            play, "no_way", f"The crew can now reach {play.public.destination}, and need not wait for the GM."
        )


def _gm_buttons(state: State, dead_end: DeadEnd) -> list[GmButton]:
    if dead_end.is_marooned:
        return [GmButton("salvage", "Send salvagers", tows.salvage)]
    return [GmButton("drop", "Cancel their destination", destinations.drop_destination)]


def _apply_default(play: Play, dead_end: DeadEnd) -> None:
    if dead_end.is_marooned:
        tows.salvage(play)
        return
    if job := play.public.leading_job:
        memos.add(play, f"The job {job.terms.title} cannot be finished, because the crew cannot reach {job.to}.")
    destinations.drop_destination(play)


DEAD_END = ChoiceType(DeadEnd, gm_buttons=_gm_buttons, apply_default=_apply_default)
