"""Routing buttons, menus and forms. All that is needed is in their ids and the database, so they survive restarts.

An id is `prefix:campaign id:verb:arguments...`. A campaign id of 0 means that the button works in any channel.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import discord

from bot import markup
from bot.cards import adventure_replies, card, confirmations, forms, replies, rulebook
from bot.cards.card import PREFIX, Colour, PrivateCard, PublicCard, Reply, Verb, text_card, verb_of
from bot.cards.gm import adventures, scene_list, screen
from bot.cards.public import listings, logbook, move_card, recap
from bot.discord_io import interactions, messages
from bot.discord_io.responder import Responder, Submission
from bot.game import admin, forgetting, history, moves, transfer, undo, world_import
from bot.game.moves import MoveResult
from bot.game.service import Game, NoCampaign
from bot.game.session import Request, Session
from rules.campaign import Actor, Move, buttons
from rules.campaign.crew import roster
from rules.campaign.scenes import editing, rulings
from rules.core import Refusal, Tables, bold

_OUT_OF_DATE = "That button is out of date. `/status` shows what you can do now."


async def route(responder: Responder, interaction: discord.Interaction) -> None:
    data: Mapping[str, Any] = interaction.data or {}
    is_form = interaction.type is discord.InteractionType.modal_submit
    custom_id = messages.form_id(data["custom_id"]) if is_form else data.get("custom_id", "")
    prefix, *parts = custom_id.split(":")
    if prefix != PREFIX:
        return
    answers = [text for _, text in sorted(interactions.form_fields(data))] if is_form else data.get("values", [])
    verb = verb_of(custom_id)

    async def work(request: Request) -> Reply:
        if verb is None or not parts[0].isdecimal():
            raise Refusal(_OUT_OF_DATE)
        arguments = parts[2:]
        request.campaign_id = int(parts[0]) or None
        request.is_for_gms = verb not in card.FOR_ANYONE
        if verb in card.VERBS_WITH_TURN and arguments and arguments[0].isdecimal():
            request.card_turn = int(arguments[0])
        if verb is Verb.ADVENTURE:
            return await _add_adventure(responder.game, request, answers, interactions.form_attachment(interaction))
        for answer in answers:
            forms.require_uncut(answer)
        return await _dispatch(responder.game, request, verb, arguments, answers)

    form = Submission(custom_id, answers) if is_form else None
    await responder.answer(interaction, work, slow=verb in card.SLOW_VERBS, form=form)


async def _add_adventure(game: Game, request: Request, fields: list[str], file: discord.Attachment | None) -> Reply:
    content = await interactions.download_adventure(file) if file else forms.join_boxes(fields)
    reply = await adventure_replies.add(game, request, content)
    if file and any(fields):
        assert reply.private
        reply.private.blocks.append("-# You attached a file, so I ignored the text in the boxes.")
    return reply


async def _dispatch(game: Game, request: Request, verb: Verb, arguments: list[str], answers: list[str]) -> Reply:
    """Do what a verb asks. `arguments` come from the id, and `answers` are a menu's picks or a form's fields."""
    numbers = [int(argument) for argument in arguments if argument.isdecimal()]

    async def change(work: Callable[[Session], MoveResult]) -> Reply:
        return await replies.apply_change(game, request, work)

    async def play(move: Move) -> Reply:
        return await change(lambda session: moves.make_move(session, move))

    async def press(key: str, *, is_picked: bool) -> Reply:
        prompt = await game.read(request, partial(_form_or_confirmation, key=key, is_picked=is_picked))
        return prompt or await play(partial(buttons.press, key=key))

    match verb, arguments, numbers:  # `numbers` holds those of the arguments that are numeric
        case Verb.BUTTON, [key], _ if answers:
            return await play(partial(buttons.press, key=key, answers=answers))
        case Verb.BUTTON, [key], _:
            return await press(key, is_picked=False)
        case Verb.PICK, _, _ if len(answers) == 1:
            return await press(answers[0], is_picked=True)
        case Verb.REOPEN_FORM, _, [refused_id]:
            return Reply(form=await forms.load_refused(game, request, refused_id))
        case Verb.JOIN, _, _ if answers:
            return await play(partial(roster.join, typed_role=answers[0]))
        case Verb.SCENE, [_, name_token], [scene_id, *_] if answers:
            return await play(lambda play: editing.submit_form(play, scene_id, name_token, *answers))
        case Verb.OFFER_HERE, _, [adventure_id]:
            return await adventure_replies.offer_here(game, request, adventure_id)
        case Verb.SAY, _, [user_id] if answers:
            return await play(
                lambda play: rulings.submit_form(play, answers[0], "".join(answers[1:]), _player(user_id))
            )
        case Verb.SHARE, [token], _:
            return await replies.move_reply(game, await world_import.share_withheld(game, request, token))
        case Verb.READ, _, [turn]:
            words = await game.change(request, lambda session: history.read_note(session, turn))
            card = PrivateCard([markup.heading("From the GM"), markup.prose(words)], colour=Colour.SECRET)
            return Reply(private=card)
        case Verb.UNDO, _, [seq]:
            return await change(partial(undo.undo, only_seq=seq))
        case Verb.TAKE_BACK, _, [seq, confirmed_seq]:
            return await change(partial(undo.rewind, seq=seq, confirmed_seq=confirmed_seq))
        case Verb.REVEAL, _, _ if picked := re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})", "".join(answers)):
            recipient = _player(next(iter(numbers), 0))
            return await change(partial(history.reveal_picked, key=(int(picked[1]), int(picked[2])), to=recipient))
        case Verb.IMPORT, _, [staged_id, replacing]:
            return await replies.move_reply(game, await transfer.confirm_import(game, request, staged_id, replacing))
        case Verb.ERASE, _, [campaign_id]:
            return Reply(private=text_card(f"{bold(await admin.delete_orphan(game, request, campaign_id))} is erased."))
        case Verb.DELETE, _, _:
            name = await admin.delete_campaign(game, request)
            text = f"{request.user_name} has deleted {bold(name)}, with all of its worlds and its log."
            return Reply(PublicCard([markup.line(text)], colour=Colour.BAD))
        case Verb.FORGET, _, _:
            await forgetting.forget(game, request)
            text = (
                "I have forgotten you. You are no longer in any crew, and I have erased your name, your rolls and "
                "your time zone."
            )
            return Reply(private=text_card(text))
        case Verb.RULES, [*topic, _], [*_, page]:
            return Reply(private=await rules_card(game, request, ":".join(topic), page))
        case _:
            return Reply(private=await game.read(request, partial(_read_only_card, verb=verb, numbers=numbers)))


def _player(user_id: int) -> Actor | None:
    """Return the actor for a player known only by id, as in a form or a menu, or None for id 0."""
    return Actor(user_id, "a player", is_gm=False) if user_id else None


def _form_or_confirmation(session: Session, key: str, *, is_picked: bool) -> Reply | None:
    """Return any form or confirmation to show before a button's move. `is_picked` means that it came from a menu."""
    action = session.button(key)
    if action.form:
        return Reply(form=forms.for_action(session, action))
    if is_picked and action.confirmation:
        return Reply(private=confirmations.confirm_menu_pick(session, action, action.confirmation))
    return None


def _read_only_card(session: Session, verb: Verb, numbers: list[int]) -> PrivateCard:
    user_id = session.actor.id or 0
    match verb, numbers:
        case Verb.SCREEN, [turn, page]:
            return screen.turn_secrets(session, turn, page)
        case Verb.SECRET_NOTES, [seq, page]:
            return screen.entry_secrets(session, seq, page)
        case Verb.OVERVIEW, [page]:
            return screen.overview(session, page)
        case Verb.OVERVIEW, [page, seq, index]:
            return screen.overview(session, page, (seq, index))
        case Verb.ROLLS, [seq, index, *to]:
            return screen.reveal_menu(session, (seq, index), *to[:1])
        case Verb.SETTINGS, _:
            return screen.settings_card(session)
        case Verb.SCENES, [page]:
            return scene_list.card(session, page)
        case Verb.ADVENTURES, [adventure_id, page]:
            return adventures.card(session, page, adventure_id)
        case Verb.UNDO_TO, [seq]:
            return screen.confirm_rewind(session, seq)
        case Verb.RECAP, [turn, index]:
            return replies.recap_card(session, (turn, index))
        case Verb.RECAP, _:
            return replies.recap_card(session)
        case Verb.EARLIER, [before_turn]:
            return recap.earlier_page(session.view, session.story, user_id, before_turn)
        case Verb.LOGBOOK, [page]:
            return logbook.card(session.campaign.id, session.public, session.logbook, page)
        case Verb.PURSE, [page]:
            return listings.purse_card(session.view, session.story, page)
        case Verb.CREW, [page]:
            return listings.crew_card(session.view, page)
        case Verb.LOG, [turn, page] if record := session.story.at_turn(turn):
            return move_card.full_log(session.campaign.id, turn, record, page)
    raise Refusal(_OUT_OF_DATE)


async def rules_card(game: Game, request: Request, topic: str | None, page: int = 1) -> PrivateCard:
    """Return a page of the rules with this channel's tables, or with the standard ones if it has no campaign."""
    try:
        return await game.read(request, lambda session: rulebook.card(topic, session.tables, session.actor.is_gm, page))
    except NoCampaign:
        return rulebook.card(topic, Tables(), as_gm=False, page=page)
