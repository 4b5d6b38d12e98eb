"""Reads the options under an offer's title that say when it can be drawn, and works out when that is."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from rules.campaign.adventures import parsing
from rules.campaign.adventures.parsing import ErrorCollector, ParsedSection
from rules.campaign.adventures.state import TextOutline, Timing
from rules.campaign.memory.state import Memory
from rules.campaign.scenes.definition import Conditions, Facts, lasting_key
from rules.campaign.scenes.references import OtherAdventures
from rules.core import HOUR, split_list

OPTIONS = ("after", "unless", "delay", "once")
CHANCES = 3  # how many times a sequel goes ahead of the other offers


def _timing(header: ParsedSection, keys_in: Callable[[str], Iterable[str]]) -> Timing:
    after, unless = (tuple(keys_in(name)) if name in header.values else () for name in ("after", "unless"))
    delay = round(header.values["delay"] * HOUR) if "delay" in header.values else None
    return Timing(Conditions(after, unless), delay, header.values.get("once", bool(after) or delay is not None))


def read(header: ParsedSection, others: OtherAdventures, errors: ErrorCollector, warnings: ErrorCollector) -> Timing:
    def keys_in(name: str) -> list[str]:
        line = header.lines[name]
        with errors.at(line):
            return [others.key(item, partial(warnings.add, line)) for item in others.split(header.values[name])]
        return []

    return _timing(header, keys_in)


@cache
def of_library_text(outline: Callable[[str], TextOutline], text: str) -> Timing:
    """Read only a text's first paragraph, since a board has no time to parse the whole library."""
    header = parsing.parse(outline(text.partition("\n\n")[0]), "", ErrorCollector()).title
    return _timing(header, lambda name: (lasting_key(*item.split(": ")) for item in split_list(header.values[name])))


def goes_ahead(title: str, timing: Timing, memory: Memory) -> bool:
    """Return whether an offer is a sequel that is not yet over, and has not had all its chances."""
    key = lasting_key(title)
    return timing.is_sequel and key not in memory.played and memory.times_offered.get(key, 0) < CHANCES


def due_at(timing: Timing, memory: Memory) -> int | None:
    """Return the game clock from which an offer can be drawn, or None while its conditions do not hold."""
    played = memory.played
    if not timing.conditions.hold(Facts(played.keys(), played.keys())):
        return None
    return max((played[key] for key in timing.conditions.after), default=0) + (timing.delay or 0)
