"""Hiding again what was revealed by play that is taken back, when the worlds otherwise stay as they are."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection

from bot.game.session import Session
from bot.store.log import UNDO_REACH, Entry
from bot.store.records import WORLD
from bot.store.swaps import Swaps
from rules.campaign.worlds import discovery
from rules.campaign.worlds.state import World


def _revelations(session: Session, moves: Iterable[Entry]) -> Iterator[tuple[World, list[str]]]:
    """Each world that these moves may have revealed something of, as the move found it, with the names revealed."""
    for move in moves:
        if move.secret.revealed:
            for bodies in session.swaps.bodies(move.seq):
                yield from ((WORLD.parse(body), move.secret.revealed) for body in bodies.values() if body)


def after_rewind(session: Session, moves: Iterable[Entry]) -> dict[int, World]:
    """The worlds that change when these moves are taken back, as they will be."""
    changed: dict[int, World] = {}
    for before, names in _revelations(session, moves):
        now = changed.get(before.chart.id) or session.atlas.find(before.chart.id)
        if now:
            changed[now.chart.id] = now
            discovery.conceal(now, before, names)
    return changed


def in_spared_move(session: Session, seq: int) -> dict[int, World]:
    """Mend the worlds that undoing a spared move will bring back, which are as the undone play had left them."""
    earlier = session.log.entries_at(session.log.undone_play(UNDO_REACH, before_seq=seq))
    changed: dict[int, World] = {}
    for before, names in _revelations(session, earlier):
        world_id = before.chart.id
        if body := session.swaps.stored(seq, world_id).get(world_id):
            discovery.conceal(changed.setdefault(world_id, WORLD.parse(body)), before, names)

    def amend(connection: Connection) -> None:
        for world in changed.values():
            Swaps(connection, session.campaign.id).amend(seq, world)

    session.changes.add(amend)
    return changed
