"""`/me forget`: taking a person out of every campaign's whole history."""

from functools import partial

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.game.service import Game
from bot.game.session import Call
from bot.store import campaigns, people
from bot.store.log import Log
from bot.store.records import HEAD, KEPT, TOLD, Head
from rules.core.refusal import Refusal
from rules.core.text import FORGOTTEN, forgotten

_ROWS_A_BATCH = 25


async def forget(game: Game, call: Call) -> None:
    """It goes in batches, so that play carries on meanwhile, and can be run again if it is cut short."""
    try:
        for campaign_id in await game.database.read(partial(people.campaigns_of, user_id=call.user_id)):
            seq: int | None = 0
            while seq is not None:
                seq = await game.commit(call, partial(_erase, game, call.user_id, campaign_id, seq))
        await game.commit(call, partial(people.forget, user_id=call.user_id))
    except DBAPIError:
        raise Refusal(
            "My database gave trouble, so you may be only partly forgotten. Press the button again."
        ) from None
    await game.database.scrub()


def _erase(game: Game, user_id: int, campaign_id: int, after_seq: int, connection: Connection) -> int | None:
    """Erase them from one batch of entries. Returns where the next batch starts, if there is one."""
    campaigns.lock_one(connection, campaign_id)
    history = Log(connection, campaign_id)
    rows = history.rows(after_seq, _ROWS_A_BATCH)
    for row in rows:
        told, kept, theirs = TOLD.unpack(row.told), KEPT.unpack(row.kept), row.actor_id == user_id
        told.by = FORGOTTEN if theirs else told.by
        for note in told.notes:
            note.text = forgotten(note.text, user_id)
        for secret in kept.secrets:
            secret.words = forgotten(secret.words, user_id)
        history.rewrite(
            row.seq,
            actor_id=None if theirs else row.actor_id,
            told=TOLD.pack(told),
            kept=KEPT.pack(kept),
            head=row.head and HEAD.pack(_without(HEAD.unpack(row.head), user_id)),
        )
    if len(rows) == _ROWS_A_BATCH:
        return int(rows[-1].seq)
    campaigns.wake_those_of(connection, user_id, game.now)  # their choices pass to others at the next tick
    people.withdraw(connection, campaign_id, user_id)
    return None


def _without(head: Head, user_id: int) -> Head:
    def others(users: list[int]) -> list[int]:
        return [user for user in users if user != user_id]

    crew, desk = head.state.public.crew, head.desk
    crew.members = [member for member in crew.members if member.player != user_id]
    desk.gms, desk.people = others(desk.gms), others(desk.people)
    for wait in desk.waits:
        wait.owners, wait.reminded = others(wait.owners), others(wait.reminded)
        wait.reminders.pop(user_id, None)
    return head
