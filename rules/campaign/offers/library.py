"""The adventures that come with Dirtside. Each is a text in `texts`, as a GM would write it."""

from functools import cache
from importlib import resources

from rules.campaign.adventures.state import Offer

_FOLDERS = {Offer.PORT: "jobs", Offer.ORBIT: "signals"}


@cache
def texts(offer: Offer) -> dict[str, str]:
    """Those of one kind, by title."""
    files = sorted(resources.files(__package__).joinpath("texts", _FOLDERS[offer]).iterdir(), key=str)
    found = (file.read_text(encoding="utf-8") for file in files if file.name.endswith(".md"))
    return {text.partition("\n")[0].removeprefix("# "): text for text in found}
