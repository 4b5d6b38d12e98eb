"""A GM's own picture of a world."""

import io

from PIL import Image

from rules.core import Refusal

SIZE = (1024, 512)
MOST_PIXELS = 34_000_000
LARGEST_STORED = 120_000


def read(content: bytes) -> bytes:
    """The picture as it is stored: small, and with nothing of the file but its pixels."""
    try:
        image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP"))
        width, height = image.size
        if width * height > MOST_PIXELS:
            raise Image.DecompressionBombError
        if not 1.9 <= width / height <= 2.1:
            raise Refusal(f"That picture is {width} by {height}. A world's map has to be twice as wide as it is tall.")
        image.draft("RGB", SIZE)
        small = image.resize(SIZE, Image.Resampling.LANCZOS, reducing_gap=2).convert("RGB")
    except Image.DecompressionBombError:
        raise Refusal("That picture is over 8,192 by 4,096, which is the limit.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That is not a picture that I can read. Use PNG, JPEG or WebP.") from None
    for quality in (80, 60, 35, 10):
        out = io.BytesIO()
        Image.frombytes("RGB", SIZE, small.tobytes()).save(out, "JPEG", quality=quality)
        if out.tell() <= LARGEST_STORED:
            break
    return out.getvalue()


def is_stored_form(content: bytes) -> bool:
    """Whether these bytes are a picture as `read` leaves one."""
    try:
        image = Image.open(io.BytesIO(content), formats=("JPEG",))
        return image.size == SIZE and len(content) <= LARGEST_STORED and bool(image.load())
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
