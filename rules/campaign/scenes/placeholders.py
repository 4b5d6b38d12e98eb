"""Filling in `{Here}`, `{Reward}`, `{Days}` and the names of places."""

import re
from collections.abc import Mapping

from rules.core import PROSE_LENGTH, Refusal, cut_prose, did_you_mean, listing, matching, quoted

HERE = "Here"
_PLACEHOLDER = re.compile(r"\\?\{([^{}\n\\]{1,60})\\?\}")
_HERE = re.compile(r"\{here\}", re.IGNORECASE)
_LONGEST_FILLED = PROSE_LENGTH + 400


def _literal(name: str) -> str:
    """A name that no mark in it can turn into emphasis or a spoiler."""
    return re.sub(r"[\\*_~|]", r"\\\g<0>", name)


def with_here(text: str, world_name: str) -> str:
    """A scene's prose as it is told on this world."""
    return cut_prose(_HERE.sub(lambda _: _literal(world_name), text), _LONGEST_FILLED)


def filled(text: str, values: Mapping[str, str], *, is_prose: bool) -> str:
    """The text with these filled in, or a refusal for any other. `{Here}` waits in prose until the scene fires."""

    def value_for(found: re.Match[str]) -> str:
        if name := matching(found[1], values):
            return _literal(values[name]) if is_prose else values[name]
        if is_prose and matching(found[1], [HERE]):
            return f"{{{HERE}}}"
        names = [*([HERE] if is_prose else []), *values]
        hint = did_you_mean(found[1], names) or f" There is {listing(f'{{{name}}}' for name in names)}."
        raise Refusal(f"Nothing fills in {quoted(found[0])} here.{hint}")

    return _PLACEHOLDER.sub(value_for, text)
