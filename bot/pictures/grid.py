"""Lines of latitude and longitude that read on any ground."""

import numpy as np
from PIL import Image

from bot.pictures.canvas import Canvas

_THICKNESS = 3  # a whole pixel on a phone
_PATCH = 15  # the side of each piece of ground that a line takes its shade from
_LUMA = np.array([0.299, 0.587, 0.114])
_DARK = 105  # ground under this brightness takes a light line
_CONTRAST = 62


def meridian(plot: Canvas, x: float, top: float, bottom: float) -> None:
    """Draw a line down the picture."""
    middle = round(x)
    strip = plot.image.crop((middle - _PATCH // 2, round(top), middle + _PATCH // 2 + 1, round(bottom)))
    if strip.height:
        line = _line(strip.transpose(Image.Transpose.TRANSPOSE)).transpose(Image.Transpose.TRANSPOSE)
        plot.image.paste(line, (middle - _THICKNESS // 2, round(top)))


def parallel(plot: Canvas, y: float) -> None:
    """Draw a line across the picture."""
    middle = round(y)
    strip = plot.image.crop((0, middle - _PATCH // 2, plot.image.width, middle + _PATCH // 2 + 1))
    plot.image.paste(_line(strip), (0, middle - _THICKNESS // 2))


def _line(strip: Image.Image) -> Image.Image:
    """The line for a strip of ground: darker than it where it is light, and lighter where it is dark.

    A dark line with a light core would not do, since a phone blends the two into the grey of rock.
    """
    ground = np.asarray(strip.reduce(_PATCH), float)
    brightness = ground @ _LUMA
    # Busy ground needs a stronger line. The spread is of pixels as large as a phone's.
    spread = np.asarray(strip.reduce(_THICKNESS).convert("L")).std(axis=0).mean()
    contrast = _CONTRAST + spread
    darker = ground * (1 - contrast / np.maximum(brightness, contrast))[..., None]
    lighter = ground + (255 - ground) * (contrast / np.maximum(255 - brightness, contrast))[..., None]
    shades = np.where((brightness < _DARK)[..., None], lighter, darker)
    return Image.fromarray(shades.astype(np.uint8)).resize((strip.width, _THICKNESS), Image.Resampling.NEAREST)
