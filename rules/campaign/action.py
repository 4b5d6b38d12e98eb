"""What a card can offer: a button, a menu or a form, each with the move that answers it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from rules.campaign.play import Play
from rules.campaign.state import Public, State

S = TypeVar("S")


class Emphasis(Enum):
    MAIN = auto()
    PLAIN = auto()
    GRAVE = auto()
    SPARE = auto()  # left off a move's own card


@dataclass(frozen=True, slots=True)
class FormField:
    """One line of a form."""

    label: str
    value: str = ""
    hint: str = ""
    required: bool = True


@dataclass(frozen=True, slots=True)
class MenuOption:
    value: str
    label: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Button:
    """`move` takes the play, then a form's answers or a menu's picks. `key` is all that Discord carries."""

    key: str
    label: str
    move: Callable[..., None]
    emphasis: Emphasis = Emphasis.PLAIN
    form: tuple[FormField, ...] = ()
    options: tuple[MenuOption, ...] = ()
    picks: int = 1


@dataclass(frozen=True)
class ChoiceType(Generic[S]):
    """How one kind of choice is answered: on the card, on the GM's screen, and by the deadline."""

    answers: Callable[[Public, S], list[Button]] = lambda public, subject: []
    rulings: Callable[[State, S], list[Button]] = lambda state, subject: []
    lapse: Callable[[Play, S], None] | None = None
    anyone_answers: bool = False  # the card's answers are open to the whole crew, whoever owns the choice
