"""A map's places in words, within Discord's limit on a picture's description."""

from collections.abc import Mapping, Sequence

from bot.pictures.markers import Marked
from rules.core import listing
from rules.systems.starflight.grid import Point

LONGEST = 1024
_MOST_REPEATED = 6  # of the places that the picture names itself


def places(marked: Marked, own: Mapping[str, Point], room: int) -> str:
    """What a map marks. The places that it had no room to name have first call on the room here."""
    lead = "No room to label"
    unnamed = f" {lead} {listing(_located(marked.unnamed))}." if marked.unnamed else ""
    if len(unnamed) > room:
        unnamed = sentence(lead, list(marked.unnamed), room)
    named = _located(own) + _located(marked.named)[:_MOST_REPEATED]
    return sentence("It marks", named, room - len(unnamed)) + unnamed


def sentence(lead: str, items: Sequence[str], room: int) -> str:
    """A space and a sentence that lists as many items as fit, and counts the rest. Nothing, if none fits."""
    for count in range(len(items), 0, -1):
        rest = [f"{len(items) - count} more"] if count < len(items) else []
        text = f" {lead} {listing([*items[:count], *rest])}."
        if len(text) <= room:
            return text
    return ""


def _located(places: Mapping[str, Point]) -> list[str]:
    return [f"{name} at {at}" for name, at in places.items()]
