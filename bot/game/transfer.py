"""Bringing a campaign in, sending it out, and deleting it."""

from functools import partial

from sqlalchemy import Connection

from bot.archive import export, restore
from bot.archive.export import Export
from bot.archive.restore import Rows, Summary
from bot.game.service import Game
from bot.game.session import Call, Played, Sitting
from bot.store import campaigns, models
from bot.store.campaigns import Latest
from bot.store.records import Desk
from rules.core.refusal import Refusal
from rules.core.text import personal, strong

CONFIRM_WITHIN_SECONDS = 3600


async def export_by_id(game: Game, campaign_id: int, *, journals: bool = True) -> Export:
    return await game.archivists.run(partial(export.export, game.database.setting, campaign_id, journals=journals))


async def export_here(game: Game, call: Call) -> Export:
    def campaign_id(sitting: Sitting) -> int:
        sitting.actor.require_gm()
        return sitting.campaign.id

    return await export_by_id(game, await game.look(call, campaign_id))


def _replaced(connection: Connection, call: Call, *, lock: bool = False) -> Latest | None:
    """The campaign that an import here would replace, which only its GM may do."""
    old = campaigns.in_channel(connection, call.channel_id, None, lock=lock)
    if old and call.user_id not in old.head.desk.gms:
        raise Refusal("This channel has a campaign, and only its GM can replace it. Import in another channel.")
    return old


def _is_offered_to(campaign: Latest, user_id: int) -> bool:
    return campaign.channel_id < 0 and campaign.head.desk.gms == [user_id]


async def offer_import(game: Game, call: Call, content: bytes) -> tuple[Summary, Latest | None]:
    """Check an export, and store it in no channel until the import is confirmed."""

    def make_room(connection: Connection) -> None:
        for campaign_id in campaigns.unreachable_of(connection, call.user_id):
            earlier = campaigns.by_id(connection, campaign_id, lock=True)
            if earlier and _is_offered_to(earlier, call.user_id):
                campaigns.detach(connection, campaign_id)
        campaigns.create(connection, call.id, call.guild_id, -call.id)
        campaigns.detach(connection, call.id, game.now + CONFIRM_WITHIN_SECONDS)

    await game.database.read(partial(_replaced, call=call))
    job = partial(restore.read, content, call.id, Desk([call.user_id], call.channel_id))
    async with game.archivists.stream(job) as results:
        await game.database.write(make_room)
        await game.erase_detached()
        for result in results:
            if isinstance(result, Rows):
                await game.database.write(partial(models.insert_rows, table=result.table, rows=result.rows))
    assert isinstance(result, Summary)
    await game.database.write(partial(campaigns.change, campaign_id=call.id, queued=result.queued))
    return result, await game.database.read(partial(_replaced, call=call))


async def confirm_import(game: Game, call: Call, offered_id: int, replacing: int) -> Played:
    def write(connection: Connection) -> Played:
        stale = Refusal("That import is out of date or already done. Use `/campaign import` again.")
        if offered_id not in campaigns.unreachable_of(connection, call.user_id):
            raise stale
        offered = campaigns.by_id(connection, offered_id, lock=True)
        if not (offered and _is_offered_to(offered, call.user_id) and (offered.erase_at or 0) > game.now):
            raise stale
        old = _replaced(connection, call, lock=True)
        if (old.id if old else 0) != replacing:
            raise stale
        if old:
            campaigns.detach(connection, old.id)
        campaigns.change(connection, offered_id, channel_id=call.channel_id, erase_at=None)
        sitting = game.sit(connection, call, lock=True)
        gm = personal(call.user_name, call.user_id)
        return sitting.remark(say=f"{strong(sitting.public.name)} carries on here, with {gm} as GM.")

    played = await game.commit(call, write)
    await game.erase_detached()
    return played
