"""Format 2: puzzles dealt ahead, members and their totals, locales, and what streaks rest on."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

SOLVERS = """
UPDATE rounds SET solvers = (SELECT count(solved_at) FROM plays WHERE round_id = rounds.id)
WHERE id IN (SELECT round_id FROM plays)
"""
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
    for name in "solvers", "lost_seconds":
        op.add_column(
            "rounds", sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
        )
    op.add_column("rounds", sa.Column("locale", sa.Text()))
    op.execute(SOLVERS)
    op.create_index("ix_rounds_closes_at", "rounds", ["closes_at"])
    op.create_index(
        "ix_rounds_streaks", "rounds", ["schedule_id", "closes_at", "excused", "solvers", "id"]
    )
    op.drop_index("ix_plays_user_id")
    op.create_index("ix_plays_streaks", "plays", ["user_id", "server_id", "solved_at", "round_id"])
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
