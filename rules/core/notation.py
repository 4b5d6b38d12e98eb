"""`/roll`: dice as people type them."""

from dataclasses import dataclass
from random import Random

from rules.core import roll_phrases
from rules.core.refusal import Refusal
from rules.core.roll_phrases import EXAMPLE, Phrase, Target
from rules.core.text import clean, quoted

MAX_DICE = 1000
MAX_SIDES = 10_000
MAX_TIMES = 20
LONGEST = 200
_SHOWN_DICE = 30
_SHOWN_LENGTH = 900
_KEEPS = {"k": "kh", "kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl"}


@dataclass(frozen=True, slots=True)
class Rolled:
    reading: str  # the input as it was understood
    results: list[tuple[str, int]]  # the working and the total, for each time that it was rolled
    target: Target | None
    comment: str


@dataclass(frozen=True, slots=True)
class _Value:
    reading: str
    working: str
    total: int

    def joined(self, sign: str, other: "_Value", total: int) -> "_Value":
        return _Value(f"{self.reading} {sign} {other.reading}", f"{self.working} {sign} {other.working}", total)


def roll(typed: str, random: Random) -> Rolled:
    """Read typed dice, and roll them."""
    if len(typed) > LONGEST:
        raise Refusal(f"A roll can be at most {LONGEST} characters long. Put the rest in `comment`.")
    phrase = roll_phrases.read(clean(typed))
    results = []
    if not 0 < phrase.times <= MAX_TIMES:
        raise Refusal(f"Repeat a roll 1 to {MAX_TIMES} times. To multiply its total, write `2d6x{phrase.times}`.")
    for _ in range(phrase.times):
        parser = _Parser(phrase, random)
        value = parser.sum()
        if parser.tokens:
            raise Refusal(f"I could not read {quoted(' '.join(parser.tokens))} after `{value.reading}`. {EXAMPLE}")
        if not parser.dice:
            raise Refusal(f"There are no dice in {quoted(typed)}. {EXAMPLE}")
        if parser.words_wait:
            raise Refusal(f"Words such as boon or drop need ordinary dice to act on. {EXAMPLE}")
        is_short = len(value.working) * phrase.times <= _SHOWN_LENGTH
        results.append((value.working if is_short else f"{parser.dice:,} dice", value.total))
    reading = value.reading if phrase.times == 1 else f"{value.reading}, {phrase.times} times"
    return Rolled(reading, results, phrase.target, phrase.comment)


class _Parser:
    """Recursive descent, rolling as it goes."""

    def __init__(self, phrase: Phrase, random: Random) -> None:
        self.phrase = phrase
        self.tokens = list(phrase.tokens)
        self.random = random
        self.dice = 0
        self.words_wait = bool(phrase.edges or phrase.keep)  # they act on the first dice

    def _accept(self, *wanted: str) -> str | None:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else None

    def _number(self) -> int | None:
        return int(self.tokens.pop(0)) if self.tokens and self.tokens[0].isdigit() else None

    def sum(self) -> _Value:
        value = self._product()
        while sign := self._accept("+", "-"):
            term = self._product()
            value = value.joined("+" if sign == "+" else "−", term, value.total + int(f"{sign}1") * term.total)
        return value

    def _product(self) -> _Value:
        value = self._factor()
        while self._accept("*", "x", "×"):
            factor = self._factor()
            value = value.joined("×", factor, value.total * factor.total)
        return value

    def _factor(self) -> _Value:
        if sign := self._accept("+", "-"):
            inner = self._factor()
            return inner if sign == "+" else _Value(f"−{inner.reading}", f"−{inner.working}", -inner.total)
        if self._accept("("):
            inner = self.sum()
            if not self._accept(")"):
                raise Refusal(f"A bracket is opened and never closed. {EXAMPLE}")
            return _Value(f"({inner.reading})", f"({inner.working})", inner.total)
        if self._accept("flux"):
            self.dice += 2
            light = self._face(6, explodes=False)
            dark = self._face(6, explodes=False)
            return _Value("flux (1d6 − 1d6)", f"[{light} − {dark}]", light - dark)
        number = self._number()
        if self._accept("d"):
            return self._dice(1 if number is None else number)
        if number is None:
            where = f"at {quoted(' '.join(self.tokens))}" if self.tokens else "at the end of the roll"
            raise Refusal(f"I expected dice or a number {where}. {EXAMPLE}")
        return _Value(str(number), str(number), number)

    def _dice(self, count: int) -> _Value:
        sides = "%" if self._accept("%") else self._number()
        if sides is None:
            sides = 6
        self.dice += count
        if not count or self.dice * self.phrase.times > MAX_DICE or not (sides == "%" or 0 < int(sides) <= MAX_SIDES):
            raise Refusal(f"Roll 1 to {MAX_DICE:,} dice, of 1 to {MAX_SIDES:,} sides.")
        explodes = self._accept("!")
        keep = self._accept(*_KEEPS)
        size = 1 if not keep or (number := self._number()) is None else number
        explodes = explodes or self._accept("!")
        if self.words_wait:
            count, keep, size = self._as_the_words_say(count, keep)
        if explodes and sides in ("%", 66, 1):
            raise Refusal(f"A d{sides} cannot explode.")
        if size > count:
            raise Refusal(f"There are only {count} dice, so {size} cannot be kept or dropped.")
        faces = [self._face(sides, bool(explodes)) for _ in range(count)]
        dropped = _dropped(faces, _KEEPS[keep], size) if keep else set()
        reading = f"{count}d{sides}{explodes or ''}{f'{_KEEPS[keep]}{size}' if keep else ''}"
        note = {"%": " (00-99)", 66: " (tens and units)"}.get(sides, "")
        total = sum(face for place, face in enumerate(faces) if place not in dropped)
        return _Value(reading + note, _shown(faces, dropped, total, width=2 if sides == "%" else 1), total)

    def _as_the_words_say(self, count: int, keep: str | None) -> tuple[int, str | None, int]:
        """The number of dice, the rule that picks among them, and its size."""
        phrase = self.phrase
        edge = sum(self.phrase.edges)
        self.words_wait = False
        if keep or (phrase.keep and phrase.edges) or abs(edge) > 1:
            raise Refusal("Give only one rule for which dice to keep, like `2D boon`, `4d6 drop lowest` or `4d6kh2`.")
        if phrase.keep:
            return count, *phrase.keep
        if not edge:  # a boon and a bane cancel
            return count, None, 1
        high_is_best = phrase.target is None or phrase.target.or_more
        return count + 1, "kh" if (edge > 0) == high_is_best else "kl", count

    def _face(self, sides: int | str, explodes: bool) -> int:
        if isinstance(sides, str):
            return self.random.randrange(100)
        if sides == 66:
            return self.random.randint(1, 6) * 10 + self.random.randint(1, 6)
        total = face = self.random.randint(1, sides)
        while explodes and face == sides:
            face = self.random.randint(1, sides)
            total += face
        return total


def _dropped(faces: list[int], rule: str, size: int) -> set[int]:
    places = sorted(range(len(faces)), key=faces.__getitem__, reverse=rule[1] == "h")
    return set(places[size:] if rule[0] == "k" else places[:size])


def _shown(faces: list[int], dropped: set[int], total: int, width: int) -> str:
    if len(faces) > _SHOWN_DICE:
        return f"[{len(faces) - len(dropped):,} dice totalling {total}]"
    kept, spare = (
        [f"{face:0{width}}" for at, face in enumerate(faces) if (at in dropped) is out] for out in (False, True)
    )
    return f"[{', '.join(kept)}; dropped {', '.join(spare)}]" if spare else f"[{', '.join(kept)}]"
