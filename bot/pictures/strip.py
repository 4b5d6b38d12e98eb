"""The hour-by-hour strip under a trip's map. Height carries each figure, so colour is only a help."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.pictures.canvas import GOOD, GRID, INK, MARGIN, MUTED, ROUTE, SITE, WARNING, WIDTH, Canvas
from rules.campaign.transit.state import HourMark
from rules.systems.starflight.terms import Severity, Sky, Terrain
from rules.systems.starflight.vehicle import RESERVE

ROW = 112
_HEADER = 50
_LEFT = 150
_MOST_COLUMNS = 48
_SKIES = {
    Sky.ELECTRICAL_STORM: "Storm",
    Sky.THUNDERSTORM: "Thunder",
    Sky.WINDSTORM: "Wind",
    Sky.RAINING: "Rain",
    Sky.SNOWING: "Snow",
    Sky.HAILING: "Hail",
}
_TERRAINS = dict(
    zip(
        Terrain,
        ("Ex. easy", "V. easy", "Easy", "Moderate", "Difficult", "V. diff.", "Ex. diff.", "Imposs."),
        strict=True,
    )
)


@dataclass(frozen=True, slots=True)
class _Cell:
    share: float
    word: str
    colour: str


def _colour(*, is_bad: bool, is_severe: bool) -> str:
    if is_severe:
        return WARNING
    return SITE if is_bad else ROUTE


def _weather(hours: Sequence[HourMark]) -> _Cell:
    worst = max((mark.weather for mark in hours), key=lambda weather: weather.severity.rank)
    colour = _colour(is_bad=worst.severity.is_bad, is_severe=worst.severity is Severity.SEVERE)
    return _Cell((worst.severity.rank + 1) / len(Severity), _SKIES.get(worst.sky, worst.sky.label), colour)


def _terrain(hours: Sequence[HourMark]) -> _Cell:
    worst = max((mark.terrain for mark in hours), key=lambda terrain: terrain.rank)
    colour = _colour(is_bad=worst.rank > 3, is_severe=worst.rank > 5)
    return _Cell((worst.rank + 1) / len(Terrain), _TERRAINS[worst], colour)


def _fuel(hours: Sequence[HourMark]) -> _Cell:
    last = hours[-1]
    word = f"{last.fuel}%" if last.fuel or not last.reserve else f"res. {last.reserve}%"
    return _Cell((last.fuel + last.reserve) / (100 + RESERVE), word, GOOD if last.fuel > 20 else WARNING)


def height(trail: Sequence[HourMark], fuelled: bool) -> int:
    """The room that the strip needs."""
    return _HEADER + ROW * (2 + fuelled) + 10 if trail else 0


def draw(canvas: Canvas, top: int, trail: Sequence[HourMark], fuelled: bool) -> None:
    """Draw the strip of hours under a map."""
    size = math.ceil(len(trail) / _MOST_COLUMNS)
    columns = [trail[start : start + size] for start in range(0, len(trail), size)]
    width = min((WIDTH - MARGIN - _LEFT) / len(columns), 176)
    canvas.text((MARGIN, top + 24), "Hour", 30, MUTED)
    for place in range(0, len(columns), math.ceil(80 / width)):
        canvas.text((_LEFT + (place + 0.5) * width, top + 24), str(columns[place][0].hour), 30, MUTED, "mm")
    rows: dict[str, Callable[[Sequence[HourMark]], _Cell]] = {"Weather": _weather, "Terrain": _terrain}
    for number, (name, cell_of) in enumerate((rows | ({"Fuel": _fuel} if fuelled else {})).items()):
        floor = top + _HEADER + (number + 1) * ROW - 8
        canvas.text((MARGIN, floor - 30), name, 30, MUTED)
        canvas.draw.line((_LEFT, floor, _LEFT + width * len(columns), floor), GRID, 2)
        _row(canvas, [cell_of(hours) for hours in columns], width, floor)


def _row(canvas: Canvas, cells: list[_Cell], width: float, floor: int) -> None:
    """A bar for each column, and a word centred on each run of like hours that has room, the worst first."""
    gap = min(4, width / 8)
    runs = []
    start = 0
    for place, cell in enumerate(cells):
        left = _LEFT + place * width
        canvas.draw.rectangle((left + gap, floor - 4 - 40 * cell.share, left + width - gap, floor), cell.colour)
    for cell, run in groupby(cells):
        length = len(list(run))
        runs.append((cell, _LEFT + (start + length / 2) * width, length * width))
        start += length
    taken: list[tuple[float, float]] = []
    for cell, middle, span in sorted(runs, key=lambda run: (run[0].colour != WARNING, -run[2])):
        half = canvas.width_of(cell.word, 30) / 2 + 6
        if middle + half <= WIDTH and not any(middle - half < right and left < middle + half for left, right in taken):
            taken.append((middle - half, middle + half))
            canvas.text((middle, floor - 76), cell.word, 30, INK, "mm")
            if span < 2 * half:  # it is wider than its hours, so it points to them
                canvas.draw.line((middle, floor - 58, middle, floor - 6 - 40 * cell.share), MUTED, 2)
