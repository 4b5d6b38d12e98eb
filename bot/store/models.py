"""The schema. Every change to it needs a migration in `migrations/versions`."""

from typing import Any

from sqlalchemy import BigInteger, ForeignKeyConstraint, Index, text
from sqlmodel import Field, SQLModel

_REMEMBERED = text("memory IS NOT NULL")
_UNREAD = text("unread_by IS NOT NULL")


def _bigint(**options: Any) -> Any:
    return Field(sa_type=BigInteger, **options)


def _id() -> Any:
    return _bigint(primary_key=True, sa_column_kwargs={"autoincrement": False})


def _campaign_id() -> Any:
    return _bigint(primary_key=True, foreign_key="campaign.id", ondelete="CASCADE")


class Campaign(SQLModel, table=True):
    id: int = _id()
    guild_id: int = _bigint()
    channel_id: int = _bigint(unique=True)  # `-id` while in no channel (detached): staged for import, or being erased
    due_at: int | None = _bigint(index=True)  # when its next timer fires
    erase_at: int | None = _bigint(index=True)  # when to erase it, if it is detached or has lost its channel
    queued: bytes | None  # die results fixed in advance for coming rolls, too many to store with every entry
    swapping: bool | None  # whether a large change to its worlds is still being applied


class EntryRow(SQLModel, table=True):
    """One entry of a campaign's log. The newest holds the campaign as it stands."""

    __tablename__ = "entry"
    __table_args__ = (
        Index("ix_entry_unread", "campaign_id", "unread_by", sqlite_where=_UNREAD, postgresql_where=_UNREAD),
        Index("ix_entry_memory", "campaign_id", "seq", sqlite_where=_REMEMBERED, postgresql_where=_REMEMBERED),
    )

    campaign_id: int = _campaign_id()
    seq: int = Field(primary_key=True)  # counts all entries, from 1
    turn: int  # counts only the entries that players saw
    kind: str  # a `records.Kind`
    seen: bool  # by players
    secret_rolls: str  # the names of its secret rolls, each between spaces
    has_money: bool  # whether it has ledger lines
    memory: str | None  # the JSON of what it adds to the campaign's `Memory`
    unread_by: int | None = _bigint()  # the player who has yet to open the GM's private note in this entry
    undone: bool
    actor_id: int | None = _bigint()
    at: int = _bigint()  # when it was made, in Unix time
    interaction_id: int | None = _bigint(unique=True)  # so that an event delivered twice applies once
    format: int  # the `records.FORMAT` of the next three columns
    public: bytes  # a packed `PublicRecord`
    secret: bytes  # a packed `SecretRecord`
    snapshot: bytes | None  # a packed `Snapshot`, or None in the older entries of an imported campaign


class WorldRow(SQLModel, table=True):
    """One world. `body` is its JSON, and the other columns are copied from that for searching."""

    __tablename__ = "atlaspage"
    __table_args__ = (
        Index("ix_atlaspage_name", "campaign_id", "folded", "hidden", "label"),
        Index("ix_atlaspage_place", "campaign_id", "sector", "across", "down"),
    )

    campaign_id: int = _campaign_id()
    id: int = Field(primary_key=True)
    folded: str  # the name, normalised for matching
    label: str  # the name with the sector and hex
    hidden: bool
    sector: str
    across: int | None  # the hex's column
    down: int | None  # the hex's row
    star: str  # a brief JSON of what players know, so that a whole sector is quick to read
    body: str


class SwapRow(SQLModel, table=True):
    """The versions not in use of some worlds that an entry changed. Undo and redo exchange them with `WorldRow`s."""

    __tablename__ = "atlasswap"

    campaign_id: int = _campaign_id()
    seq: int = Field(primary_key=True)
    first_id: int = Field(primary_key=True)  # the lowest world id in the batch
    due: bool  # whether that exchange has been asked for, and has yet to be made
    worlds: bytes


class OwnTable(SQLModel, table=True):
    """A GM's own dice table. A row never changes. The state names its digest, so undo restores the old table."""

    campaign_id: int = _campaign_id()
    digest: str = Field(primary_key=True)
    body: str


class PictureRow(SQLModel, table=True):
    """A GM's own map of a world, which the world's chart names by digest."""

    __tablename__ = "picture"

    campaign_id: int = _campaign_id()
    digest: str = Field(primary_key=True)
    seq: int  # the entry that last put it in use
    jpeg: bytes


class SceneRow(SQLModel, table=True):
    """One version of a scene, current from entry `since` up to but not including entry `until`."""

    __tablename__ = "scene"

    campaign_id: int = _campaign_id()
    id: int = Field(primary_key=True)
    since: int = Field(primary_key=True)
    until: int | None
    body: str


class AdventureRow(SQLModel, table=True):
    """One version of an adventure, current from entry `since` up to but not including entry `until`."""

    __tablename__ = "adventure"

    campaign_id: int = _campaign_id()
    id: int = Field(primary_key=True)
    since: int = Field(primary_key=True)
    until: int | None
    body: str


class Person(SQLModel, table=True):
    user_id: int = _id()
    zone: str | None
    quiet_from: int  # the local hour from which the user is not pinged
    quiet_until: int
    away: bool


class Participant(SQLModel, table=True):
    """A user who appears anywhere in a campaign's log, recorded so that `/me forget` can find them."""

    user_id: int = _id()
    campaign_id: int = _campaign_id()


class RefusedForm(SQLModel, table=True):
    """What a user typed into a form that was refused. It is erased with their `Participant` row."""

    __table_args__ = (
        ForeignKeyConstraint(
            ["user_id", "campaign_id"], ["participant.user_id", "participant.campaign_id"], ondelete="CASCADE"
        ),
    )

    id: int = _id()  # of the interaction that submitted it
    user_id: int = _bigint()
    campaign_id: int = _bigint()
    erase_at: int = _bigint()
    body: str


class PendingNotice(SQLModel, table=True):
    """A notice about a campaign that a GM has yet to be sent."""

    __tablename__ = "notice"

    user_id: int = _id()
    campaign_id: int = _campaign_id()
    topic: str = Field(primary_key=True)  # a `notices.Reason`
    since_seq: int  # a notice about secret rolls lists those from this entry on


class OutboxRow(SQLModel, table=True):
    """An entry whose card, ping or reminder has yet to reach its channel."""

    __tablename__ = "owed"

    campaign_id: int = _campaign_id()
    seq: int = Field(primary_key=True)
    due_at: int = _bigint(index=True)  # when it is next to be tried
    sent: int  # how many of its messages have been sent
    is_held: bool  # the bot may not post there, and the GMs have been notified
    post: str  # the JSON of an `outbox.Post`
