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
    op.add_column("entry", sa.Column("discovered_on", sa.String))
    discovered = sa.text("discovered_on IS NOT NULL")
    columns = ["campaign_id", "seq", "discovered_on"]
    op.create_index("ix_entry_discovered", "entry", columns, sqlite_where=discovered, postgresql_where=discovered)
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
