"""The tables and columns of format 3."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "owed",
        sa.Column("campaign_id", sa.BigInteger, sa.ForeignKey("campaign.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("due_at", sa.BigInteger, nullable=False, index=True),
        sa.Column("sent", sa.Integer, nullable=False),
        sa.Column("is_held", sa.Boolean, nullable=False),
        sa.Column("post", sa.String, nullable=False),
    )
    op.create_table(
        "adventure",
        sa.Column("campaign_id", sa.BigInteger, sa.ForeignKey("campaign.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("since", sa.Integer, primary_key=True),
        sa.Column("until", sa.Integer),
        sa.Column("folded", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )
    op.execute("UPDATE notice SET topic = 'orphaned' WHERE topic = 'deleted'")
    op.execute("UPDATE notice SET topic = 'locked' WHERE topic = 'archived'")
    op.add_column("entry", sa.Column("unread_by", sa.BigInteger))
    unread = sa.text("unread_by IS NOT NULL")
    op.create_index(
        "ix_entry_unread", "entry", ["campaign_id", "unread_by"], sqlite_where=unread, postgresql_where=unread
    )
    op.add_column("atlaspage", sa.Column("star", sa.String, nullable=False, server_default=""))
