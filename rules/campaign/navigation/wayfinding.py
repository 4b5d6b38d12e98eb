"""Navigate checks that do not move the party: choosing a branch at a fork, and fixing a position by the stars.

At a fork, only the GM learns whether the navigator chose well. To take 10 or 20 is to use that number without rolling.
"""

import re
from functools import partial

from rules.campaign import Button, ChoiceType, GmButton, Play, State
from rules.campaign.checks import NO_CHOICE_OPEN
from rules.campaign.navigation import courses
from rules.campaign.navigation.state import MAX_BRANCHES, Fork
from rules.campaign.party import time_passing
from rules.campaign.ship.state import InJump
from rules.campaign.worlds.locations import all_named_places, current_weather, describe_point, describe_ship_location
from rules.core import NotNow, Refusal, bold, fold_name, join_words, match_name, quoted, split_list
from rules.systems.navigate import book, course
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.terms import Sky


def navigate_fork(play: Play, goal: str, typed_branches: str, true_branch: str | None, take_ten: bool) -> None:
    """Have the navigator pick a branch. Without `true_branch`, first ask the GM which branch is right."""
    for choice in play.public.choices:
        if isinstance(choice.subject, Fork) and true_branch and play.actor.is_gm:  # the GM is answering an open fork
            play.public.choices.remove(choice)
            _pick_branch(play, choice.subject, _read_branch(true_branch, choice.subject))
            return
    play.advance_story(NO_CHOICE_OPEN)
    place = read_place(goal, all_named_places(play.public))
    branches = split_list(re.sub(r"\s+or\s+", ",", typed_branches))
    if not 2 <= len({fold_name(branch) for branch in branches}) == len(branches) <= MAX_BRANCHES:
        raise Refusal(f"List 2 to {MAX_BRANCHES} different branches, like `branches:left, right`.")
    subject = Fork(place, tuple(branches), take_ten)
    if true_branch is None:
        play.title("A fork in the way")
        play.report(
            f"The way to {describe_point(play.public, place)} divides at {play.here}: {join_words(branches, 'or')}."
        )
        play.ask(subject)
        return
    play.require_gm()
    _pick_branch(play, subject, _read_branch(true_branch, subject))


def _read_branch(typed: str, fork: Fork) -> str:
    if branch := match_name(typed, fork.branches):
        return branch
    raise Refusal(f"{quoted(typed)} is not one of the branches: {join_words(fork.branches, 'or')}.")


def _pick_branch(play: Play, fork: Fork, true_branch: str) -> None:
    navigator = courses.navigator_scores(play.public, play.tables)
    margin = navigator.margin(play, book.FORK, "Fork", course.FORK_DC, 10 if fork.take_ten else None)  # below 0 fails
    picked = course.branch_picked(list(fork.branches), true_branch, margin)
    play.title("At the fork")
    if margin >= 0 and play.secret.wrong_turn:
        play.report("The navigator realises that the party took a wrong turn at the last fork.")
    play.secret.wrong_turn = margin < 0
    play.report(f"To reach {describe_point(play.public, fork.goal)}, the navigator picks {bold(picked)}.")
    play.whisper(
        "That is the true branch."
        if margin >= 0
        else f"The navigator is wrong: the true branch is {bold(true_branch)}."
    )


def _gm_buttons(state: State, fork: Fork) -> list[GmButton]:
    return [
        GmButton(str(number), f"True branch: {branch}", partial(_pick_branch, fork=fork, true_branch=branch))
        for number, branch in enumerate(fork.branches)
    ]


def _withdraw(play: Play) -> None:
    play.report("The party no longer needs the navigator to pick a branch at the fork.")


FORK = ChoiceType(
    Fork, lambda public, tables, fork: [Button("drop", "Never mind", _withdraw)], _gm_buttons, anyone_answers=True
)


def fix_position(play: Play, take: int | None = None) -> None:
    """Try to work out the party's position from the stars. It takes a minute, or two when taking 20."""
    play.require_advance()
    world = play.world
    at = play.party.at
    weather = current_weather(play.public)
    if isinstance(play.ship.berth, InJump):
        raise NotNow("No stars can be seen during a jump. End the jump first, with `/jump arrive`.")
    if at and weather and weather.sky is not Sky.CLEAR:
        sky = weather.headline.lower()
        raise Refusal(f"The weather ({sky}) hides the stars. Use `/wait`, and try again once the sky is clear.")
    time_passing.advance(play, 2 if take == 20 else 1)
    navigator = courses.navigator_scores(play.public, play.tables)
    if navigator.margin(play, book.NAVIGATE, "Fixing a position", course.FIX_DC, take) < 0:
        play.report(
            "The navigator cannot work out the party's position from the stars. "
            "Try again, or use `take_twenty:true` to spend longer on it."
        )
    else:
        position = f"at {at} on {world.name}" if at else describe_ship_location(play.public)
        play.report(f"The navigator works out from the stars that the party is {bold(position)}.")
