"""Exporting and importing a campaign. An import is first staged: stored in no channel until its sender confirms it."""

from functools import partial

from sqlalchemy import Connection, insert

from bot.archive import export, restore
from bot.archive.export import Export
from bot.archive.restore import Rows, Summary
from bot.game import moves
from bot.game.moves import MoveResult
from bot.game.service import Game
from bot.game.session import Request, Session
from bot.store import campaigns
from bot.store.campaigns import LoadedCampaign
from bot.store.database import QueryRunner
from bot.store.log import Log
from bot.store.records import Metadata
from rules.core import Refusal, bold, mark_personal

CONFIRM_WITHIN_SECONDS = 3600


async def export_by_id(game: Game, campaign_id: int, *, journals: bool = True) -> Export:
    return await game.archive_workers.run(partial(export.export, game.database.setting, campaign_id, journals=journals))


async def export_from_channel(game: Game, request: Request) -> Export:
    return await export_by_id(game, await game.check_access(request))


def _campaign_to_replace(connection: Connection, request: Request, *, lock: bool = False) -> LoadedCampaign | None:
    """Return the campaign that an import in this channel would replace. Refuse anyone but its GM."""
    old = campaigns.in_channel(connection, request.channel_id, None, lock=lock)
    if old and request.user_id not in old.snapshot.meta.gms:
        raise Refusal("This channel has a campaign, and only its GM can replace it. Import in another channel.")
    return old


def _insert(connection: Connection, batch: Rows) -> None:
    connection.execute(insert(batch.model), batch.rows)


def _is_staged_by(campaign: LoadedCampaign, user_id: int) -> bool:
    return campaign.is_detached and campaign.snapshot.meta.gms == [user_id]


async def stage_import(game: Game, request: Request, content: bytes) -> tuple[Summary, LoadedCampaign | None]:
    """Check and stage an exported file. Return its summary, and the campaign that it would replace."""

    def create_staged(connection: Connection) -> None:
        """Add the staged campaign's row, and discard any import that the sender staged earlier."""
        for campaign_id in campaigns.unreachable_ids(connection, request.user_id):
            earlier = campaigns.by_id(connection, campaign_id, lock=True)
            if earlier and _is_staged_by(earlier, request.user_id):
                campaigns.detach(connection, campaign_id)
        campaigns.create(connection, request.id, request.guild_id, channel_id=-request.id)  # in no channel
        campaigns.detach(connection, request.id, game.now + CONFIRM_WITHIN_SECONDS)

    await game.database.read(partial(_campaign_to_replace, request=request))  # refuses before the slow work
    job = partial(restore.read, content, request.id, Metadata([request.user_id], request.channel_id))
    async with game.archive_workers.stream(job) as results:
        await game.database.write(create_staged)
        await game.erase_detached()
        for result in results:
            if isinstance(result, Rows):
                await game.database.write(partial(_insert, batch=result))
    assert isinstance(result, Summary)  # the job's last result
    await game.database.write(partial(campaigns.update_row, campaign_id=request.id, queued=result.queued))
    return result, await game.database.read(partial(_campaign_to_replace, request=request))


def _shared_turns(connection: QueryRunner, old: LoadedCampaign, new: LoadedCampaign) -> dict[int, int]:
    """Map each replaced campaign's id to the last turn that it shares with the import, so that old cards still open."""
    old_entry = Log(connection, old.id).at_turn(new.turn)
    new_entry = Log(connection, new.id).at_turn(new.turn)
    if not (old_entry and new_entry and (old_entry.at, old_entry.public) == (new_entry.at, new_entry.public)):
        return {}
    return {old_id: min(turn, new.turn) for old_id, turn in old.snapshot.meta.replaced.items()} | {old.id: new.turn}


async def confirm_import(game: Game, request: Request, staged_id: int, replacing: int) -> MoveResult:
    """Move a staged import into the channel. `replacing` is the id of the campaign there, or 0."""

    def load_and_check(connection: Connection, *, lock: bool) -> tuple[LoadedCampaign, LoadedCampaign | None]:
        stale = Refusal("That import is out of date or already done. Use `/campaign import` again.")
        if staged_id not in campaigns.unreachable_ids(connection, request.user_id):
            raise stale
        staged = campaigns.by_id(connection, staged_id, lock=lock)
        if not (staged and _is_staged_by(staged, request.user_id) and (staged.erase_at or 0) > game.now):
            raise stale
        old = _campaign_to_replace(connection, request, lock=lock)
        if (old.id if old else 0) != replacing:
            raise stale
        return staged, old

    staged, old = await game.database.read(partial(load_and_check, lock=False))

    def announce(session: Session) -> MoveResult:
        session.meta.replaced = _shared_turns(session.connection, old, staged) if old else {}
        gm = mark_personal(request.user_name, request.user_id)
        return moves.append_aside(
            session, say=f"{bold(session.public.name)} has been imported, and carries on here with {gm} as GM."
        )

    changes, result = await game.prepare(staged, request, announce)

    def attach(connection: Connection) -> None:
        load_and_check(connection, lock=True)
        changes.save(connection)
        if old:
            campaigns.detach(connection, old.id)
        campaigns.update_row(connection, staged_id, channel_id=request.channel_id, erase_at=None)

    await game.commit(request, attach)
    await game.erase_detached()
    return result
