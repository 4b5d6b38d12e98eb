"""Builds forms, checks for text that Discord has cut short, and gives back what was typed into a refused form."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot import markup
from bot.cards.card import Attachment, Control, Form, PrivateCard, Verb, control_id
from bot.cards.gm import adventures, scene_list
from bot.game.service import Game
from bot.game.session import Request, Session
from bot.store import people
from bot.store.records import Codec
from rules.campaign import MAX_FIELD_LENGTH, Action, short_hash
from rules.campaign.scenes import rulings
from rules.core import Refusal, clean

_FORM_CODEC = Codec(Form)
_TRIM_ALLOWANCE = 2  # characters; Discord drops any spaces and line breaks at which a text was cut
_MAX_QUOTED_LENGTH = 400


def for_action(session: Session, action: Action) -> Form:
    """Return the form that one of the rules' buttons opens."""
    session.actor.require_seat(session.public.crew)
    title = action.name.removesuffix("…")
    return Form(control_id(session.campaign.id, Verb.BUTTON, action.key), title, action.form)


def for_narration(session: Session, to: int = 0, name: str = "one player") -> Form:
    """Return the form for `/gm say`. If `to` is a user's id, the text is a private note for that user."""
    title = f"A note for {name}" if to else "Narration"
    return Form(control_id(session.campaign.id, Verb.SAY, to), title, rulings.form_fields(is_private=bool(to)))


def _fills_box(text: str) -> bool:
    """Return whether a text is as long as a box allows, counting UTF-16 units as a browser does."""
    return len(text.encode("utf-16-le", errors="replace")) // 2 >= MAX_FIELD_LENGTH - _TRIM_ALLOWANCE


def require_uncut(text: str, advice: str = "Shorten it.") -> None:
    """Refuse a text that fills its box, since Discord may have silently cut it to fit."""
    if _fills_box(text):
        raise Refusal(
            f"That text fills its box, which holds {MAX_FIELD_LENGTH:,} characters, "
            "so Discord has probably cut it short. "
            f"It ends “…{clean(text[-40:])}”. {advice} Nothing was changed."
        )


def join_boxes(boxes: Sequence[str]) -> str:
    """Join a form's boxes into one adventure text. A line that was cut, and retyped in the next box, counts once."""
    parts = list(filter(None, boxes))
    if not parts:
        raise Refusal("Paste the adventure's text into the form, or attach it as a file.")
    require_uncut(parts[-1], "Put the rest in the next box, or attach it all as a file.")
    for index, next_part in enumerate(parts[1:]):
        whole_lines, _, cut_line = parts[index].rpartition("\n")
        if _fills_box(parts[index]) and next_part.startswith(cut_line):
            parts[index] = whole_lines
    return "\n".join(parts)


def _by_id(session: Session, form_id: str) -> Form:
    """Return the form with this id, or refuse if it can no longer be submitted."""
    match form_id.split(":")[2:]:  # the verb and its arguments
        case [Verb.BUTTON, key]:
            return for_action(session, session.button(key))
        case [Verb.SAY, to]:
            return for_narration(session, int(to))
        case [Verb.ADVENTURE]:
            return adventures.form(session)
        case [Verb.SCENE, scene_id, name_token]:
            scene = session.script.scene(int(scene_id))
            if scene and short_hash(scene.name) == name_token:
                return scene_list.form(session, scene.name)
    raise Refusal("That form is out of date, because the game has changed since it was opened.")


def add_typed_text(card: PrivateCard, answers: Sequence[str]) -> None:
    """Add what was typed to a card, so that it can be copied. A long text is attached as a file."""
    text = "\n".join(filter(None, answers))
    if len(text) > _MAX_QUOTED_LENGTH:
        card.files.append(Attachment("what-you-typed.txt", text.encode(errors="replace")))
    elif text:
        card.blocks.append(markup.lines("\n".join(["You typed:", *map(clean, text.splitlines())])))


async def save_refused(game: Game, request: Request, card: PrivateCard, form_id: str, answers: Sequence[str]) -> None:
    """Save a refused form, and give the card a button that reopens it. If the form is stale, show what was typed."""
    try:
        campaign_id, form = await game.read(request, lambda session: (session.campaign.id, _by_id(session, form_id)))
    except Refusal:
        add_typed_text(card, answers)
        return
    fields = tuple(replace(box, value=text) for box, text in zip(form.fields, answers, strict=False))
    body = _FORM_CODEC.text(replace(form, fields=fields))
    await game.database.write(
        lambda connection: people.save_refused_form(
            connection, request.id, request.user_id, campaign_id, game.now, body
        )
    )
    card.rows.insert(
        0, [Control(control_id(campaign_id, Verb.REOPEN_FORM, request.id), "Mend it", ButtonStyle.primary)]
    )


async def load_refused(game: Game, request: Request, refused_id: int) -> Form:
    body = await game.database.read(partial(people.find_refused_form, form_id=refused_id, user_id=request.user_id))
    if body is None:
        raise Refusal(f"I no longer have what you typed. I keep it for only {people.REFUSED_FORM_HOURS} hours.")
    return _FORM_CODEC.parse(body)
