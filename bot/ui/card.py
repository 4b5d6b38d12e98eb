"""What a message is made of. Whether it is public or private is its type, and only `send` reads that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from discord import ButtonStyle

from bot.ui import markup
from rules.expedition.offer import Blank, Offer, Option, Weight

PREFIX = "d"
PAGE_LENGTH = 2400
_STYLES = {Weight.MAIN: ButtonStyle.primary, Weight.GRAVE: ButtonStyle.danger}


class Colour(IntEnum):
    PLAIN = 0x5B8DEF
    WAITING = 0xF0B232
    GOOD = 0x3BA55D
    BAD = 0xDA373C
    SECRET = 0x9B6BDF
    QUIET = 0x80848E
    REFUSED = 0xE67E22


@dataclass(frozen=True, slots=True)
class Control:
    """A button, or with options a menu. Everyone who sees the card gets its `id`, so that holds no secret."""

    id: str
    label: str
    style: ButtonStyle = ButtonStyle.secondary
    options: tuple[Option, ...] = ()
    picks: int = 1


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: bytes
    alt: str = ""  # a picture's; any other file has none


@dataclass(slots=True)
class Card:
    blocks: list[str]  # Markdown, with a gap between one and the next
    rows: list[list[Control]] = field(default_factory=list)
    colour: Colour = Colour.QUIET
    files: list[Attachment] = field(default_factory=list)


@dataclass(slots=True)
class PublicCard(Card):
    pings: Sequence[int] = ()


@dataclass(slots=True)
class PrivateCard(Card):
    pass


@dataclass(frozen=True, slots=True)
class Form:
    id: str
    title: str
    blanks: tuple[Blank, ...]


@dataclass(slots=True)
class Reply:
    public: PublicCard | None = None
    private: PrivateCard | None = None
    form: Form | None = None


def control_id(campaign_id: int, verb: str, *arguments: object) -> str:
    return ":".join(map(str, (PREFIX, campaign_id, verb, *arguments)))


def offer_rows(campaign_id: int, rows: Iterable[Iterable[Offer]], *, spare: bool = False) -> list[list[Control]]:
    return [
        [
            Control(
                control_id(campaign_id, "offer", offer.key),
                offer.label,
                _STYLES.get(offer.weight, ButtonStyle.secondary),
                offer.options,
                offer.picks,
            )
            for offer in row
            if spare or offer.weight is not Weight.SPARE
        ]
        for row in rows
    ]


def note(text: str, colour: Colour = Colour.QUIET) -> PrivateCard:
    return PrivateCard([markup.lines(text)], colour=colour)


def paged(title: str, lines: Sequence[str], page: int, page_id: str, more: str = "More") -> PrivateCard:
    """One page of some lines of Markdown. A button to `page_id`, with the number after it, leads to the next."""
    pages: list[list[str]] = [[]]
    room = PAGE_LENGTH
    for text in lines:
        if len(text) > room and pages[-1]:
            pages.append([])
            room = PAGE_LENGTH
        pages[-1].append(text)
        room -= len(text) + 1
    page = max(1, min(page, len(pages)))
    heading = markup.heading(title + (f" · page {page}" if len(pages) > 1 else ""))
    onward = [[Control(f"{page_id}:{page + 1}", more)]] if page < len(pages) else []
    return PrivateCard(["\n".join([heading, *pages[page - 1]])], onward)
