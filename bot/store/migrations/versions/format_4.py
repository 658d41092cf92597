"""Format 4: named modes, stored points, and what keeps the game fair."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

WORTH = "CASE level WHEN 'easy' THEN 20 WHEN 'medium' THEN 40 WHEN 'hard' THEN 60 ELSE 80 END"
POINTS = f"""
UPDATE plays SET points = (4 - hints) * (
    SELECT CASE WHEN mode IN ('daily', 'race') THEN {WORTH} ELSE 0 END
    FROM rounds WHERE rounds.id = plays.round_id
) / 4
WHERE solved_at IS NOT NULL AND server_id IS NOT NULL
"""


def upgrade() -> None:
    op.execute("UPDATE rounds SET mode = 'replay' WHERE source_id IS NOT NULL")
    op.execute("UPDATE rounds SET mode = 'duel' WHERE opponent_id IS NOT NULL")
    op.add_column("rounds", sa.Column("stamp", sa.Text()))
    op.add_column("plays", _count("points"))
    op.add_column("plays", sa.Column("hinted", sa.Text(), nullable=False, server_default=""))
    op.add_column("plays", sa.Column("hinted_at", sa.BigInteger()))
    op.execute(POINTS)
    _checkpoints()
    op.add_column("posts", _flag("is_public", sa.false()))
    op.add_column("posts", sa.Column("rests_until", sa.BigInteger()))
    op.add_column("members", sa.Column("inbox_id", sa.BigInteger()))
    _schedules()
    _week_starts()
    _new_tables()


def _checkpoints() -> None:
    op.add_column("plays", sa.Column("rating", sa.Double()))
    given, columns = sa.text("rating IS NOT NULL"), ["user_id", "solved_at", "round_id", "rating"]
    op.create_index(
        "ix_plays_checkpoints", "plays", columns, sqlite_where=given, postgresql_where=given
    )


def _schedules() -> None:
    """Each keeps the number that its admins know, and each preset counts on from its last round."""
    op.add_column("schedules", _count("number"))
    op.execute("UPDATE schedules SET number = id")
    op.add_column("schedules", _flag("next_is_shared", sa.true()))
    latest = """SELECT schedule_id, kind, max(number) FROM rounds
        WHERE schedule_id IS NOT NULL GROUP BY schedule_id, kind"""
    numbers: dict[int, dict[str, int]] = {}
    for schedule_id, kind, number in op.get_bind().execute(sa.text(latest)):
        numbers.setdefault(schedule_id, {})[kind] = number
    _add_map("schedules", "numbers", numbers)


def _week_starts() -> None:
    """The end of the last recapped week stays where it is. In any zone, it is close to a Monday."""
    ended = "SELECT id, recapped_until FROM servers WHERE recapped_until IS NOT NULL"
    starts = {}
    for server_id, at in op.get_bind().execute(sa.text(ended)):
        day = datetime.fromtimestamp(at, UTC).date() + timedelta(3)
        starts[server_id] = {str(day - timedelta(day.weekday())): at}
    _add_map("servers", "week_starts", starts)


def _new_tables() -> None:
    op.create_table(
        "remnants",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("puzzle", "mark")),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("tries", "hints")),
        sa.Column("hinted", sa.Text(), nullable=False),
        sa.Column("is_author", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_remnants_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "puzzle", "mark", name="pk_remnants"),
    )
    op.create_table(
        "pings",
        sa.Column("mark", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("mark", name="pk_pings"),
    )
    op.create_table(
        "decliners",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_decliners"),
    )


def _add_map(name: str, column: str, by_id: dict[int, dict[str, int]]) -> None:
    op.add_column(name, sa.Column(column, sa.JSON(), nullable=False, server_default="{}"))
    table = sa.table(name, sa.column("id", sa.BigInteger()), sa.column(column, sa.JSON()))
    if rows := [{"row": id, column: held} for id, held in by_id.items()]:
        op.get_bind().execute(table.update().where(table.c.id == sa.bindparam("row")), rows)


def _flag(name: str, default: sa.ColumnElement[bool]) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=default)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
