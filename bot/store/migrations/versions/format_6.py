"""Format 6: clocks, what parts equal points, freezes, and the tables of timed runs."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"

# An author's credit counts as one way.
WAYS = """
UPDATE plays SET ways = CASE WHEN solved_at IS NULL THEN 1
    ELSE (SELECT count(*) FROM answers WHERE play_id = plays.id) END
WHERE solved_at IS NOT NULL OR points > 0
"""

TOTALS = """
UPDATE members SET (ways, wrong, untimed) = (
    SELECT coalesce(sum(ways), 0), coalesce(sum(tries) - count(solved_at), 0),
        count(CASE WHEN plays.points > 0 THEN 1 END)
    FROM plays JOIN rounds ON rounds.id = plays.round_id
    WHERE plays.user_id = members.user_id AND plays.server_id = members.server_id
        AND mode = 'daily'
)
"""

# A round whose reveal is still to come has ended nobody's streak yet.
FREEZES_AFTER = """
UPDATE schedules SET freezes_after = coalesce((
    SELECT max(id) FROM rounds WHERE schedule_id = schedules.id AND NOT EXISTS (
        SELECT 1 FROM posts WHERE round_id = rounds.id AND purpose = 'reveal'
            AND due_at IS NOT NULL AND last_claimed_at IS NULL AND message_id IS NULL
    )
), 0)
"""


def upgrade() -> None:
    op.add_column("servers", sa.Column("tied_until", sa.BigInteger()))
    op.execute("UPDATE servers SET tied_until = recapped_until")
    op.add_column(
        "schedules", sa.Column("clock", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("schedules", _count("freezes_after"))
    op.execute(FREEZES_AFTER)
    op.add_column("rounds", sa.Column("shown_ms", sa.BigInteger()))
    op.add_column("remnants", sa.Column("seen_ms", sa.BigInteger()))
    op.add_column("plays", _count("ways"))
    op.add_column("plays", sa.Column("seen_ms", sa.BigInteger()))
    op.add_column("plays", sa.Column("took_ms", sa.BigInteger()))
    op.execute(WAYS)
    for name in "ways", "wrong", "took_ms", "untimed":
        op.add_column("members", _count(name))
    op.execute(TOTALS)
    op.create_table(
        "days",
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("puzzles", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_days"),
    )
    _bouts()
    _runs()


def _bouts() -> None:
    op.create_table(
        "bouts",
        _serial(),
        *_texts("stamp", "author_name", "kind", "level", "locale"),
        *_numbers("author_id", "opens_at", "closes_at"),
        *(sa.Column(name, sa.BigInteger()) for name in ("opponent_id", "rematch_of")),
        sa.Column("opponent_name", sa.Text()),
        sa.Column("is_told", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_bouts"),
        sa.UniqueConstraint("rematch_of", name="uq_bouts_rematch_of"),
        sqlite_autoincrement=True,
    )
    for column in "author_id", "opponent_id":
        op.create_index(f"ix_bouts_{column}", "bouts", [column])


def _runs() -> None:
    op.create_table(
        "runs",
        _serial(),
        *_texts("stamp", "mode", "kind"),
        *_numbers("user_id", "seven", "opens_at", "closes_at", "to_beat", "score"),
        *(sa.Column(name, sa.BigInteger()) for name in ("server_id", "bout_id", "number")),
        sa.Column("legs", sa.JSON(), nullable=False),
        sa.Column("shared", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_runs_server_id", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["bout_id"], ["bouts.id"], name="fk_runs_bout_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
        sa.UniqueConstraint("user_id", "number", name="uq_runs_user_id_number"),
        sa.UniqueConstraint("bout_id", "user_id", name="uq_runs_bout_id_user_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_runs_bests", "runs", ["server_id", "mode", "kind", "user_id", "score"])
    op.create_index("ix_runs_closes_at", "runs", ["closes_at"])


def _serial() -> sa.Column[int]:
    return sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger(), nullable=False) for name in names]


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
