"""Naming markers. Each label is tied to its marker by a line, and covers nothing else that must be read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from bot.pictures import geometry
from bot.pictures.canvas import PANEL, XY, Box, Canvas
from bot.pictures.geometry import Array

Counts = NDArray[np.int64]

_LARGE = 34
_SMALL = 28  # the least that a phone can show
_FEW = 12  # more labels than this would not all fit in large type
_WIDEST = 420
_PADDING = 6
_SPACING = 3  # between a label and anything else
_CROWD = 70  # markers this near each other share their ways out
_HEMMING = 40  # a line may cross what lies this near, if there is no other way out
_PILED = 20  # markers this near each other look like one
_ASTRIDE = 5  # what lies this near a marker's middle is under any line from it
# Lengths of line beyond a marker's edge. The long ones are tried only where the short ones do badly.
_REACHES = ((12, 30), (50, 75, 100, 130), (165, 205, 250, 300))
_ANGLES = np.radians(np.arange(0, 360, 15))
_WAYS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_OUTWARD = _WAYS / np.abs(_WAYS).max(axis=1, keepdims=True)  # from the side of a box to its middle
# What each fault is worth, in pixels of line.
_BY_ANOTHER_MARKER = 25
_OVER_THE_ROUTE = 40
_IN_THE_WAY = 60
_ACROSS_A_LINE = 120
_OVER_A_MARKER = 400
_BARRED = 100_000
_MOST_MENDED = 5  # with more labels than this left out, the map is simply full


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    at: XY
    radius: float  # of its marker
    colour: str
    always: bool = False  # with no room, it covers something rather than be left out


@dataclass(frozen=True, slots=True)
class Placed:
    label: Label
    text: str  # which may be cut short
    size: int
    box: Box
    line: Box  # from the marker to the box
    is_hemmed_in: bool  # its line has to cross another marker, or a name on the grid


def place(plot: Canvas, labels: Sequence[Label], route: Sequence[XY] = ()) -> list[Placed]:
    """Find room for each label in turn, clear of what the canvas has taken. Those with none are left out."""
    best = _Layout(plot, labels, route, _IN_THE_WAY).filled(is_large=len(labels) <= _FEW)
    named = [each.label for each in best]
    missed = [label for label in labels if label not in named]
    if not 0 < len(missed) <= _MOST_MENDED:
        return best
    # They may only have been walled in: let them choose first, with everything smaller and further out.
    order = sorted(labels, key=lambda label: (not label.always, label not in missed))
    again = _Layout(plot, order, route, 4 * _IN_THE_WAY).filled(is_large=False)
    return max(best, again, key=len)


def draw_under(plot: Canvas, placed: Sequence[Placed]) -> None:
    """Draw the lines that go under the markers."""
    _lines(plot, [each for each in placed if not each.is_hemmed_in])


def draw_over(plot: Canvas, placed: Sequence[Placed]) -> None:
    """Draw the labels, and the lines that cross other markers. Each of those ends in a dot on its own marker."""
    pinned = [each for each in placed if each.is_hemmed_in]
    _lines(plot, pinned)
    for each in pinned:
        plot.draw.circle(each.line[:2], 8, PANEL)
    for each in placed:
        left, top, _, bottom = each.box
        plot.draw.rectangle(each.box, PANEL)
        plot.text((left + _PADDING, (top + bottom) / 2), each.text, each.size, each.label.colour)


def _lines(plot: Canvas, placed: Sequence[Placed]) -> None:
    for each in placed:
        plot.draw.line(each.line, PANEL, 10)
        plot.draw.circle(each.line[2:], 4, PANEL)  # or a line that meets a corner would barely touch it
    for each in placed:
        plot.draw.line(each.line, each.label.colour, 4)


class _Layout:
    """The room on a map as it fills. Boxes and points are rows of arrays, so that many spots are judged at once."""

    def __init__(self, plot: Canvas, labels: Sequence[Label], route: Sequence[XY], in_the_way: float) -> None:
        self.plot = plot
        self.in_the_way = in_the_way
        self.placed: list[Placed] = []
        self.fixed = np.array(plot.taken, float).reshape(-1, 4)
        self.boxes = np.empty((0, 4))
        self.lines = np.empty((0, 4))
        self.markers = np.array([label.at for label in labels], float)
        self.waiting = list(labels)
        self.route = np.array(route, float).reshape(-1, 2)

    def filled(self, *, is_large: bool) -> list[Placed]:
        """Place the labels in their order."""
        while self.waiting:
            label = self.waiting.pop(0)
            large = self._best(label, _LARGE) if is_large or label.always else None
            if found := large or self._best(label, _SMALL) or self._stacked(label):
                self.placed.append(found)
                self.boxes = np.vstack([self.boxes, found.box])
                self.lines = np.vstack([self.lines, found.line])
        return self.placed

    def _best(self, label: Label, size: int) -> Placed | None:
        """The best spot for a label with a line of its own."""
        text = _shortened(self.plot, label.text, size)
        half = _half_size(self.plot, text, size)
        least = math.inf if label.always else _BARRED
        best = None
        for reaches in _REACHES:
            if least < label.radius + reaches[0]:
                break
            boxes = self._spots(label, half, reaches)
            clashes = self._clashes(label, boxes)
            is_open = (clashes == 0) | label.always
            if not is_open.any():
                continue
            boxes = boxes[is_open]
            lines = geometry.lines_to(label.at, boxes)
            crossed = self._cost_of_crossing(label, lines)
            costs = self._costs(label, boxes, lines) + crossed + _BARRED * clashes[is_open]
            spot = costs.argmin()
            if costs[spot] < least:
                least = costs[spot]
                best = Placed(label, text, size, tuple(boxes[spot]), tuple(lines[spot]), bool(crossed[spot]))
        return best

    def _stacked(self, label: Label) -> Placed | None:
        """A spot in a list with the label of a marker that lies on top of this one, sharing its line."""
        text = _shortened(self.plot, label.text, _SMALL)
        width, height = np.round(2 * _half_size(self.plot, text, _SMALL))
        for mate in self.placed:
            if mate.label.colour != label.colour or math.dist(mate.line[:2], label.at) > _PILED:
                continue
            left, top, right, bottom = mate.box
            corners = [(x, y) for y in (bottom, top - height) for x in (left, right - width)]
            boxes = np.array([(x, y, x + width, y + height) for x, y in corners])
            is_open = (boxes[:, :2] >= 0).all(axis=1) & (boxes[:, 2:] <= self.plot.image.size).all(axis=1)
            is_open &= ~geometry.overlaps(boxes, np.vstack([self.fixed, self.boxes])).any(axis=1)
            is_open &= ~geometry.pierces(self.lines[(self.lines != mate.line).any(axis=1)], boxes).any(axis=0)
            if is_open.any():
                return replace(mate, label=label, text=text, size=_SMALL, box=tuple(boxes[is_open][0]))
        return None

    def _spots(self, label: Label, half: Array, reaches: Sequence[int]) -> Array:
        """Boxes all round a marker, slid into the picture."""
        distances = label.radius + np.array(reaches)[:, None, None]
        middles = (label.at + _WAYS * distances + _OUTWARD * half).reshape(-1, 2)
        middles = middles.clip(half + _SPACING, self.plot.image.size - half - _SPACING)
        return np.hstack([middles - half, middles + half]).round()  # so that a line meets its box with no gap

    def _clashes(self, label: Label, boxes: Array) -> Counts:
        """How many things each box would cover, and how many labels its line would run through."""
        spaced = geometry.grown(boxes, _SPACING)
        clashes: Counts = geometry.overlaps(spaced, np.vstack([self.fixed, self.boxes])).sum(axis=1)
        clear = clashes == 0
        if self.placed and clear.any():
            clashes[clear] += geometry.pierces(self.lines, spaced[clear]).sum(axis=0)
            lines = geometry.lines_to(label.at, boxes[clear])
            clashes[clear] += geometry.pierces(lines, geometry.grown(self.boxes, 2)).sum(axis=1)
        return clashes

    def _cost_of_crossing(self, label: Label, lines: Array) -> Array:
        """What each line costs for crossing other markers, any of which it might be taken to come from."""
        gaps = geometry.gaps(self.fixed, np.array([label.at]))[:, 0]
        prices = np.where(gaps > _HEMMING, _BARRED, _OVER_A_MARKER) * (gaps > _ASTRIDE)
        costs: Array = geometry.pierces(lines, geometry.grown(self.fixed, 2)) @ prices.astype(float)
        return costs

    def _costs(self, label: Label, boxes: Array, lines: Array) -> Array:
        """How long each spot's line is, with its lesser faults added."""
        across, down = (lines[:, 2:] - label.at).T
        length = np.hypot(across, down)
        askew = np.abs((boxes[:, :2] + boxes[:, 2:]) / 2 - label.at).min(axis=1)
        # Level with its marker and square on to it is where a name is looked for.
        costs: Array = length + 0.15 * np.abs(down) + 0.2 * askew + self.in_the_way * self._hindrance(label, boxes)
        others = self.markers[(self.markers != label.at).any(axis=1)]
        costs += _BY_ANOTHER_MARKER * (geometry.gaps(boxes, others) < length[:, None] + 10).any(axis=1)
        if len(self.route):
            costs += _OVER_THE_ROUTE * (geometry.gaps(boxes, self.route) < 6).any(axis=1)
        if self.placed:
            costs += _ACROSS_A_LINE * geometry.crossings(lines, self.lines).sum(axis=1)
        return costs

    def _hindrance(self, label: Label, boxes: Array) -> Array:
        """How much of the way out each box would close to the markers round it that have no label yet.

        This is what makes the labels of a crowd stand off and fan out, where the first few would wall in the rest.
        """
        near = [other.at for other in self.waiting if math.dist(other.at, label.at) < _CROWD]
        if len(near) < 2:
            return np.zeros(len(boxes))
        x, y = np.array(near).T
        left, top, right, bottom = boxes.T[..., None]
        toward = np.arctan2((top + bottom) / 2 - y, (left + right) / 2 - x)
        corners = np.array([np.arctan2(level - y, side - x) for side in (left, right) for level in (top, bottom)])
        turns = (corners - toward + np.pi) % (2 * np.pi) - np.pi
        radians: Array = np.ptp(turns, axis=0).sum(axis=1)
        return radians


def _half_size(plot: Canvas, text: str, size: int) -> Array:
    return np.array([plot.width_of(text, size) / 2 + _PADDING, size * 0.6])


def _shortened(plot: Canvas, text: str, size: int) -> str:
    """The text, cut short in its name and not in a closing note such as "(hidden)"."""
    name, bracket, note = plot.key.legible(text).rpartition(" (")
    if name and len(note) <= 10:
        return plot.fitted(name, size, _WIDEST - plot.width_of(bracket + note, size)) + bracket + note
    return plot.fitted(text, size, _WIDEST)
