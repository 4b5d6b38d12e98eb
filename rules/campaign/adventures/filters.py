"""Parses ranges such as `1-4`, and the filters that say which worlds suit an adventure.

A UWP is Traveller's world profile: a class of starport from A (the best), and then a hexadecimal digit for each of
several figures. A hex is one parsec of the star map.
"""

import math
import re
from collections.abc import Callable
from operator import attrgetter

from rules.campaign.worlds.state import Chart
from rules.core import Refusal, fold_name, match_name, plain_dashes, quoted, split_list
from rules.core.quantities import DISTANCE, NUMBER, PERCENT
from rules.systems.starflight.terms import Surface
from rules.systems.traveller.book import REACTIONS

WorldFilter = Callable[[Chart], bool]
FURTHEST_HEXES = 20
_FURTHEST_KM = 10_000
_PORTS = "ABCDEX"  # the classes of starport, best first. X means none.
_SPACEPORTS = "FGHY"  # the classes of lesser port, best first
_SURFACES = {"ice": Surface.FROZEN, "icy": Surface.FROZEN, "water": Surface.LIQUID, "rocky": Surface.ROCK}
_MOODS = {row.reaction: (row.low, row.high) for row in REACTIONS.rows}
_MOODS |= {"hostile": (2, 5), "neutral": (6, 9), "friendly": (10, 12), "any": (2, 12)}  # wider than the rows
_BETWEEN_ENDS = re.compile(r"(?<=\S) ?(?:-+|\.\.+|…| to ) ?(?=\S)")
_BETWEEN_ITEMS = re.compile(r"[,;]? (?:or|and) |[,;/|]", re.IGNORECASE)


def _parse_range(text: str, read: Callable[[str], float], open_end: float) -> tuple[float, float]:
    """Parse a single value, `low-high`, or `low+`, which runs from `low` to `open_end`."""
    stripped = plain_dashes(text).strip()
    ends = (
        [read(stripped[:-1]), open_end]
        if stripped.endswith("+")
        else list(map(read, _BETWEEN_ENDS.split(stripped, maxsplit=1)))
    )
    return min(ends), max(ends)


def _parse_ranges(text: str, read: Callable[[str], float], open_end: float) -> list[tuple[float, float]]:
    return [_parse_range(item, read, open_end) for item in _BETWEEN_ITEMS.split(text)]


def parse_hexes(text: str) -> list[tuple[float, float]]:
    """Parse a list of distances in hexes, each a value or a range."""
    bare = re.sub(r"(?i) ?(hex(es)?|parsecs?)\b", "", text)
    return _parse_ranges(bare, lambda end: NUMBER.read_whole(end, "`hexes`", 0, FURTHEST_HEXES), FURTHEST_HEXES)


def parse_km(text: str) -> tuple[float, float]:
    """Parse a range of distances into km. A unit after the second figure applies to the first too."""
    unit = re.sub(r".*[0-9]", "", text).removesuffix("+")

    def read(end: str) -> float:
        return DISTANCE.read(end + unit if end[-1:].isdigit() else end, "`km`", 0.1, _FURTHEST_KM)

    return _parse_range(text, read, _FURTHEST_KM)


def _parse_digit(text: str) -> float:
    if not re.fullmatch(r"[0-9A-Fa-f]|1[0-5]", text.strip()):
        raise Refusal(f"{quoted(text)} is not a digit of a UWP. Give 0 to 9 or A to F, or a range like `4-9`.")
    return int(text, 16 if len(text.strip()) == 1 else 10)


def _parse_port(text: str) -> float:
    letter = re.sub(r"(?i)^class", "", text.strip()).strip().upper()
    if len(letter) != 1 or letter not in _PORTS + _SPACEPORTS:
        raise Refusal(f"{quoted(text)} is not a class of starport. Give A to E or X, or a range like `A-C`.")
    return (_PORTS + _SPACEPORTS).index(letter)


def _range_filter(
    text: str, read: Callable[[str], float], open_end: float, figure: Callable[[Chart], float | None]
) -> WorldFilter:
    ranges = _parse_ranges(text, read, open_end)
    return lambda chart: (value := figure(chart)) is not None and any(low <= value <= high for low, high in ranges)


def parse_reactions(text: str) -> set[int]:
    """Parse a list of moods, words from the table of reactions, or ranges, into the 2D throws that they cover."""
    throws = set[int]()
    for item in list(filter(str.strip, _BETWEEN_ITEMS.split(text))) or [text]:
        if word := match_name(item, _MOODS):
            low, high = _MOODS[word]
        elif re.search("[0-9]", item):
            low, high = map(int, _parse_range(item, lambda end: NUMBER.read_whole(end, "`reaction`", 2, 12), 12))
        else:
            raise Refusal(f"{quoted(item)} is not a reaction. Give hostile, neutral, friendly, or a range like `2-5`.")
        throws.update(range(low, high + 1))
    return throws


def parse_filter(name: str, text: str) -> WorldFilter:
    """Parse one of a world's filters, such as `port: A-C`, into a test of a chart."""
    if name == "surface":
        items = split_list(_BETWEEN_ITEMS.sub(",", text))
        wanted = {_SURFACES.get(fold_name(item)) or Surface.read(item) for item in items}
        return lambda chart: chart.survey.surface in wanted
    if name == "port":  # `C+` is C or better, so its open end is A, at index 0
        return _range_filter(text, _parse_port, 0, lambda chart: (_PORTS + _SPACEPORTS).find(chart.uwp.starport))
    if name in ("bio", "minerals"):  # the chance of a find in an hour, as a percentage
        return _range_filter(
            text, lambda end: PERCENT.read(end, f"`{name}`", 0, 100), 100, attrgetter(f"survey.{name}")
        )
    digit = "tech level" if name == "tech" else name
    return _range_filter(text, _parse_digit, math.inf, lambda chart: chart.uwp.digit(digit))
