"""Parses the Markdown that GMs write in their prose and in the cells of their tables."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rules.core import DISCORD_TAG, SPOILER

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_PROSE_RULES = ["emphasis", "strikethrough", "escape"]
_CELL_RULES = ["backticks", "link", "image", "autolink", "html_inline", "entity"]
_FORMATTING_TAGS = ("em", "strong", "s", "spoiler")
_MARKDOWN_CHARACTER = re.compile(r"[*_~|\\`\[<&]")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]")  # [[text]] or [[page|text]]
_HTML_TAG = re.compile(r"</?(\w+)[^>]*>")
_TAG_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "u": "__", "s": "~~", "del": "~~"}
_TAG_TEXTS = {"br": "\n", "p": "\n", **dict.fromkeys(("a", "span", "div", "font", "small", "sub", "sup", "mark"), "")}


class Fragment(NamedTuple):
    text: str
    is_mark: bool = False  # true for an emphasis or spoiler delimiter, such as `**`, which Discord writes the same way
    is_tag: bool = False  # true for a mention, a channel, a server's emoji or a time

    @property
    def is_markup(self) -> bool:
        """Whether Discord must be given this as it is, without escaping."""
        return self.is_mark or self.is_tag


def _spoiler_rule(state: "StateInline", silent: bool) -> bool:
    """Parse Discord's `||spoiler||`, which Markdown lacks. This is an inline rule for markdown-it."""
    match = SPOILER.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        end = state.posMax
        state.push("spoiler_open", "spoiler", 1).markup = "||"
        state.pos, state.posMax = match.span(1)
        state.md.inline.tokenize(state)
        state.posMax = end
        state.push("spoiler_close", "spoiler", -1).markup = "||"
    state.pos = match.end()
    return True


def _tag_rule(state: "StateInline", silent: bool) -> bool:
    """Parse one of Discord's tags as a whole, so that an underscore in an emoji's name is not emphasis."""
    match = DISCORD_TAG.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        state.push("discord_tag", "", 0).content = match[0]
    state.pos = match.end()
    return True


def _emphasis_rule(state: "StateInline", silent: bool) -> bool:
    """Parse emphasis as Discord does: a star counts even beside punctuation, so `**Warning:**go` is bold."""
    from markdown_it.rules_inline import emphasis

    start = state.pos
    first_new = len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    if state.src[start] == "*":
        for delimiter in state.delimiters[first_new:]:
            delimiter.open = bool(state.src[state.pos : state.pos + 1].strip())
            delimiter.close = bool(state.src[start - 1 : start].strip())
    return True


@cache
def _parser(*, for_cells: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt  # imported late, since it takes memory and most prose has no formatting

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            """Accept only what looks like an address, so that `[Static](crackle)` stays prose."""
            return bool(re.search(r"[./#:]", url.rstrip(".")))

    # The "zero" preset starts with every rule off.
    parser = Parser("zero", {"html": True}).enable(_PROSE_RULES + _CELL_RULES if for_cells else _PROSE_RULES)
    parser.inline.ruler.at("emphasis", _emphasis_rule)
    parser.inline.ruler.before("emphasis", "spoiler", _spoiler_rule)
    parser.inline.ruler.before("emphasis", "discord_tag", _tag_rule)
    parser.inline.add_terminator_char("|")
    return parser


def _html_fragment(tag: str) -> Fragment:
    if tag.startswith("<!--"):
        return Fragment("")
    name = match[1].lower() if (match := _HTML_TAG.fullmatch(tag)) else ""
    if name in _TAG_MARKS:
        return Fragment(_TAG_MARKS[name], is_mark=True)
    return Fragment(_TAG_TEXTS.get(name, tag))  # an unknown tag, such as <static>, is the GM's own text


def _fragments(text: str, *, for_cells: bool) -> Iterator[Fragment]:
    if not _MARKDOWN_CHARACTER.search(text):
        yield Fragment(text)
        return
    for token in _parser(for_cells=for_cells).parseInline(text)[0].children or ():
        if token.tag in _FORMATTING_TAGS:
            yield Fragment(token.markup, is_mark=True)
        elif token.type == "html_inline":
            yield _html_fragment(token.content)
        else:
            yield Fragment(token.content, is_tag=token.type == "discord_tag")


def parse_prose(text: str) -> Iterator[Fragment]:
    return _fragments(text, for_cells=False)


@lru_cache(maxsize=64)  # each cell is parsed twice: by `cell_as_text`, and then by `cell_as_prose`
def _parse_cell(cell: str) -> tuple[Fragment, ...]:
    return tuple(_fragments(_WIKI_LINK.sub(r"\1", cell), for_cells=True))


def cell_as_text(cell: str) -> str:
    """Return the text of a table's cell without emphasis. Spoiler marks are kept."""
    return "".join(part.text for part in _parse_cell(cell) if not part.is_mark or part.text == "||")


def cell_as_prose(cell: str) -> str:
    """Return a table's cell with its emphasis, but without links or HTML, as a GM would type it into a form."""
    return "".join(part.text if part.is_markup else _escape_emphasis(part.text) for part in _parse_cell(cell))


def _escape_emphasis(text: str) -> str:
    return re.sub(r"\*|~(?=~)|(?<![^\W_])_|_(?![^\W_])|\\(?=[^\w\s])", r"\\\g<0>", text)
