"""`/roll`: dice as people type them."""

import re
from dataclasses import dataclass
from random import Random

from rules.core.refusal import Refusal
from rules.core.text import clean, plain_dashes, quoted

MOST_DICE, MOST_SIDES, LONGEST = 1000, 10_000, 200
_SHOWN_DICE, _SHOWN_LENGTH = 30, 900
_OPERATOR_LETTERS = r"(?:k[hl]?|d[hl]?|x)"
_TOKEN = re.compile(rf"\s*(?:([0-9]+)|({_OPERATOR_LETTERS})(?={_OPERATOR_LETTERS}*(?![^\W\d_]|['’]))|(>=|[-+*×()%!≥]))")
_LOOKS_LIKE_DICE = re.compile(
    r"""^[\d.,()]*$ | ^[-+*×÷/^%!<>=] | ^[.,]\d | ^\d+\b  # more arithmetic
    | ^[a-z]{1,2}[<>=]?\d | \b\d*d[\d%] | \b\d+d\b       # another roller's modifiers, or more dice
    | [+*×÷]\ ?\d | (?:\s|\bdm)-\ ?\d                    # a modifier among the words
    """,
    re.VERBOSE,
)
_KEEPS = {"k": "kh", "kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl"}
_EXAMPLE = "Try `2d6+1`, `4d6kh3`, `d%` or `2D 8+`."


@dataclass(frozen=True, slots=True)
class Rolled:
    reading: str  # the input as it was understood
    working: str
    total: int
    target: int | None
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
        raise Refusal(f"A roll can be {LONGEST} characters long. Put the rest in `comment`.")
    tokens, comment = _split(clean(typed))
    tokens, target = _target(tokens)
    parser = _Parser([token.strip() for token in tokens], random)
    value = parser.sum()
    if parser.tokens:
        raise Refusal(f"I could not read {quoted(' '.join(parser.tokens))} after `{value.reading}`. {_EXAMPLE}")
    if not parser.dice:
        raise Refusal(f"There are no dice in {quoted(typed)}. {_EXAMPLE}")
    working = value.working if len(value.working) <= _SHOWN_LENGTH else f"{parser.dice:,} dice"
    return Rolled(value.reading, working, value.total, target, comment)


def _split(text: str) -> tuple[list[str], str]:
    """The tokens, each with the space before it, and the comment after them."""
    # Lowering ASCII alone keeps every character in its place.
    lowered, tokens, end = re.sub("[A-Z]", lambda letter: letter[0].lower(), plain_dashes(text)), [], 0
    while (token := _TOKEN.match(lowered, end)) and not re.match(r" \d+(st|nd|rd|th)\b", lowered[end:]):
        tokens.append(token[0])
        end = token.end()
    if len(tokens) > 1 and tokens[-1] == " (":
        end -= len(tokens.pop())
    rest = lowered[end:].strip()
    if rest and len(tokens) > 1 and tokens[-2].strip() == "d" and re.fullmatch(r" [0-9]+", tokens[-1]):
        raise Refusal(
            f"Is{tokens[-1]} the number of sides? Write `d{tokens[-1].strip()}`, or put the words in `comment`."
        )
    if rest and tokens and (not re.match(r"[ ,:;#]", lowered[end]) or _LOOKS_LIKE_DICE.search(rest)):
        raise Refusal(
            f"{quoted(text[end:])} looks like more dice, but I cannot read it. {_EXAMPLE} Words go in `comment`."
        )
    return tokens, text[end:].lstrip(" ,:;#")


def _target(tokens: list[str]) -> tuple[list[str], int | None]:
    match tokens:
        case [*dice, sign, number] if sign.strip() in (">=", "≥") and number.strip().isdigit():
            return dice, int(number)
        case [*dice, number, plus] if dice and plus.strip() == "+" and number[0] == " " and number.strip().isdigit():
            return dice, int(number)
    return tokens, None


class _Parser:
    """Recursive descent, rolling as it goes."""

    def __init__(self, tokens: list[str], random: Random) -> None:
        self.tokens, self.random, self.dice = tokens, random, 0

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
                raise Refusal(f"A bracket is opened and never closed. {_EXAMPLE}")
            return _Value(f"({inner.reading})", f"({inner.working})", inner.total)
        number = self._number()
        if self._accept("d"):
            return self._dice(1 if number is None else number)
        if number is None:
            where = f"at {quoted(' '.join(self.tokens))}" if self.tokens else "where it ends"
            raise Refusal(f"I expected dice or a number {where}. {_EXAMPLE}")
        return _Value(str(number), str(number), number)

    def _dice(self, count: int) -> _Value:
        sides = "%" if self._accept("%") else 6 if (number := self._number()) is None else number
        self.dice += count
        if not count or self.dice > MOST_DICE or not (sides == "%" or 0 < int(sides) <= MOST_SIDES):
            raise Refusal(f"Roll 1 to {MOST_DICE:,} dice, of 1 to {MOST_SIDES:,} sides.")
        explodes = self._accept("!")
        keep = self._accept(*_KEEPS)
        size = 1 if not keep or (number := self._number()) is None else number
        explodes = explodes or self._accept("!")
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
