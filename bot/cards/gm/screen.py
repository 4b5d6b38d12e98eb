"""The GM screen: private cards with the secret rolls and state, and the buttons that only a GM can press.

A `seq` is a log entry's number. A `RollKey` is a `seq` and the index of a line in that entry.
"""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import islice

from bot import markup
from bot.cards.card import (
    MAX_MENU_OPTIONS,
    Colour,
    Control,
    PrivateCard,
    Verb,
    button_rows,
    confirmation_card,
    control_id,
    page_card,
    paginate,
    take_page,
)
from bot.cards.public import awaiting
from bot.game import history, undo
from bot.game.history import RollKey
from bot.game.moves import MoveResult
from bot.game.session import Session
from bot.store.log import UNDO_REACH, Entry
from rules.campaign import MenuOption, Owner, State, buttons
from rules.campaign.setup import configuring
from rules.core import Refusal, SecretNote, abridged, bold, dice, join_words, shorten, unmarked
from rules.core.text import impersonal

_MAX_AGENDA_LINES = 6
_MAX_AGENDA_CHARS = 1500
_MAX_QUESTION_CHARS = 300
_SECRET_STATE = 0  # the `seq` in the RollKey of a line of secret state, which belongs to no entry


def gm_controls(campaign_id: int, state: State, *, is_status: bool = False) -> list[list[Control]]:
    return button_rows(campaign_id, buttons.for_gm(state), show_all=is_status)


def _missing_questions(card: PrivateCard, state: State) -> list[str]:
    """Return the questions that the GM's buttons answer, leaving out any that the card already shows."""
    choices = buttons.choices_with_gm_buttons(state)
    questions = (awaiting.question_text(state.public, choice, _MAX_QUESTION_CHARS) for choice in choices)
    return [text for text in questions if not any(text.rpartition("…")[2] in block for block in card.blocks)]


def _secret_line(note: SecretNote) -> str:
    if note.is_prose:
        return markup.prose(note.words)
    return markup.small(note.words) if note.small else markup.line(note.for_gm)


def add_agenda(card: PrivateCard, campaign_id: int, state: State, *, is_status: bool = False) -> PrivateCard:
    """Put what is waiting for the GM at the top of a card, with the GM buttons that settle it."""
    if questions := _missing_questions(card, state):
        card.blocks.insert(0, "\n".join(questions[:_MAX_AGENDA_LINES]))
    on_card = "\n".join(card.blocks).splitlines()
    if agenda := [line for line in buttons.agenda(state) if markup.line(line) not in on_card]:
        shown = agenda[:_MAX_AGENDA_LINES]
        lines = [f"- {markup.line(shorten(impersonal(line), _MAX_AGENDA_CHARS // len(shown)))}" for line in shown]
        card.blocks.insert(0, "\n".join(["⏳ **Waiting for you**", *lines]))
    card.rows = gm_controls(campaign_id, state, is_status=is_status) + card.rows
    return card


def after_move(played: MoveResult) -> PrivateCard | None:
    """Return the secret notes of a move that a GM has just made, or None if there is nothing to show."""
    view = played.view
    if played.state is None or not (played.secrets or any(choice.owner is Owner.GM for choice in view.public.choices)):
        return None
    lines = list(map(_secret_line, played.secrets))
    card = paginate("Behind the screen", lines, 1, control_id(view.campaign_id, Verb.SECRET_NOTES, played.seq))
    card.blocks = card.blocks if lines else []
    return add_agenda(replace(card, colour=Colour.SECRET), view.campaign_id, played.state)


def turn_secrets(session: Session, turn: int, page: int) -> PrivateCard:
    """Return the secret notes behind the public card of this turn."""
    if not session.actor.is_gm:
        raise Refusal("The screen is for the GM's eyes only. `/status` and `/recap` show all that you can know.")
    return _entry_card(session, session.log.at_turn(turn), page)


def entry_secrets(session: Session, seq: int, page: int) -> PrivateCard:
    return _entry_card(session, session.log.at_seq(seq), page)


def _entry_card(session: Session, entry: Entry | None, page: int) -> PrivateCard:
    if entry is None:
        raise Refusal("That card is not in this campaign's log. `/gm screen` has the latest rolls.")
    campaign_id = session.campaign.id
    secrets = list(map(_secret_line, entry.secret.notes)) or ["Nothing was hidden in this move."]
    lines = [markup.small(_caption(entry)), *secrets]
    card = paginate("Behind the screen", lines, page, control_id(campaign_id, Verb.SECRET_NOTES, entry.seq))
    row = []
    if not entry.undone and len(session.log.undoable_moves(UNDO_REACH + 1, after_seq=entry.seq)) <= UNDO_REACH:
        row.append(Control(control_id(campaign_id, Verb.UNDO_TO, entry.seq), "Undo to here"))
    if undo.next_to_undo(session)[0] == entry.seq:
        row.append(Control(control_id(campaign_id, Verb.UNDO, entry.seq), "Undo this move"))
    if not entry.undone and any(note.roll for note in entry.secret.notes):
        row.append(Control(control_id(campaign_id, Verb.ROLLS, entry.seq, len(entry.secret.notes)), "Show a roll…"))
    card.rows.append(row)
    return add_agenda(replace(card, colour=Colour.SECRET), campaign_id, session.state)


def confirm_rewind(session: Session, seq: int) -> PrivateCard:
    """Ask a GM to confirm **Undo to here**, and say which moves it would take back."""
    moves = undo.plan_rewind(session, seq).moves
    text = (
        f"Take back {undo.describe(moves)}?\nWorlds, sites, scenes, tables, crew members, skills, orders and settings "
        "stay as they are now, but any discovery that is taken back is hidden again. If you change your mind, "
        "use `/gm redo`."
    )
    return confirmation_card(text, control_id(session.campaign.id, Verb.TAKE_BACK, seq, moves[0].seq), "Take back")


def _caption(entry: Entry) -> str:
    headline = abridged(unmarked(entry.public.headline), 80) or "Unseen by players"
    return f"{headline}{f' · {entry.public.by}' if entry.public.by else ''}{' · undone' if entry.undone else ''}"


def _secret_state_lines(session: Session) -> list[str]:
    secret = session.secret
    lines = []
    if secret.encounter_owed:
        lines.append("The next encounter on this trip cannot be avoided.")
    if secret.critical:
        lines.append(f"A critical hit is waiting for you to apply it: {bold(secret.critical.label)}.")
    if (landfall := secret.landfall) and landfall.starrise:  # the jump's real end, and how far out that is
        lines.append(f"The jump will end at {session.atlas.world(landfall.world_id).chart.name}, {landfall.starrise}.")
    if secret.wrong_turn:
        lines.append("The party took a wrong turn at the last fork.")
    for title, is_replay in (("Dice that will repeat after an undo", True), ("Dice that you have set", False)):
        queued = dice.by_roll([face for face in session.queued if face.again is is_replay])
        if rolls := [f"{roll} {abridged(dice.listed(faces), 40)}" for roll, faces in queued.items()]:
            lines.append(f"{title}: {'; '.join(rolls)}")
    return list(map(markup.line, lines))


def settings_card(session: Session) -> PrivateCard:
    names = [field.name for field in fields(session.public.settings)]
    lines = [f"- {markup.line(words)}" for words in configuring.describe_settings(session.public, names)]
    if tables := [*session.secret.tables, *session.secret.encounter_tables]:
        lines.append(markup.line(f"Your own tables: {join_words(tables)}."))
    return paginate("Settings", [*lines, "-# Change these with `/campaign set`."], 1, "")


def _history(session: Session, start: RollKey) -> Iterator[tuple[RollKey, str]]:
    """Yield the lines of secret state, then each entry's secret notes, newest first, from the key `start` on."""
    from_seq, from_index = start
    if from_seq == _SECRET_STATE:
        for index, text in islice(enumerate(_secret_state_lines(session)), from_index, None):
            yield (_SECRET_STATE, index), text
    entry = None
    for entry in session.log.secret_rolls(from_seq or session.campaign.seq):
        texts = ["\n" + markup.line(bold(_caption(entry))), *map(_secret_line, entry.secret.notes)]
        for index in range(from_index if entry.seq == from_seq else 0, len(texts)):
            yield (entry.seq, index), texts[index]
    if entry is None:
        yield start, "No secret roll has been made yet."


def overview(session: Session, page: int = 1, start: RollKey | None = None) -> PrivateCard:
    """Return a page of `/gm screen`, from `start` if a button gave it, or else by skipping the earlier pages."""
    lines, next_key, skipped = take_page(_history(session, start or (_SECRET_STATE, 0)), 0 if start else page - 1)
    page = page if start else skipped + 1
    campaign_id = session.campaign.id
    earlier = Control(control_id(campaign_id, Verb.OVERVIEW, page + 1, *next_key), "Earlier") if next_key else None
    card = page_card("GM screen", lines, page, earlier)
    links = [
        Control(control_id(campaign_id, Verb.SCENES, 1), "Scenes"),
        Control(control_id(campaign_id, Verb.ADVENTURES, 0, 1), "Adventures"),
        Control(control_id(campaign_id, Verb.SETTINGS), "Settings"),
    ]
    card.rows.append(links)
    return add_agenda(replace(card, colour=Colour.SECRET), campaign_id, session.state)


def reveal_menu(session: Session, start: RollKey | None = None, to: int = 0) -> PrivateCard:
    """Return a menu of secret rolls to show to the user `to`, or to the whole table if `to` is 0."""
    rolls = list(islice(history.secret_rolls(session, start), MAX_MENU_OPTIONS + 1))
    campaign_id = session.campaign.id
    if not rolls:
        raise Refusal("No secret roll has been made yet, so there is none to reveal.")
    options = tuple(MenuOption(f"{seq}.{index}", note.words) for (seq, index), note in rolls[:MAX_MENU_OPTIONS])
    rows = [[Control(control_id(campaign_id, Verb.REVEAL, to), "Secret rolls, newest first", options=options)]]
    rows += [[Control(control_id(campaign_id, Verb.ROLLS, *key, to), "Earlier")] for key, _ in rolls[MAX_MENU_OPTIONS:]]
    return PrivateCard([f"Which roll should {markup.mention(to) if to else 'the players'} see?"], rows, Colour.SECRET)
