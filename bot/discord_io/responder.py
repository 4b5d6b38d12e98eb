"""Answering an interaction exactly once, within Discord's time limit. After a failure, say whether it was saved."""

import asyncio
import logging
import sqlite3
from collections import Counter, OrderedDict, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

import discord
from sqlalchemy.exc import DBAPIError

from bot.cards import forms, replies
from bot.cards.card import Colour, Control, PrivateCard, Reply, Verb, control_id, text_card
from bot.cards.gm import screen
from bot.cards.public import awaiting
from bot.discord_io import notice_cards, send
from bot.discord_io.interactions import request_of
from bot.discord_io.send import Conversation
from bot.game import moves
from bot.game.moves import MoveResult
from bot.game.service import AlreadyApplied, Game
from bot.game.session import Request, Session
from bot.store import outbox
from rules.campaign import Move, buttons
from rules.campaign.play import NoSeat
from rules.core import NotNow, Refusal, TryInstead

log = logging.getLogger(__name__)
DEFER_AFTER_SECONDS = 1.5
_SEEN_IDS_KEPT = 2000
_ADVICE_BY_SAVED = {
    True: "Your move was saved, but I could not show it. `/status` shows where things stand.",
    False: "Nothing was saved or changed, so it is safe to try again.",
    None: "I cannot tell whether your move was saved. Look at `/status` before you try it again.",
}

Work = Callable[[Request], Awaitable[Reply]]


class Throttle:
    """Limits how much work each user has running, so that someone who floods the bot delays only themselves."""

    def __init__(self, at_once: int, longest_queue: int) -> None:
        self.longest_queue = longest_queue
        self._semaphores: dict[int, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(at_once))
        self._queue_lengths: Counter[int] = Counter()

    @asynccontextmanager
    async def wait_for_turn(self, user_id: int) -> AsyncIterator[None]:
        if self._queue_lengths[user_id] >= self.longest_queue:
            raise Refusal("I am still working through your earlier commands. Try that again in a moment.")
        self._queue_lengths[user_id] += 1
        try:
            async with self._semaphores[user_id]:
                yield
        finally:
            self._queue_lengths[user_id] -= 1
            if not self._queue_lengths[user_id]:
                del self._queue_lengths[user_id]
                del self._semaphores[user_id]


class Submission(NamedTuple):
    """A submitted form's id and the text of its fields."""

    form_id: str
    answers: list[str]


class _Expired(Exception):
    """Discord has told the user that the interaction failed. They may have resent it, so it must change nothing."""


def _describe_error(error: Exception) -> str:
    if not isinstance(error, DBAPIError):
        return "Something went wrong on my side."
    code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF  # the low byte is the primary error code
    reasons = {
        sqlite3.SQLITE_BUSY: "My database is locked just now.",
        sqlite3.SQLITE_FULL: "The disk is full on the computer that runs me.",
    }
    return reasons.get(code, "I could not use my database.")


def _add_next_steps(card: PrivateCard, refusal: Refusal, session: Session) -> None:
    """Add to a refusal's card the buttons for what can be done instead."""
    if isinstance(refusal, NotNow):
        view = session.view
        card.blocks.append("\n".join(awaiting.waiting_lines(view)))
        card.rows = screen.gm_controls(session.campaign.id, session.state) if session.actor.is_gm else []
        card.rows += awaiting.table_controls(view, show_all=True)
    elif isinstance(refusal, TryInstead):
        custom_id = control_id(session.campaign.id, Verb.BUTTON, buttons.alternative_key(session.public, refusal))
        card.rows = [[Control(custom_id, refusal.label, discord.ButtonStyle.primary)]]
    else:  # `NoSeat`: the user has not joined the crew
        card.rows = [awaiting.join_menu(session.view)]


async def _require_live(conversation: Conversation, *, may_be_late: bool) -> None:
    """Raise if the interaction has expired.

    After a reconnection, Discord replays missed interactions. The host's clock may be wrong, so test one by deferring.
    """
    if may_be_late:
        await conversation.defer()
    if conversation.expired:
        raise _Expired


class Responder:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._usual_lag = 0.0  # seconds from an interaction's timestamp to its arrival, including clock error
        self.in_flight: set[asyncio.Task[object]] = set()
        self._seen_ids: OrderedDict[int, None] = OrderedDict()
        self._quick_throttle = Throttle(at_once=4, longest_queue=100)
        self._slow_throttle = Throttle(at_once=1, longest_queue=3)

    async def answer(
        self,
        interaction: discord.Interaction,
        work: Work,
        *,
        discreet: bool = False,
        slow: bool = False,
        form: Submission | None = None,
    ) -> None:
        """Do an interaction's work and send its reply, deferring only if the work takes too long.

        The work comes first, so that the first response can be either a public card or a private refusal. `discreet`
        hides the typed options from the channel, `slow` picks the stricter throttle, and `form` is stored if refused.
        """
        if interaction.id in self._seen_ids:  # Discord has delivered it twice
            return
        self._seen_ids[interaction.id] = None
        if len(self._seen_ids) > _SEEN_IDS_KEPT:
            self._seen_ids.popitem(last=False)
        if task := asyncio.current_task():
            self.in_flight.add(task)
            task.add_done_callback(self.in_flight.discard)
        request = request_of(interaction)
        request.is_for_gms = bool(interaction.command and interaction.command.extras["gm"])
        discreet = discreet or request.is_for_gms
        conversation = Conversation(interaction)
        lag = self.game.clock() - interaction.created_at.timestamp()
        extra_lag = lag - self._usual_lag
        request.before_saving = partial(_require_live, conversation, may_be_late=abs(extra_lag) > DEFER_AFTER_SECONDS)
        throttle = self._slow_throttle if slow else self._quick_throttle
        working = asyncio.ensure_future(self._work(request, work, throttle, form))
        seconds_lost = extra_lag if 0 < extra_lag < DEFER_AFTER_SECONDS else 0
        await asyncio.wait([working], timeout=DEFER_AFTER_SECONDS - seconds_lost)
        if not working.done():
            await conversation.defer()
        try:
            if reply := await working:
                await conversation.reply(reply, discreet=discreet)
        except Exception as error:
            reply = None
            await conversation.send_private(self._error_card(request, error, form))
        if conversation.unposted:
            post, sent = conversation.unposted
            await self.game.database.write(partial(outbox.add, post=post, now=self.game.now, sent=sent))
        if conversation.acknowledged:
            self._usual_lag = lag
            await notice_cards.send_pending(self.game, request.user_id, conversation, reply.private if reply else None)
        if interaction.message:
            new_card = reply.public if reply and conversation.has_posted else None
            await send.update_pressed_card(interaction, interaction.message, new_card)

    async def _work(self, request: Request, work: Work, throttle: Throttle, form: Submission | None) -> Reply | None:
        reply = await self._reply_or_refusal(request, work, throttle)
        if form and reply and reply.private and not request.saved:
            await forms.save_refused(self.game, request, reply.private, *form)
        return reply

    async def _reply_or_refusal(self, request: Request, work: Work, throttle: Throttle) -> Reply | None:
        try:
            async with throttle.wait_for_turn(request.user_id):
                return await work(request)
        except (AlreadyApplied, _Expired):
            return None
        except Refusal as refusal:
            card = text_card(str(refusal), Colour.REFUSED)
            if isinstance(refusal, NotNow | TryInstead | NoSeat):
                await self.game.read(request, partial(_add_next_steps, card, refusal))
            return Reply(private=card)

    def _error_card(self, request: Request, error: Exception, form: Submission | None) -> PrivateCard:
        log.error("Interaction %s failed", request.id, exc_info=error)
        card = text_card(f"{_describe_error(error)} {_ADVICE_BY_SAVED[request.saved]}", Colour.BAD)
        if form:  # show the typed text instead of storing it, since the database may be what failed
            forms.add_typed_text(card, form.answers)
        return card

    async def change(
        self, interaction: discord.Interaction, work: Callable[[Session], MoveResult], *, discreet: bool = False
    ) -> None:
        await self.answer(interaction, partial(replies.apply_change, self.game, work=work), discreet=discreet)

    async def play(self, interaction: discord.Interaction, move: Move, *, discreet: bool = False) -> None:
        await self.change(interaction, lambda session: moves.make_move(session, move), discreet=discreet)

    async def show(self, interaction: discord.Interaction, card: Callable[[Session], PrivateCard]) -> None:
        """Answer privately with a card that only reads the campaign."""
        await self.answer_privately(interaction, partial(self.game.read, work=card))

    async def answer_privately(
        self, interaction: discord.Interaction, work: Callable[[Request], Awaitable[PrivateCard]], *, slow: bool = False
    ) -> None:
        async def reply(request: Request) -> Reply:
            return Reply(private=await work(request))

        await self.answer(interaction, reply, slow=slow)
