"""Taking a typed roll apart: its dice, the words that change them, its target and its comment."""

import re
from dataclasses import dataclass, field

from rules.core.refusal import Refusal
from rules.core.text import plain_dashes, quoted

_OPERATOR_LETTERS = r"(?:k[hl]?|d[hl]?|x)"
_TOKEN = re.compile(rf"\s*(?:[0-9]+|flux\b|{_OPERATOR_LETTERS}(?={_OPERATOR_LETTERS}*(?![^\W\d_]|['’]))|[-+*×()%!])")
_REPEAT = re.compile(r"([0-9]{1,9})(?: ?# ?|[x×] | times )(?=\S)")
_BETTER = "boon|adv|advantage"
_WORSE = "bane|dis|disadv|disadvantage"
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
_COUNT = f"[0-9]{{1,9}}|{'|'.join(_COUNTS)}"
_END = "highest|high|best|top|lowest|low|worst|bottom"
_TARGET = (
    r"(?P<sign>>=|<=|=>|=<|≥|≤) ?(?P<limit>[0-9]{1,9})|(?<!\S)(?P<number>[0-9]{1,9})(?P<way>[+-])(?! ?[0-9(]| ?d[0-9%])"
)
_CLAUSE = "|".join(
    (
        rf"(?:\b(?:vs\.?|for|against|needs?|target) )?(?:{_TARGET})",
        rf"(?:\b(?:with|w/|at) ?(?:an? )?)?\b(?:(?P<better>{_BETTER})|(?P<worse>{_WORSE}))\b(?!['’])",
        rf"\b(?P<keep>keep|drop) (?:the )?(?=(?:{_COUNT}|{_END})\b)(?P<size>{_COUNT})? ?(?P<end>{_END})?"
        rf"(?: (?P<size_after>{_COUNT}))?(?: ?(?:die|dice))?\b(?![+-](?! ?[0-9]))",
        r"\b(?P<add>dm ?[+-]|dm|plus|minus) ?(?P<amount>[0-9]{1,9})\b",
    )
)
_FIRST_CLAUSE = re.compile(rf"[ ,;(]*?(?:{_CLAUSE})\)?")
_LAST_CLAUSE = re.compile(rf"[ ,;]*\(?(?:{_CLAUSE})\)?$")
_MODIFIER = re.compile(r" ?(?P<add>[+-]) ?(?P<amount>[0-9]{1,9})\b")
_LOOKS_LIKE_DICE = re.compile(
    r"""^[\d.,()]*$ | ^[-+*×÷/^%!<>=] | ^[.,]\d | ^\d+\b  # more arithmetic
    | ^[a-z]{1,2}[<>=]?\d | \b\d*d[\d%] | \b\d+d\b       # another roller's modifiers, or more dice
    | [+*×÷<>]\ ?\d | \s-\ ?\d                            # a modifier among the words
    | ^(?:(?:good|bad|high|low)\ )?flux$ | ^(?:good|bad|boons|banes|twice|double)$
    | ^(?:re-?roll|explod|times\ \d|(?:take\ )?(?:best|worst|highest|lowest)(?:\ \d|$))  # rules that are not known here
    """,
    re.VERBOSE,
)
EXAMPLE = "Try `2d6+1`, `4d6kh3`, `d%` or `2D 8+`."


@dataclass(frozen=True, slots=True)
class Target:
    number: int
    or_more: bool

    def __str__(self) -> str:
        return f"{self.number}+" if self.or_more else f"{self.number} or less"

    def margin(self, total: int) -> int:
        """How far a total beats the target. Zero is a success."""
        return total - self.number if self.or_more else self.number - total


@dataclass(slots=True)
class Phrase:
    tokens: list[str] = field(default_factory=list)
    times: int = 1
    edges: list[int] = field(default_factory=list)  # 1 for a boon or advantage, and -1 for the opposite
    keep: tuple[str, int] | None = None  # a rule such as `dl`, and its number of dice
    target: Target | None = None
    comment: str = ""

    def add(self, clause: re.Match[str]) -> None:
        """Take in one phrase that changes the roll."""
        said = clause.groupdict()
        if said["add"]:
            self.tokens += ["-" if said["add"].endswith(("-", "minus")) else "+", said["amount"]]
        elif said["better"] or said["worse"]:
            self.edges.append(1 if said["better"] else -1)
        elif (self.keep if said["keep"] else self.target) is not None:
            raise Refusal(
                f"Take out {quoted(clause[0])}. A roll can have only one target, and one rule for keeping dice."
            )
        elif said["keep"]:
            size = said["size"] or said["size_after"] or "1"
            end = said["end"]
            lowest = end.startswith(("low", "worst", "bottom")) if end else said["keep"] == "drop"
            self.keep = said["keep"][0] + ("l" if lowest else "h"), _COUNTS.get(size) or int(size)
        else:
            self.target = Target(
                int(said["limit"] or said["number"]), (said["sign"] or said["way"]) in ("+", ">=", "=>", "≥")
            )


def read(text: str) -> Phrase:
    """Take a roll apart, refusing any leftover that looks like dice."""
    # Lowering ASCII alone keeps every character in its place.
    lowered = re.sub("[A-Z]", lambda letter: letter[0].lower(), plain_dashes(text))
    phrase = Phrase()
    start = 0
    if repeat := _REPEAT.match(lowered):
        phrase.times = int(repeat[1])
        start = repeat.end()
    if (lead := _FIRST_CLAUSE.match(lowered, start)) and (lead["better"] or lead["worse"]):
        phrase.add(lead)
        start = lead.end()
    start = _read_dice(lowered, start, phrase)
    end = len(text)
    while clause := _FIRST_CLAUSE.match(lowered, start):
        phrase.add(clause)
        start = clause.end()
        if not (clause["sign"] or clause["way"]) and (modifier := _MODIFIER.match(lowered, start)):
            phrase.add(modifier)
            start = modifier.end()
    while clause := _LAST_CLAUSE.search(lowered, start, end):
        phrase.add(clause)
        end = clause.start()
    rest = lowered[start:end].strip()
    looks_like_dice = _LOOKS_LIKE_DICE.search(rest) or re.search(_CLAUSE, rest)
    if rest and phrase.tokens and (lowered[start] not in " ,:;#" or looks_like_dice):
        raise Refusal(
            f"{quoted(text[start:end])} looks like more dice, but I cannot read it. {EXAMPLE} Words go in `comment`."
        )
    phrase.comment = text[start:end].strip(" ,:;#")
    return phrase


def _read_dice(lowered: str, end: int, phrase: Phrase) -> int:
    """Read the dice and their arithmetic into the phrase, and return where they end."""
    tokens: list[str] = []
    while (token := _TOKEN.match(lowered, end)) and not re.match(r" \d+(st|nd|rd|th)\b", lowered[end:]):
        follows_a_value = tokens and tokens[-1].strip() not in "+-*x×("
        if follows_a_value and (_FIRST_CLAUSE.match(lowered, end) or token[0].strip() == "flux"):
            break
        tokens.append(token[0])
        end = token.end()
    if len(tokens) > 1 and tokens[-1] == " (":
        end -= len(tokens.pop())
    has_words = lowered[end:].strip() and not _FIRST_CLAUSE.match(lowered, end)
    if has_words and len(tokens) > 1 and tokens[-2].strip() == "d" and re.fullmatch(r" [0-9]+", tokens[-1]):
        raise Refusal(
            f"Is{tokens[-1]} the number of sides? Write `d{tokens[-1].strip()}`, or put the words in `comment`."
        )
    phrase.tokens = [token.strip() for token in tokens]
    return end
