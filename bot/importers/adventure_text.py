"""Finding the headings and the closing lists of an adventure's Markdown, whatever a phone or an editor did to it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from bot import markdown
from bot.importers import parsing
from rules.campaign.adventures.state import LARGEST_TEXT
from rules.campaign.outline import Section, TextLine, TextOutline
from rules.campaign.scenes.branches import ARROW
from rules.core import Refusal, clean

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINE_BREAK = re.compile("\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_HEADING = re.compile(r"^(?:\\?[#＃]){1,6}(?=\s*[^\s#\d]|\s+\d)")
_NOTE = re.compile(r"<!--(?:(?!<!--).)*?-->|%%.*?%%", re.DOTALL)
_BULLET = re.compile(r"^(?:[-*] \[[ xX]?\] |[•◦‣▪●·]\s*|[–—]\s+|\\[-*+]\s+|-(?=[^\W\d_]))")
_RULE_OR_FENCE = re.compile(r"(?:[-*_=—] ?){3,}|(?:ˋˋˋ|~~~)\w*")  # `clean` has made each backtick into that
_LONGEST_READ = 600  # no heading, option or choice is longer, so a longer line need only be read as prose


def require_small(size: int) -> None:
    """Refuse a text that is too long."""
    if size > LARGEST_TEXT:
        raise Refusal(
            f"An adventure has at most {LARGEST_TEXT >> 10} kB of text, and that has {size >> 10:,}. Split it."
        )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["heading", "list"]).disable(["inline", "text_join"])


def _tidy(line: str) -> str:
    """A line as Markdown wants it, for finding the structure."""
    line = clean(line)
    if _RULE_OR_FENCE.fullmatch(line):
        return ""
    line = _HEADING.sub(lambda signs: "#" * len(re.findall("[#＃]", signs[0])) + " ", line)
    return _BULLET.sub("- ", line)


def _plain(text: str) -> str:
    return clean(markdown.cell_as_text(text.replace("ˋ", ""))) if len(text) <= _LONGEST_READ else text


def _lines(raw: Sequence[str], start: int, end: int) -> list[TextLine]:
    lines = []
    for number in range(start, end):
        text = clean(raw[number]).removesuffix("\\")
        text = "" if _RULE_OR_FENCE.fullmatch(text) else text
        lines.append(TextLine(number + 1, text, _plain(text)))
    return lines


def _items(tokens: Sequence["Token"]) -> Iterator[tuple[int, int, str]]:
    """Each paragraph of a list: its first line, the line after its last, and its text."""
    for token in tokens:
        if token.type == "inline" and token.level > 1 and token.map:
            yield token.map[0], token.map[1], token.content


def _closing_list(tokens: Sequence["Token"], raw: Sequence[str], start: int, end: int) -> tuple[int, list[TextLine]]:
    """The line at which the prose ends, and the choices after it, if the text ends with a list that has an arrow."""
    choices: list[TextLine] = []
    edge = end
    for first, after, content in reversed(list(_items(tokens))):
        # Markdown would take the next line into an item, though it is not indented.
        if any(map(_tidy, raw[after:edge])) or not all(line[:1].isspace() for line in raw[first + 1 : after]):
            break
        choices.insert(0, TextLine(first + 1, content, _plain(" ".join(content.split()))))
        edge = first
    if not any(ARROW.search(choice.plain) for choice in choices):
        return end, []
    return max(edge, start), choices


def _without_front_matter(raw: list[str]) -> list[str]:
    """Blank out the block of properties that some notes apps put first, keeping the count of lines."""
    bare = [line.strip() for line in raw]
    if bare[:1] == ["---"] and "---" in bare[1:]:
        end = bare.index("---", 1)
        if not any(line.startswith("#") for line in bare[:end]):
            return [""] * end + raw[end:]
    return raw


def outline(text: str) -> TextOutline:
    """An adventure's parts, each with its line."""
    require_small(len(text.encode(errors="replace")))
    text = text.encode(errors="replace").decode().removeprefix("\ufeff")
    # A note leaves its line breaks, so that lines keep their numbers.
    told = _NOTE.sub(lambda note: "\n" * len(_LINE_BREAK.findall(note[0])), text)
    raw = _without_front_matter(_LINE_BREAK.split(told))
    tokens = _parser().parse("\n".join(map(_tidy, raw)))
    headings = [
        (index, token.map[0])
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and not token.level and token.map
    ]
    sections = []
    for (index, line), (next_index, end) in pairwise([*headings, (len(tokens), len(raw))]):
        heading = TextLine(line + 1, tokens[index + 1].content, _plain(tokens[index + 1].content))
        prose_end, choices = _closing_list(tokens[index:next_index], raw, line + 1, end)
        sections.append(Section(heading, tokens[index].tag == "h1", _lines(raw, line + 1, prose_end), choices))
    return TextOutline(text, _lines(raw, 0, headings[0][1] if headings else len(raw)), sections)


def read(content: bytes) -> TextOutline:
    """The same, from a file."""
    return outline(parsing.decode(content).text)


def prose_and_choices(text: str) -> tuple[str, list[str]]:
    """A single scene's text, without the list of choices that ends it, and those choices."""
    if not ARROW.search(text):
        return text, []
    raw = _LINE_BREAK.split(text.replace("\\n", "\n"))
    end, choices = _closing_list(_parser().parse("\n".join(map(_tidy, raw))), raw, 0, len(raw))
    return "\n".join(raw[:end]), [choice.plain for choice in choices]
