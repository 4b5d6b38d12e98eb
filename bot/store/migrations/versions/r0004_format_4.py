"""The tables of format 4."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    with op.batch_alter_table("scene") as scene:
        scene.drop_column("cue")
        scene.drop_column("folded")
    with op.batch_alter_table("adventure") as adventure:
        adventure.drop_column("folded")
        adventure.drop_column("title")
    op.add_column("entry", sa.Column("memory", sa.String))
    has_memory = sa.text("memory IS NOT NULL")
    columns = ["campaign_id", "seq"]
    op.create_index("ix_entry_memory", "entry", columns, sqlite_where=has_memory, postgresql_where=has_memory)
    op.create_table(
        "refusedform",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("campaign_id", sa.BigInteger, nullable=False),
        sa.Column("erase_at", sa.BigInteger, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id", "campaign_id"], ["participant.user_id", "participant.campaign_id"], ondelete="CASCADE"
        ),
    )
