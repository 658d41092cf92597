"""Format 2: puzzles dealt ahead, members with their names and totals, locales, and lost time."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

TOTALS = """
INSERT INTO members (server_id, user_id, points, solved)
SELECT rounds.server_id, plays.user_id, sum(
    CASE rounds.level WHEN 'easy' THEN 5 WHEN 'medium' THEN 10 WHEN 'hard' THEN 15 ELSE 20 END
    * (4 - plays.hints)
), count(*)
FROM plays JOIN rounds ON rounds.id = plays.round_id
WHERE plays.solved_at IS NOT NULL AND rounds.server_id IS NOT NULL
GROUP BY rounds.server_id, plays.user_id
"""


def upgrade() -> None:
    for name in "locale", "next_puzzle", "next_kind", "next_level":
        op.add_column("schedules", sa.Column(name, sa.Text()))
    op.add_column("schedules", sa.Column("next_score", sa.Double()))
    op.add_column(
        "rounds", sa.Column("lost_seconds", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.add_column("rounds", sa.Column("locale", sa.Text()))
    op.create_index("ix_rounds_closes_at", "rounds", ["closes_at"])
    op.create_table(
        "members",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("points", sa.BigInteger(), nullable=False),
        sa.Column("solved", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_members_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "user_id", name="pk_members"),
    )
    op.create_index("ix_members_user_id", "members", ["user_id"])
    op.execute(TOTALS)
