"""An adventure's text cut into its parts, each with its line. The bot does the cutting, since it reads Markdown."""

from dataclasses import dataclass, field
from typing import NamedTuple


class TextLine(NamedTuple):
    number: int
    raw: str  # as prose, with its emphasis
    plain: str


@dataclass(frozen=True, slots=True)
class Section:
    heading: TextLine
    is_title: bool = False
    body: list[TextLine] = field(default_factory=list)
    choices: list[TextLine] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class TextOutline:
    text: str
    preamble: list[TextLine]  # whatever comes before the first heading
    sections: list[Section]
