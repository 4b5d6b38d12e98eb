"""The buttons, menus and forms that a card can show, each with the move that it makes."""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Generic, TypeVar

from rules.campaign.crew.state import Member
from rules.campaign.play import Play
from rules.campaign.state import PublicState, State
from rules.core import Tables

S = TypeVar("S")
MIN_HIGHLIGHT_CHANCE = 0.5  # a button with a lower chance of success is never highlighted
MAX_FIELD_LENGTH = 4000  # Discord's limit on one text box
_MAX_ONE_LINE_LENGTH = 400  # a text box that allows more characters than this has several lines


class Emphasis(Enum):
    HIGHLIGHT = auto()  # asks to be the highlighted button
    PLAIN = auto()
    DANGER = auto()  # shown in red
    SECONDARY = auto()  # left off a move's own card, but shown on `/status`, reminders and refusals
    STATUS_ONLY = auto()


class Urgency(IntEnum):
    """Of the buttons that ask to be highlighted, the one whose urgency comes first in this list wins."""

    FINDS = auto()  # what is best done before any one find is taken or left
    ANSWER = auto()
    REPAIR = auto()
    SALE = auto()
    REST = auto()
    SIGNAL = auto()
    TRAVEL = auto()
    ROUTINE = auto()


@dataclass(frozen=True, slots=True)
class FormField:
    label: str
    value: str = ""
    hint: str = ""
    required: bool = True
    length: int = _MAX_ONE_LINE_LENGTH  # the most characters allowed

    @property
    def has_lines(self) -> bool:
        return self.length > _MAX_ONE_LINE_LENGTH


@dataclass(frozen=True, slots=True)
class MenuOption:
    value: str
    label: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Confirmation:
    """Asks for a second press before a menu line spends money, so that picking the line is harmless."""

    label: str  # of the button that makes the move
    cost: int = 0  # negative for a sale
    on_credit: bool = False  # a player may overdraw the purse for it


@dataclass(frozen=True, slots=True)
class Action:
    """A button, menu or form. Discord carries only the `key`, which is used to find the action when it is pressed."""

    key: str
    name: str  # what it does, such as "Take off"
    move: Callable[..., None]  # takes the `Play`, and then a form's answers or a menu's picks
    emphasis: Emphasis = Emphasis.PLAIN
    form: tuple[FormField, ...] = ()
    options: tuple[MenuOption, ...] = ()
    picks: int = 1  # how many of the options must be picked
    closes_choice: bool = True  # false for an answer that leaves its choice open
    urgency: Urgency = Urgency.ROUTINE
    minutes: int = 0  # the game time that it will take, where that is known
    destination_id: int | None = None  # the id of the world that it takes the ship to
    menu: str = ""  # buttons with the same menu name are shown as lines of one menu
    detail: str = ""  # shown under its menu line. A menu with one line and no detail is shown as a button.
    confirmation: Confirmation | None = None
    terms: tuple[str, ...] = ()  # what it costs or risks, with any warning first. Empty strings are ignored.

    @property
    def terms_text(self) -> str:
        return ", ".join(filter(None, self.terms))

    @property
    def label(self) -> str:
        """The name, with any terms in brackets."""
        return f"{self.name} ({self.terms_text})" if self.terms_text else self.name


class Button(Action):
    """An action that all the players see. It is built from the public state and the known worlds alone."""


class GmButton(Action):
    """An action on the GM's screen, whose label may hold a secret."""


@dataclass(frozen=True)
class ChoiceType(Generic[S]):
    """How one kind of choice is answered: by the players, by the GM, or by default at its deadline."""

    subject: type[S]
    answers: Callable[[PublicState, Tables, S], Iterable[Button]] = lambda public, tables, subject: []
    gm_buttons: Callable[[State, S], Iterable[GmButton]] = lambda state, subject: []
    apply_default: Callable[[Play, S], None] | None = None
    # The crew member who must answer, for a choice that belongs to the pilot or the navigator.
    holder: Callable[[PublicState, S], Member | None] = lambda public, subject: None
    anyone_answers: bool = False  # the card's answers are open to the whole crew, whoever owns the choice
    apply_gm_default: Callable[[Play, S], None] | None = None  # used if the owner left the choice to the GM


def short_hash(text: str) -> str:
    """Return a short hash of some text, for use in a button's key."""
    return f"{zlib.crc32(text.encode()):x}"
