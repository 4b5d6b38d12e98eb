"""Importing worlds. The file is read and merged in a worker process, and the result is saved as one move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from random import Random

from sqlalchemy import Connection

from bot.game import moves
from bot.game.moves import MoveResult
from bot.game.service import Game
from bot.game.session import Request, Session
from bot.importers import world_files
from bot.store import campaigns, outbox
from bot.store.atlas import StoredAtlas
from bot.store.database import read_in_worker
from bot.store.records import WORLD
from bot.store.swaps import Part, pack_parts
from rules.campaign import Play
from rules.campaign.setup import subsectors, world_editing
from rules.campaign.ship import stuck
from rules.campaign.worlds import discovery, merge
from rules.campaign.worlds.merge import MergeResult
from rules.campaign.worlds.state import World
from rules.core import Refusal, clean, count_of, quoted, shorten

_WORLDS_CHANGED = "The campaign's worlds changed while the file was being read. Import it again."


@dataclass(frozen=True, slots=True)
class Upload:
    filename: str
    content: bytes
    sector: str  # the sector that the GM has picked from the file, or an empty string


@dataclass(frozen=True, slots=True)
class Report:
    format: str
    added: list[str]
    updated: list[str]
    hidden: int  # how many of the added worlds are hidden
    merged: MergeResult  # without its worlds, which can be thousands
    warnings: list[str]
    withheld: str  # a token that identifies the file, if players know only the name and hex of any of its worlds


@dataclass(frozen=True, slots=True)
class _PreparedImport:
    report: Report
    parts: list[Part]  # the added and updated worlds, packed
    ship_world: World | None  # the ship's world if the file changes it, or a starting world if the ship had no world
    atlas_version: tuple[int, int | None]


def _atlas_version(campaign: campaigns.LoadedCampaign) -> tuple[int, int | None]:
    """Return the values that must not change between reading the worlds and writing them."""
    world = campaign.snapshot.state.public.world
    return campaign.snapshot.meta.atlas_edits, world.id if world else None


def _prepare(connection: Connection, campaign_id: int, upload: Upload, random: Random) -> _PreparedImport:
    """Read a file and merge it with the stored worlds, writing nothing."""
    campaign = campaigns.by_id(connection, campaign_id)
    atlas = StoredAtlas(connection, campaign_id)
    if campaign is None or campaign.swapping:
        raise Refusal(_WORLDS_CHANGED)
    public = campaign.snapshot.state.public
    secret = campaign.snapshot.state.secret
    tables = atlas.tables(secret)
    parsed = world_files.read(upload.content, tables, upload.sector)
    stem = shorten(clean(PurePath(upload.filename).stem), 24)
    existing = list(map(WORLD.parse, atlas.bodies()))
    merged = merge.merge_worlds(parsed.drafts, existing, stem, campaign.snapshot.state, tables, random)
    discovery.require_room_for_worlds(atlas, len(merged.added))
    changed = sorted([*merged.added, *merged.updated], key=lambda world: world.chart.id)
    if public.world is None:
        ship_world = subsectors.pick_starting_world(public, [world for world in changed if not world.dossier.hidden])
    elif ship_world := next((world for world in changed if public.is_at(world.chart)), None):
        if ship_world.dossier.hidden:
            parsed.warnings.append(f"The ship is at {ship_world.chart.name}, so it was not hidden.")
        ship_world.dossier.hidden = False
    if ship_world and ship_world.dossier.withheld:
        ship_world.dossier.stop_withholding()
    token = next((draft.withheld for draft in parsed.drafts), "")
    worlds = {world.chart.id: world for world in (*existing, *changed)}
    is_withheld = any(world.dossier.withheld == token for world in worlds.values())
    report = Report(
        parsed.format,
        [world.chart.name for world in merged.added],
        [world.chart.name for world in merged.updated],
        sum(world.dossier.hidden for world in merged.added),
        replace(merged, added=[], updated=[], problems=parsed.problems + merged.problems),
        parsed.all_warnings(),
        token if is_withheld else "",
    )
    parts = list(pack_parts((world.chart.id, world) for world in changed))
    return _PreparedImport(report, parts, ship_world, _atlas_version(campaign))


async def import_worlds(game: Game, request: Request, upload: Upload) -> tuple[Report, MoveResult | None]:
    """Merge a file's worlds into the campaign. Return a report, and the move if any world changed."""
    request.campaign_id = await game.check_access(request)
    random = Random(game.random.getrandbits(128))
    work = partial(_prepare, campaign_id=request.campaign_id, upload=upload, random=random)
    prepared = await game.import_workers.run(partial(read_in_worker, game.database.setting, work))
    report = prepared.report
    ship_world = prepared.ship_world

    def record_import(play: Play) -> None:
        play.secret.worlds_made += len(report.added)
        play.whisper(
            f"Imported {count_of(len(report.added + report.updated), 'world')} from {quoted(upload.filename)}."
        )
        if ship_world and play.public.world:
            play.public.world = ship_world.chart
            play.secret.dossier = ship_world.dossier
        elif ship_world:
            world_editing.start_ship_at(play, ship_world)

    def write(session: Session) -> MoveResult:
        if _atlas_version(session.campaign) != prepared.atlas_version:
            raise Refusal(_WORLDS_CHANGED)
        session.draft.change_worlds(prepared.parts)
        return moves.make_move(session, record_import)

    if not prepared.parts:
        return report, None
    move_result = await game.change(request, write)
    await _recheck_routes(game, move_result)
    return report, move_result


async def _recheck_routes(game: Game, move_result: MoveResult) -> None:
    """Recheck the ship's routes and jobs. The move that changed the worlds ran before they were swapped in."""

    def recheck(session: Session) -> None:
        result = moves.make_move(session, lambda play: None, aside=True)  # an empty move, for its after-effects
        if result.record.notes:
            session.draft.changes.add(partial(outbox.add, post=result.post, now=session.now))

    public = move_result.view.public
    if stuck.is_stuck(public) or public.is_marooned or public.destination or public.jobs:
        await game.run_timer(move_result.view.campaign_id, recheck)


async def share_withheld(game: Game, request: Request, token: str) -> MoveResult:
    """Show players the details of the worlds from one imported file. Until now they knew only names and hexes."""
    move_result = await game.change(request, partial(_clear_withheld, token=token))
    await _recheck_routes(game, move_result)
    return move_result


def _clear_withheld(session: Session, token: str) -> MoveResult:
    def shared_worlds() -> Iterator[tuple[int, World]]:
        for world in session.atlas.withheld(token):
            world.dossier.withheld = ""
            yield world.chart.id, world

    parts = list(pack_parts(shared_worlds()))
    if not parts:
        raise Refusal("That file has nothing more to share about the worlds that players know.")
    session.draft.change_worlds(parts)
    confirmation = "Players can now read what the file says of each known world."
    return moves.make_move(session, lambda play: play.whisper(confirmation))
