"""A scene's options, declared once for the command, the form, the sheet, an adventure's text and the manual."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass

from rules.campaign.crew.state import MOST_CREW
from rules.campaign.scenes.state import (
    LONGEST_REACH_KM,
    MOST_CREATURES,
    SHORTEST_REACH_KM,
    USUAL_REACH_KM,
    JobStep,
    Then,
    When,
)
from rules.core import Option, Refusal, Word, did_you_mean, fold, matching, option, options_of, quoted, squash
from rules.core.quantities import DISTANCE, HOURS, MONEY, PERCENT, VOLUME
from rules.systems.starflight.vehicle import MOST_HIT_POINTS

_YES = ("yes", "y", "true", "x", "1", "on")
_NO = ("no", "n", "false", "0", "off")
_OPTION_LINE = re.compile(r"([^\W\d][\w -]{0,30}?) ?[:：] ?(.*)")
_NEARLY = 0.8
SYNONYMS = {"within": "within_km", "place": "at", "creature": "creatures", "wounds": "wound", "reveals": "reveal"}


@dataclass(frozen=True, slots=True)
class InCommand:
    """The options that `/scene add` has room for. Those left out stay as they were."""

    at: str | None = option(None, "Fire when the party's path comes near this site or these coordinates.")
    within_km: float | None = option(
        None,
        f"How near, such as 2 or 500 m. Default: {USUAL_REACH_KM:g}.",
        SHORTEST_REACH_KM,
        LONGEST_REACH_KM,
        DISTANCE,
    )
    when: When | None = option(
        None, "Fire on the next transit hour, on reaching orbit, on landing, in a jump, or when a job is late."
    )
    day: str | None = option(None, "Fire as this game day begins: its number, or a date such as 004-1105.")
    world: str | None = option(None, "The world of its place, orbit or landing. Default: the one that the ship is at.")
    then: Then | None = option(None, "Stop ends the trip there, and wait also holds the party for you. Default: go on.")
    loot: str | None = option(None, "Something for the party to take, or none.")
    size: float | None = option(None, "The loot's, in m³. Default: 0.1, which walkers can carry.", 0.1, 100_000, VOLUME)
    value: int | None = option(None, "What the loot is worth, such as 40k.", 0, 10**9, MONEY)
    creatures: str | None = option(None, "A species that the party meets, or none. Dangerous ones attack.")
    count: int | None = option(None, "How many of them. Default: rolled.", 1, MOST_CREATURES)


@dataclass(frozen=True, slots=True)
class Typed(InCommand):
    """All of a scene's options."""

    after: str | None = option(None, "Wait until all of these scenes have fired.")
    unless: str | None = option(None, "Never fire once any of these scenes has.")
    carrying: str | None = option(None, "Wait until the party has these goods with it, or is at the ship that has.")
    delay: float | None = option(
        None, "Fire this long after its `after` is met, such as 3 h or 2 d.", 0, 100_000, HOURS
    )
    pay: int | None = option(None, "Into the purse, or out of it if negative, even into debt.", -(10**9), 10**9, MONEY)
    give: str | None = option(None, "Goods that cannot be sold. They take no room unless there is a `size`.")
    take: str | None = option(None, "Goods that leave the hold.")
    reveal: str | None = option(None, "Hidden sites or worlds that players learn of.")
    to: str | None = option(None, "The job's destination, which becomes the crew's unless another job's comes first.")
    goal: str | None = option(None, "The job's line in `/status`.")
    hours: float | None = option(None, "Time that passes.", 0, 100_000, HOURS)
    wound: int | None = option(None, "Wounds among the party.", 0, MOST_CREW)
    damage: int | None = option(None, "Hit points that the vehicle loses.", 0, MOST_HIT_POINTS)
    fuel: int | None = option(None, "Percent of a tank that the vehicle loses.", 0, 100, PERCENT)
    job: JobStep | None = option(None, "Open the adventure's job, or end it.")
    next: str | None = option(None, "A scene to play straight after this one, in place of choices.")
    vote: bool | None = option(None, "Whether its choice is the whole crew's.")


OPTIONS = options_of(Typed)
IN_COMMAND = options_of(InCommand)


def read_value(declared: Option, typed: str, currency: str) -> object:
    """What a line or a cell gives for an option."""
    if declared.kind is str:
        return typed
    typed = typed.removesuffix(".")  # which a phone adds for a second space
    if declared.kind is bool:
        if fold(typed) not in _YES + _NO:
            raise Refusal(f"`{declared.name}` must be yes or no, and not {quoted(typed)}.")
        return fold(typed) in _YES
    if not issubclass(declared.kind, Word):
        return declared.read(typed, currency)
    try:
        return declared.kind.read(typed)
    except Refusal as refusal:
        raise Refusal(f"In `{declared.name}`: {refusal}") from None


def _name_among(typed: str, names: Collection[str]) -> str | None:
    return matching(typed, names) or matching(SYNONYMS.get(squash(typed), ""), names)


def is_option(line: str, names: Collection[str]) -> bool:
    """Whether a line gives one of these options, or so nearly that it must have been meant to."""
    found = _OPTION_LINE.fullmatch(line.strip())
    if found is None:
        return False
    long_enough = [squash(name) for name in names if len(name) > 2]  # or "Tom:" would be taken for "to:"
    return bool(_name_among(found[1], names) or difflib.get_close_matches(squash(found[1]), long_enough, 1, _NEARLY))


def names_one(line: str, names: Collection[str]) -> str | None:
    """The option that a line gives, if it is one of these exactly."""
    found = _OPTION_LINE.fullmatch(line.strip())
    return _name_among(found[1], names) if found else None


def has_the_form_of_one(line: str) -> bool:
    """Whether a line is a word or two, a colon and something that is not a sentence."""
    found = _OPTION_LINE.fullmatch(line.strip())
    return bool(found and found[2] and found[1].count(" ") < 2 and not re.search("[.!?…\"“”'’*_]$", found[2]))


def split_line(line: str, declared: Collection[str]) -> tuple[str, str]:
    """The option that a `name: value` line gives, and its value as typed."""
    found = _OPTION_LINE.fullmatch(line.strip())
    if found is None:
        raise Refusal(f"{quoted(line)} is not an option. Leave a blank line between the options and the text.")
    name = _name_among(found[1], declared)
    if name is None:
        hint = did_you_mean(found[1], declared) or " If it is prose, begin it with a quotation mark."
        raise Refusal(f"There is no option {quoted(found[1])} here.{hint}")
    if not (value := found[2].strip().strip('"“”„')):
        raise Refusal(f"`{name}` has no value.")
    return name, value
