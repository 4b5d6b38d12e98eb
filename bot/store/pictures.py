"""GMs' own pictures of worlds."""

import hashlib

from sqlalchemy import Connection, delete, insert, select

from bot.store.models import pages, pictures
from bot.store.queries import Queries
from bot.store.records import WORLD
from rules.core import Refusal

MOST_PICTURES = 25
_KEPT_FOR_UNDO = 5


def digest_of(jpeg: bytes) -> str:
    """The name under which a picture is stored."""
    return hashlib.sha256(jpeg).hexdigest()[:32]


def find(connection: Queries, campaign_id: int, digest: str | None) -> bytes | None:
    """The picture of this digest, if it is kept."""
    return (
        connection.scalar(select(pictures.c.jpeg).filter_by(campaign_id=campaign_id, digest=digest)) if digest else None
    )


def every(connection: Connection, campaign_id: int) -> list[bytes]:
    """All of a campaign's pictures."""
    return list(connection.scalars(select(pictures.c.jpeg).filter_by(campaign_id=campaign_id)))


def add(connection: Connection, campaign_id: int, seq: int, jpeg: bytes) -> None:
    """Store a picture, dropping all but the latest few that no world uses."""
    own = pictures.c.campaign_id == campaign_id
    digest = digest_of(jpeg)
    bodies = select(pages.c.body).where(pages.c.campaign_id == campaign_id, pages.c.body.contains('"picture":"'))
    used = {WORLD.parse(body).chart.picture for body in connection.scalars(bodies)}
    if len(used - {digest}) >= MOST_PICTURES:
        raise Refusal(f"A campaign has at most {MOST_PICTURES} pictures. Make room with `/world map remove:true`.")
    kept = connection.scalars(select(pictures.c.digest).where(own).order_by(pictures.c.seq.desc()))
    spare = [each for each in kept if each not in used][_KEPT_FOR_UNDO:]
    connection.execute(delete(pictures).where(own, pictures.c.digest.in_([digest, *spare])))
    connection.execute(insert(pictures).values(campaign_id=campaign_id, digest=digest, seq=seq, jpeg=jpeg))
