"""Format 11: a duel has a mode and knows its invitation, and a day's runs have an index.

A leg that is solved now keeps its answer.
"""

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def upgrade() -> None:
    op.add_column("bouts", sa.Column("mode", sa.Text, nullable=False, server_default="bout"))
    for name in "server_id", "channel_id", "message_id", "look_at":
        op.add_column("bouts", sa.Column(name, sa.BigInteger))
    for table, column in ("bouts", "look_at"), ("runs", "number"):
        given = sa.text(f"{column} IS NOT NULL")
        op.create_index(
            f"ix_{table}_{column}", table, [column], sqlite_where=given, postgresql_where=given
        )
