"""The adventures that come with Dirtside. Each is a file in the folder `texts`, with its title on the first line."""

from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable

from rules.campaign.adventures.state import OfferKind
from rules.core import match_name

_TEXTS = resources.files(__package__) / "texts"
_FOLDERS = {
    OfferKind.PORT: ("jobs", "sequels", "seasons"),
    OfferKind.ORBIT: ("signals",),
    OfferKind.SURVEY: ("leads",),
    OfferKind.RUIN: ("ruins",),
    OfferKind.MEETING: ("meetings",),
}


def _read(*folders: Traversable) -> dict[str, str]:
    found: dict[str, str] = {}
    for path in (path for folder in folders for path in sorted(folder.iterdir(), key=str)):
        if path.is_dir():
            found |= _read(path)
        elif path.name.endswith(".md"):
            text = path.read_text(encoding="utf-8")
            found[text.partition("\n")[0].removeprefix("# ")] = text
    return found


@cache
def texts(kind: OfferKind) -> dict[str, str]:
    """Return the adventures of one kind, by title."""
    return _read(*(_TEXTS / folder for folder in _FOLDERS[kind]))


@cache
def all_texts() -> dict[str, str]:
    return {title: text for kind in OfferKind for title, text in texts(kind).items()}


@cache
def seasons() -> dict[str, dict[str, str]]:
    """Return the parts of each season in order, under a name that is made from the season's folder."""
    folders = sorted((_TEXTS / "seasons").iterdir(), key=str)
    return {f"Season: {folder.name.replace('-', ' ').title()}": _read(folder) for folder in folders if folder.is_dir()}


def has_title(title: str) -> bool:
    return match_name(title, all_texts()) is not None


def find(name: str) -> dict[str, str]:
    """Return the adventure with this title, or the parts of the season with this name, by title."""
    if title := match_name(name, all_texts()):
        return {title: all_texts()[title]}
    season = match_name(name, seasons()) or match_name(f"Season: {name}", seasons())
    return seasons()[season] if season else {}
