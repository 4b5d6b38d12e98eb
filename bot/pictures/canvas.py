"""Drawing for a phone: large type, on a dark panel of its own that reads in either of Discord's themes."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageColor, ImageDraw, ImageFont

from bot.pictures import typeface
from bot.pictures.typeface import Key

WIDTH = 900  # three times a card's width on a phone, so that scaling down smooths every line
MARGIN = 30
PANEL = "#161b26"
GRID = "#333c4f"
MUTED = "#a3aec2"
INK = "#f2f5fa"
ROUTE = "#6cb6ff"
SITE = "#ffd166"
WARNING = "#ff8573"
GOOD = "#7ddc9a"

_INKS = (PANEL, GRID, MUTED, INK, ROUTE, SITE, WARNING, GOOD)
# The grid's shades, which a palette fitted to the ground would tint. Pillow matches multiples of 4 exactly.
GREYS = range(8, 256, 24)
_LARGEST_FILE = 300_000
_FITTED_COLOURS = (92, 48, 16, 4)  # the first suits our own ground, and a GM's busiest picture needs fewer

Rgb = tuple[int, int, int]
XY = tuple[float, float]
Box = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    caption: str
    alt: str
    key: str  # to the numbers that stand for names


class Canvas:
    def __init__(self, height: int, key: Key | None = None) -> None:
        self.key = key or Key()  # shared by the canvases of one picture
        self.image = Image.new("RGB", (WIDTH, height), PANEL)
        self.draw = ImageDraw.Draw(self.image)
        self.taken: list[Box] = []
        self._fonts: dict[int, ImageFont.FreeTypeFont] = {}  # each canvas has its own, as they are not thread-safe
        self._widths: dict[tuple[str, int], float] = {}

    def font(self, size: int) -> ImageFont.FreeTypeFont:
        if size not in self._fonts:
            self._fonts[size] = typeface.font(size)
        return self._fonts[size]

    def width_of(self, text: str, size: int) -> float:
        """The text's width without kerning, which is near enough, and lets each letter be measured only once."""
        for letter in text:
            if (letter, size) not in self._widths:
                self._widths[letter, size] = self.font(size).getlength(letter)
        return sum(self._widths[letter, size] for letter in text)

    def fitted(self, text: str, size: int, width: float) -> str:
        """A user's text as it can be drawn, cut short if it is wider than this."""
        text = self.key.legible(text)
        if self.width_of(text, size) <= width:
            return text
        while len(text) > 1 and self.width_of(text + "…", size) > width:
            text = text[:-1].rstrip()
        return text + "…"

    def text(self, at: XY, text: str, size: int = 32, colour: str = INK, anchor: str = "lm") -> None:
        self.key.note_drawn(text)
        self.draw.text(at, text, colour, self.font(size), anchor)

    def outlined(self, at: XY, text: str, size: int, colour: str = INK, anchor: str = "lm") -> None:
        """Text that reads on any ground."""
        self.draw.text(at, text, colour, self.font(size), anchor, stroke_width=3, stroke_fill=PANEL)

    def notice(self, at: XY, text: str, size: int, anchor: str = "lm") -> None:
        """Outlined text that labels must keep off."""
        self.outlined(at, text, size, INK, anchor)
        width = self.width_of(text, size)
        left = at[0] - width * {"l": 0, "m": 0.5, "r": 1}[anchor[0]]
        self.taken.append((left, at[1] - size * 0.4, left + width, at[1] + size * 0.4))

    def shape(self, at: XY, radius: float, sides: int, colour: str, turn: float = 0) -> None:
        self.draw.regular_polygon((at, radius), sides, turn, fill=colour, outline=PANEL, width=2)

    def claim(self, at: XY, radius: float) -> None:
        """Keep labels off a marker."""
        self.taken.append((at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius))

    def hexagon(self, at: XY, across_flats: float, fill: str | None, outline: str, width: int = 2) -> None:
        points = corners(at, across_flats)
        if fill:
            self.draw.polygon(points, fill)
        # A polygon's own thick outline costs a mask as large as the picture.
        self.draw.line([*points, points[0]], outline, width)

    def dashes(self, points: Sequence[XY], colour: str, width: int) -> None:
        for start, end in _dashed(points):
            self.draw.line((start, end), colour, width)

    def png(self, keeping: Sequence[Rgb] = ()) -> bytes:
        """The finished picture. The inks and the colours in `keeping` stay true, however little there is of them."""
        greys = [(grey, grey, grey) for grey in GREYS]
        kept = [part for colour in (*map(ImageColor.getrgb, _INKS), *greys, *keeping) for part in colour]
        # A palette fitted to a small copy is quick, and keeps the slow shading of a sea from breaking into bands.
        small = self.image.resize((self.image.width // 5, self.image.height // 5), Image.Resampling.NEAREST)
        for colours in _FITTED_COLOURS:
            fitted = (small.quantize(colours).getpalette() or [])[: 3 * colours]
            palette = Image.new("P", (1, 1))
            palette.putpalette(fitted + kept)
            out = io.BytesIO()
            self.image.quantize(palette=palette, dither=Image.Dither.NONE).save(out, "PNG", compress_level=4)
            if out.tell() <= _LARGEST_FILE:
                break
        return out.getvalue()


def corners(at: XY, across_flats: float) -> list[XY]:
    """The corners of a hexagon."""
    radius = across_flats / math.sqrt(3)
    return [(at[0] + radius * math.cos(n * math.pi / 3), at[1] + radius * math.sin(n * math.pi / 3)) for n in range(6)]


def _dashed(points: Sequence[XY], dash: float = 18) -> Iterator[tuple[XY, XY]]:
    travelled = 0.0
    for (x, y), (to_x, to_y) in pairwise(points):
        length = math.hypot(to_x - x, to_y - y)
        steps = max(1, min(round(length / 4), 400))
        for step in range(steps):
            if int((travelled + length * step / steps) / dash) % 2 == 0:
                a = step / steps
                b = (step + 1) / steps
                yield (x + (to_x - x) * a, y + (to_y - y) * a), (x + (to_x - x) * b, y + (to_y - y) * b)
        travelled += length
