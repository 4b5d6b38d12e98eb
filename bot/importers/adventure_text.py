"""Splits an adventure's Markdown into headings, prose and choices, allowing for changes that editors make to text.

An option is a `name: value` line. A choice is a list item such as `- Go in -> inside`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from bot import markdown
from bot.importers import grids, parsing
from rules.campaign.adventures.state import LARGEST_TEXT, Section, TextLine, TextOutline
from rules.campaign.scenes import syntax
from rules.campaign.scenes.definition import IsChoice, SceneForm
from rules.campaign.scenes.syntax import ARROW
from rules.core import DISCORD_TAG, Refusal, clean

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINE_BREAK = re.compile("\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_HEADING = re.compile(r"^(?:\\?[#＃]){1,6}(?=\s*[^\s#\d]|\s+\d)")
# Word makes `-->` and `==>` into letters of its Wingdings and Symbol fonts. The rest are those shapes in Unicode.
_WORD_ARROW = re.compile("[\uf0e0\uf0e8\uf0f0\uf0ae\uf0de\U0001f86a\U0001f87a\u21e8]")
_AUTHOR_COMMENT = re.compile(  # never shown
    rf"<!--(?:(?!<!).)*?(?:-->|{_WORD_ARROW.pattern})"
    rf"|<![–—](?:(?!<!).)*?(?:(?:--|[–—])>|{_WORD_ARROW.pattern})"  # an editor has joined its dashes
    r"|%%.*?%%",
    re.DOTALL,
)
_BULLET = re.compile(r"^(?:[-*] \[[ xX]?\] |[•◦‣⁃∙▪■□●○·➢➤►\uf0b7\uf0a7\uf0d8]\s*|[–—]\s+|\\[-*+]\s+|-(?=[^\W\d_]))")
# Any bullets, boxes, numbers or letters in front of `name:`. A quotation mark is kept, as it marks a line as prose.
_BEFORE_AN_OPTION = re.compile(
    r"""^(?:\[x\]|[0-9]{1,3}[.)]|(?:[a-z]|[ivx]{2,4})[.)] |o |[^\w"“”„'‘’«»])++(?=[^\W\d][\w -]{0,31}[:：])""",
    re.IGNORECASE,
)
_RULE_OR_FENCE = re.compile(r"(?:[-*_=—] ?){3,}|(?:ˋˋˋ|~~~)\w*")  # `clean` has turned each backtick into ˋ.
_DOCUMENT_SUFFIXES = (".docx", ".doc", ".odt", ".pages", ".pdf", ".rtf")
_PASTE_ADVICE = (
    "Copy all of its text, and paste that into the form that `/adventure add` opens. If it is too long for the form, "
    "paste it into a plain text editor, save it as UTF-8 and attach that. Begin each heading with # or ##."
)
_LONGEST_PARSED_LINE = 600  # no heading, option or choice is longer, so a longer line is prose


def require_small(size: int, filename: str = "") -> None:
    """Refuse a text that is too long. A word processor's file is always large, so it is refused for its type."""
    if size <= LARGEST_TEXT:
        return
    if filename.lower().endswith(_DOCUMENT_SUFFIXES):
        raise Refusal(f"That file is from a word processor, and I read only plain text. {_PASTE_ADVICE}")
    raise Refusal(
        f"An adventure has at most {LARGEST_TEXT >> 10} kB of text, and that has {size >> 10:,} kB. Split it."
    )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["heading", "list"]).disable(["inline", "text_join"])


def _normalise(line: str) -> str:
    """Rewrite a line's heading signs or bullet as standard Markdown, so that the parser finds the structure."""
    line = clean(line)
    if _RULE_OR_FENCE.fullmatch(line):
        return ""
    line = _HEADING.sub(lambda signs: "#" * len(re.findall("[#＃]", signs[0])) + " ", line)
    return _BULLET.sub("- ", line)


def _strip_emphasis(text: str) -> str:
    return clean(markdown.cell_as_text(text.replace("ˋ", ""))) if len(text) <= _LONGEST_PARSED_LINE else text


def _strip_list_marker(text: str) -> str:
    """Strip a line's emphasis, and also its bullet or number if it could be an option."""
    text = _strip_emphasis(text)
    marker = _BEFORE_AN_OPTION.match(text)
    if marker is None or any(tag.start() < marker.end() for tag in DISCORD_TAG.finditer(text)):  # `<t:` is no option
        return text
    return text[marker.end() :]


def _split_lines(text: str) -> list[str]:
    return _LINE_BREAK.split(_WORD_ARROW.sub("→", text))


def _text_lines(raw: Sequence[str], start: int, end: int) -> list[TextLine]:
    lines = []
    for number in range(start, end):
        text = clean(raw[number]).removesuffix("\\")
        text = "" if _RULE_OR_FENCE.fullmatch(text) else text
        lines.append(TextLine(number + 1, text, _strip_list_marker(text)))
    return lines


def _list_items(tokens: Sequence["Token"]) -> Iterator[tuple[int, int, str]]:
    """Yield each paragraph of a list, as its first line, the line after its last, and its text."""
    for token in tokens:
        if token.type == "inline" and token.level > 1 and token.map:
            yield token.map[0], token.map[1], token.content


def _closing_list(
    tokens: Sequence["Token"], raw: Sequence[str], start: int, end: int, is_choice: IsChoice = ARROW.search
) -> tuple[int, list[TextLine]]:
    """Return the line at which the prose ends, and the choices: the closing list, if any of its items is a choice."""
    choices: list[TextLine] = []
    top = end
    for first, after, content in reversed(list(_list_items(tokens))):
        # Stop at an item that prose follows, including an unindented line that Markdown would count as part of it.
        if any(map(_normalise, raw[after:top])) or not all(line[:1].isspace() for line in raw[first + 1 : after]):
            break
        choices.insert(0, TextLine(first + 1, content, _strip_emphasis(" ".join(content.split()))))
        top = first
    if not any(is_choice(choice.plain) for choice in choices):
        return end, []
    return max(top, start), choices


def _without_front_matter(raw: list[str]) -> list[str]:
    """Blank out the block of properties that some notes apps put first, keeping the count of lines."""
    stripped = [line.strip() for line in raw]
    if stripped[:1] == ["---"] and "---" in stripped[1:]:
        end = stripped.index("---", 1)
        if not any(line.startswith("#") for line in stripped[:end]):
            return [""] * end + raw[end:]
    return raw


def outline(text: str) -> TextOutline:
    """Split an adventure's text into sections, keeping each line's number."""
    require_small(len(text.encode(errors="replace")))
    text = text.encode(errors="replace").decode().removeprefix("\ufeff")
    # A comment leaves its line breaks behind, so that lines keep their numbers.
    uncommented = _AUTHOR_COMMENT.sub(lambda match: "\n" * len(_LINE_BREAK.findall(match[0])), text)
    raw = _without_front_matter(_split_lines(uncommented))
    tokens = _parser().parse("\n".join(map(_normalise, raw)))
    headings = [
        (index, token.map[0])
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and not token.level and token.map
    ]
    sections = []
    for (index, line), (next_index, end) in pairwise([*headings, (len(tokens), len(raw))]):
        heading = TextLine(line + 1, tokens[index + 1].content, _strip_emphasis(tokens[index + 1].content))
        prose_end, choices = _closing_list(tokens[index:next_index], raw, line + 1, end)
        sections.append(Section(heading, tokens[index].tag == "h1", _text_lines(raw, line + 1, prose_end), choices))
    return TextOutline(text, _text_lines(raw, 0, headings[0][1] if headings else len(raw)), sections)


def read(content: bytes) -> TextOutline:
    if kind := parsing.document_kind(content):
        raise Refusal(f"That file is {kind}, and I read only plain text. {_PASTE_ADVICE}")
    if grids.is_xlsx(content):
        raise Refusal(
            "That file is a workbook or a zip archive, but an adventure has to be plain text. `/scene import` reads "
            "a spreadsheet of scenes."
        )
    return outline(parsing.decode(content, _PASTE_ADVICE).text)


def _clean_option_lines(text: str) -> str:
    """Strip any bullets, numbers or emphasis from the options in a single scene's form."""
    return "\n".join(_strip_list_marker(clean(line)) for line in text.splitlines())


def _stray_option(text: str) -> str:
    """Return the first line of a text that looks like an option, or else nothing."""
    lines = _clean_option_lines("\n".join(_split_lines(text.replace("\\n", "\n")))).splitlines()
    options = (line for line in lines if syntax.is_plainly_option(line, syntax.OPTIONS) and not ARROW.search(line))
    return next(options, "")


def _split_off_choices(text: str, is_choice: IsChoice) -> tuple[str, list[str]]:
    raw = _split_lines(text.replace("\\n", "\n"))
    if not any(map(is_choice, raw)):
        return text, []
    end, choices = _closing_list(_parser().parse("\n".join(map(_normalise, raw))), raw, 0, len(raw), is_choice)
    return "\n".join(raw[:end]), [choice.plain for choice in choices]


def split_choices(text: str) -> tuple[str, list[str]]:
    """Split a single scene's text into its prose and the list of choices that ends it."""
    syntax.require_no_stray_option(_stray_option(text))
    return _split_off_choices(text, ARROW.search)


def split_form(text: str, option_lines: str, is_choice: IsChoice) -> SceneForm:
    """Read the two boxes of the form for a single scene or a ruling."""
    return SceneForm(*_split_off_choices(text, is_choice), _clean_option_lines(option_lines), _stray_option(text))
