"""Text as the rules write and read it.

Notes are plain text with four marks of our own: `bold`, `mark_personal`, `moment` and backticks around commands.
`clean` removes them from whatever a user types, so the display can escape everything else without knowing its author.
"""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Self

from rules.core.refusal import Refusal

STRONG = "\x02"
MOMENT = "\x04"
ANONYMOUS_NAME = "Someone"
_PERSON = "\x03"
_PART = "\x05"
_PERSONAL = re.compile(f"{_PERSON}([0-9]+){_PART}([^{_PART}]*){_PART}([^{_PERSON}]*){_PERSON}")
NAME_LENGTH = 60
PROSE_LENGTH = 2000
SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
# What Discord puts in a typed text in place of a user, a role, a channel, a server's emoji or a time.
DISCORD_TAG = re.compile(
    r"<(?:(?P<sign>@[!&]?|#)(?P<id>[0-9]{17,20})"
    r"|a?(?P<emoji>:\w{1,32}:)[0-9]{17,20}"
    r"|t:(?P<time>[0-9]{1,11})(?::[tTdDfFsSR])?)>"
)
_UNCUTTABLE = re.compile(f"{SPOILER.pattern}|{DISCORD_TAG.pattern}", re.DOTALL)
_TAG_WORDS = {"@&": "@role", "#": "#channel"}
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_APOSTROPHES = re.compile("['’‘ʼˋ´`]")
_DASHES = re.compile("[\u2010-\u2015\u2212\u2e3a\u2e3b\ufe58\ufe63\uff0d]")


def bold(text: object) -> str:
    """Mark text to be shown in bold."""
    return f"{STRONG}{text}{STRONG}"


def mark_personal(text: str, user_id: int | None, stand_in: str = ANONYMOUS_NAME) -> str:
    """A user's name or words, marked with what replaces them if that user asks to be forgotten."""
    return f"{_PERSON}{user_id}{_PART}{stand_in}{_PART}{text}{_PERSON}" if user_id else text


def redact_user(text: str, user_id: int) -> str:
    """The text without anything that is marked as this user's."""
    return _PERSONAL.sub(lambda mark: mark[2] if mark[1] == str(user_id) else mark[0], text)


def impersonal(text: str) -> str:
    """The text without the marks that say whose each part is."""
    return _PERSONAL.sub(r"\3", text) if _PERSON in text else text


def unmarked(text: str) -> str:
    """The text without bold or personal marks."""
    return impersonal(text).replace(STRONG, "")


def moment(epoch_seconds: int) -> str:
    """A real time, which each reader sees in their own zone."""
    return f"{MOMENT}{epoch_seconds}{MOMENT}"


def clean(typed: str) -> str:
    """One line of a user's text, free of our marks."""
    visible = _INVISIBLE.sub("", " ".join(typed.split()))
    return " ".join(unicodedata.normalize("NFC", visible).replace("`", "ˋ").split())


def paragraphs(typed: str) -> str:
    """A GM's text, free of our marks. A command's option has no line breaks, so `\\n` stands for one."""
    lines = (clean(line) for line in typed.replace("\\n", "\n").splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def prose(typed: str, most: int = PROSE_LENGTH) -> str:
    """A GM's paragraphs, or a refusal if they are too long."""
    text = paragraphs(typed)
    if len(text) > most:
        raise Refusal(f"That text has {len(text):,} characters, and the limit is {most:,}.")
    return text


def without_spoilers(text: str) -> str:
    """Prose for a place that cannot hide a spoiler, or may cut one open."""
    return SPOILER.sub("…", text)


def without_tags(text: str, names: Mapping[int, str] | None = None) -> str:
    """Return prose with words in place of Discord's tags, for a place that cannot show them. `names` is by user id."""

    def words(tag: re.Match[str]) -> str:
        if tag["time"]:
            return f"{datetime.fromtimestamp(int(tag['time']), UTC):%Y-%m-%d %H:%M} UTC"
        return tag["emoji"] or _TAG_WORDS.get(tag["sign"]) or f"@{(names or {}).get(int(tag['id']), 'someone')}"

    return DISCORD_TAG.sub(words, text)


def cut_prose(text: str, length: int) -> str:
    """Cut prose to a length, before any spoiler or tag that the cut would leave open."""
    if len(text) <= length:
        return text
    spans = (each.span() for each in _UNCUTTABLE.finditer(text))
    end = next((start for start, stop in spans if start < length <= stop), length - 1)
    return f"{text[:end]}…"


def shorten(text: str, length: int) -> str:
    """Cut text to a length, with an ellipsis."""
    return text if len(text) <= length else text[: length - 1] + "…"


def abridged(text: str, length: int) -> str:
    """Cut between words, so that no figure or name is left in part."""
    if len(text) <= length:
        return text
    start = text[:length].rpartition(" ")[0]
    if start.count(_PERSON) == 1 and start.startswith(_PERSON) and start.count(_PART) == 2:
        return f"{start.rstrip(' ,')}…{_PERSON}"  # Nothing would be left, so cut the user's words and close their mark.
    return (start.rpartition(_PERSON)[0] if start.count(_PERSON) % 2 else start).rstrip(" ,") + "…"


def quoted(typed: str) -> str:
    """A user's text in quotation marks, cleaned and kept short."""
    return f"“{shorten(clean(typed), NAME_LENGTH)}”"


def read_name(typed: str) -> str:
    """A typed name, cleaned, or a refusal."""
    name = clean(typed)
    if not 0 < len(name) <= NAME_LENGTH or not fold_name(name):
        raise Refusal(f"A name needs 1 to {NAME_LENGTH} characters, such as `Marrow's Rest`.")
    return name


def plain_dashes(typed: str) -> str:
    """The text with every kind of dash as a hyphen."""
    return _DASHES.sub("-", typed)


@lru_cache(maxsize=2048)
def fold_name(name: str) -> str:
    """A name as it is compared: no case, accents, apostrophes, brackets or hyphens."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", clean(name)))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()
    return " ".join(re.split(r"[\s_()-]+", plain_dashes(bare))).strip()


def squash(word: str) -> str:
    """A keyword as it is compared: `Sub-Arctic` is `subarctic`."""
    return fold_name(word).replace(" ", "")


def slug(name: str) -> str:
    """A name as part of a file's."""
    return re.sub(r"[^a-z0-9]+", "-", fold_name(name)).strip("-") or "dirtside"


def match_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that was typed, in any case or spacing."""
    wanted = squash(typed)
    return next((name for name in names if squash(name) == wanted), None)


def match_part(typed: str, names: Collection[str]) -> str | None:
    """The name that was typed, or else the only name that has the typed words in it."""
    containing = {name for name in names if f" {fold_name(typed)} " in f" {fold_name(name)} "}
    return match_name(typed, names) or (containing.pop() if len(containing) == 1 else None)


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is probably a misspelling of."""
    folded = {fold_name(name): name for name in names}
    close = difflib.get_close_matches(fold_name(typed), folded, n=1, cutoff=0.75)
    return folded[close[0]] if close else None


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or nothing."""
    return f" Did you mean {name}?" if (name := nearest(typed, names)) else ""


def split_list(typed: str) -> list[str]:
    """The names in a typed list."""
    return [read_name(part) for part in re.split(r"[,;|\n]", typed) if clean(part)]


def join_words(items: Iterable[object], last: str = "and") -> str:
    """Items as "a, b and c"."""
    *first, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(first)} {last} {final}" if first else final


def join_first_words(items: Sequence[object], most: int) -> str:
    """A listing that ends with "and more" past this many."""
    return join_words(items if len(items) <= most else [*items[:most], "more"])


def count_of(number: int, noun: str, several: str = "") -> str:
    """A number with its noun."""
    return f"{number:,} {noun if number == 1 else several or plural(noun)}"


def plural(noun: str) -> str:
    """An English noun's regular plural. One that already ends in a single s is left as it is."""
    if re.search(r"(?:ss|us|x|z|ch|sh)$", noun):
        return f"{noun}es"
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return noun if noun.endswith("s") else f"{noun}s"


def singular(noun: str) -> str:
    """One of something that is named in the plural, as `Rocket Melons` and `credits` are."""
    if re.search(r"(?:ss|x|ch|sh)es$", noun):
        return noun[:-2]
    if re.search(r"\w\w[^aeiou]ies$", noun) and not noun.lower().endswith(("species", "series", "zombies")):
        return f"{noun[:-3]}y"
    if re.search(r"\w[^\Wsuioa]s$", noun) and not noun.endswith("ies"):  # and not `Fungus`, `Mantis` or `Moss`
        return noun[:-1]
    return noun


class Term(StrEnum):
    """One of a rulebook's fixed terms, read in any case or spacing."""

    @cached_property
    def words(self) -> str:
        return self.value.replace("_", " ")

    @cached_property
    def label(self) -> str:
        return self.words.title()

    @cached_property
    def _scale(self) -> list[Self]:
        return list(type(self))

    @cached_property
    def rank(self) -> int:
        """The place on its scale, from 0."""
        return self._scale.index(self)

    def step(self, places: int) -> Self:
        """The term this far along the scale, which stops at both ends."""
        return self._scale[max(0, min(self.rank + places, len(self._scale) - 1))]

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if squash(word.value) == squash(str(value))), None)

    @classmethod
    def read(cls, typed: str) -> Self:
        """The term that was typed, or a refusal that lists them."""
        try:
            return cls(typed)
        except ValueError:
            words = [word.words for word in cls]
            raise Refusal(f"{quoted(typed)} is not {join_words(words, 'or')}.{did_you_mean(typed, words)}") from None
