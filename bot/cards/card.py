"""The parts of a message: cards, buttons, menus and forms. A card's type says whether it is public or private."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import TypeVar

from discord import ButtonStyle

from bot import markup
from bot.store.outbox import Post
from rules.campaign import Action, Emphasis, FormField, MenuOption, short_hash

K = TypeVar("K")
PREFIX = "d"  # begins the id of every control
PAGE_LENGTH = 2400  # characters
MAX_MENU_OPTIONS = 25  # Discord's limit
_MINOR = (Emphasis.SECONDARY, Emphasis.STATUS_ONLY)
_STYLES = {Emphasis.HIGHLIGHT: ButtonStyle.primary, Emphasis.DANGER: ButtonStyle.danger}


class Verb(StrEnum):
    """What a button, menu or form does. Old cards keep their ids, so a verb's value must never change."""

    BUTTON = "offer"  # one of the rules' own buttons, named by its key
    PICK = auto()  # a menu of the rules' own buttons, in which each line's value is a key
    REOPEN_FORM = "mend"  # opens a refused form again
    JOIN = auto()
    READ = auto()  # shows a player the private note that a GM has passed them
    RECAP = auto()
    EARLIER = auto()  # the previous page of a recap
    LOG = auto()
    LOGBOOK = auto()
    PURSE = auto()
    CREW = auto()
    RULES = auto()
    SCREEN = auto()  # the secret notes behind one public card
    IMPORT = auto()
    ERASE = auto()  # deletes a campaign that has lost its channel
    FORGET = auto()  # erases a user's data

    SAY = auto()
    SCENE = auto()  # the form for one scene
    SCENES = auto()  # the list
    ADVENTURE = auto()  # the form to add one
    ADVENTURES = auto()  # the list
    OFFER_HERE = auto()  # offers an adventure where the crew is now
    SHARE = auto()  # shows players what an import of worlds withheld
    UNDO = auto()
    UNDO_TO = auto()
    TAKE_BACK = auto()  # confirms an UNDO_TO
    REVEAL = auto()
    ROLLS = auto()  # the menu of secret rolls to reveal
    SECRET_NOTES = "working"  # the secret notes of one log entry
    OVERVIEW = auto()  # a page of `/gm screen`
    SETTINGS = auto()
    DELETE = auto()  # deletes this channel's campaign


# Every other verb is for GMs only, so a new verb is closed to players by default.
FOR_ANYONE = {
    Verb.BUTTON,
    Verb.PICK,
    Verb.REOPEN_FORM,
    Verb.JOIN,
    Verb.READ,
    Verb.RECAP,
    Verb.EARLIER,
    Verb.LOG,
    Verb.LOGBOOK,
    Verb.PURSE,
    Verb.CREW,
    Verb.RULES,
    Verb.SCREEN,  # it is on public cards, so it has its own refusal for players
    Verb.IMPORT,
    Verb.ERASE,
    Verb.FORGET,
}
SLOW_VERBS = {Verb.ADVENTURE, Verb.OFFER_HERE, Verb.IMPORT, Verb.FORGET, Verb.DELETE, Verb.ERASE}
VERBS_WITH_TURN = {Verb.SCREEN, Verb.LOG, Verb.READ}  # their first argument is the turn of the card they are on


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
    """A button, or a menu if it has options. Everyone who sees the card gets the `id`, so it must hold no secret."""

    id: str
    label: str
    style: ButtonStyle = ButtonStyle.secondary
    options: tuple[MenuOption, ...] = ()
    picks: int = 1  # how many of a menu's options must be selected
    terms: str = ""  # what a button costs or risks


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: bytes
    alt: str = ""  # only pictures have alt text
    caption: str = ""  # Markdown, shown just above the file


@dataclass(slots=True)
class Card:
    blocks: list[str]  # Markdown, with a gap between one and the next
    rows: list[list[Control]] = field(default_factory=list)
    colour: Colour = Colour.QUIET
    files: list[Attachment] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Alert:
    """A plain public message that pings. A ping inside a card would reach a phone as an empty notification."""

    text: str  # Markdown
    pings: Sequence[int]
    rows: Sequence[list[Control]] = ()


@dataclass(slots=True)
class PublicCard(Card):
    alert: Alert | None = None
    post: Post | None = None  # the outbox's record, from which the card is rebuilt and resent if Discord is down
    preceding: list["PublicCard"] = field(default_factory=list)  # overflowing prose, sent before this card

    @property
    def messages(self) -> list["PublicCard | Alert"]:
        """Return every message to send, in order."""
        return [*self.preceding, self, *filter(None, [self.alert])]


@dataclass(slots=True)
class PrivateCard(Card):
    """A card that is shown only to the user who is being answered."""


@dataclass(frozen=True, slots=True)
class Form:
    id: str
    title: str
    fields: tuple[FormField, ...]
    upload: str = ""  # the label of the file upload box, if the form has one


@dataclass(slots=True)
class Reply:
    public: PublicCard | None = None
    private: PrivateCard | None = None
    form: Form | None = None


def lookup_reply(card: PublicCard, *, is_gm: bool) -> Reply:
    """Return the reply to a read-only command. A GM gets it privately, as what they look up may reveal their plans."""
    return Reply(private=PrivateCard(card.blocks, card.rows, card.colour, card.files)) if is_gm else Reply(card)


def control_id(campaign_id: int, verb: Verb, *arguments: object) -> str:
    """Return a control's id, which tells the router what to do. `campaign_id` is 0 if it belongs to no campaign."""
    return ":".join(map(str, (PREFIX, campaign_id, verb, *arguments)))


def verb_of(custom_id: str) -> Verb | None:
    try:
        return Verb(custom_id.split(":")[2])
    except (IndexError, ValueError):
        return None


def _action_row(campaign_id: int, actions: Sequence[Action]) -> list[Control]:
    """Return the buttons, with the highlighted one first, and then the menus, with those that spend money last."""
    menus: dict[str, list[Action]] = {}
    for action in actions:
        if action.menu and action.emphasis is not Emphasis.HIGHLIGHT:
            menus.setdefault(action.menu, []).append(action)
    # A menu with one line and no detail is shown as a button.
    menus = {title: lines for title, lines in menus.items() if len(lines) > 1 or lines[0].detail}
    buttons = [action for action in actions if action.menu not in menus or action.emphasis is Emphasis.HIGHLIGHT]
    buttons.sort(key=lambda action: action.emphasis is not Emphasis.HIGHLIGHT)
    row = []
    for action in buttons:
        style = _STYLES.get(action.emphasis, ButtonStyle.secondary)
        button_id = control_id(campaign_id, Verb.BUTTON, action.key)
        row.append(Control(button_id, action.name, style, action.options, action.picks, action.terms_text))
    for title, lines in sorted(menus.items(), key=lambda menu: any(line.confirmation for line in menu[1])):
        options = tuple(MenuOption(line.key, line.label, line.detail) for line in lines[:MAX_MENU_OPTIONS])
        digest = short_hash("".join(option.value for option in options))  # gives each version of a menu its own id
        row.append(Control(control_id(campaign_id, Verb.PICK, digest), title, options=options))
    return row


def button_rows(campaign_id: int, rows: Iterable[Iterable[Action]], *, show_all: bool = False) -> list[list[Control]]:
    """Turn rows of the rules' buttons into controls. Minor buttons are left out unless `show_all` is set."""
    kept = ([action for action in row if show_all or action.emphasis not in _MINOR] for row in rows)
    return [_action_row(campaign_id, row) for row in kept]


def text_card(text: str, colour: Colour = Colour.QUIET) -> PrivateCard:
    return PrivateCard([markup.lines(text)], colour=colour)


def take_page(lines: Iterable[tuple[K, str]], skip: int = 0) -> tuple[list[str], K | None, int]:
    """Return one page of (key, Markdown) lines after skipping `skip` pages, reading no further than it must.

    The result is the page, the key at which the next page starts (or None), and the number of pages skipped, which is
    less than `skip` if the lines run out.
    """
    page: list[str] = []
    characters_left = PAGE_LENGTH
    skipped = 0
    for key, text in lines:
        if len(text) > characters_left and page:
            if skipped >= skip:
                return page, key, skipped
            page = []
            characters_left = PAGE_LENGTH
            skipped += 1
        page.append(text)
        characters_left -= len(text) + 1
    return page, None, skipped


def page_card(title: str, lines: Sequence[str], number: int, next_button: Control | None) -> PrivateCard:
    """Return a card with a page of lines under a heading, and the button to the next page if there is one."""
    heading = markup.heading(f"{title} · page {number}" if next_button or number > 1 else title)
    return PrivateCard(["\n".join([heading, *lines])], [[next_button]] if next_button else [])


def paginate(title: str, lines: Iterable[str], page: int, page_id: str) -> PrivateCard:
    """Return a card with one page of the lines. Its More button has the id `page_id:N`, where N is the next page."""
    shown, next_key, skipped = take_page(enumerate(lines), page - 1)
    return page_card(title, shown, skipped + 1, Control(f"{page_id}:{skipped + 2}", "More") if next_key else None)


def confirmation_card(text: str, button_id: str, label: str) -> PrivateCard:
    return PrivateCard([markup.lines(text)], [[Control(button_id, label, ButtonStyle.danger)]], Colour.WAITING)
