"""Format 4: named modes, stored points, and what keeps the game fair."""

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
    op.add_column("posts", _flag("is_public"))
    _schedules()


def _schedules() -> None:
    """Each keeps the number that its admins know, and each preset counts on from its last round."""
    op.add_column("schedules", _count("number"))
    op.execute("UPDATE schedules SET number = id")
    latest = """SELECT schedule_id, kind, max(number) FROM rounds
        WHERE schedule_id IS NOT NULL GROUP BY schedule_id, kind"""
    numbers: dict[int, dict[str, int]] = {}
    for schedule_id, kind, number in op.get_bind().execute(sa.text(latest)):
        numbers.setdefault(schedule_id, {})[kind] = number
    _add_map("schedules", "numbers", numbers)


def _add_map(name: str, column: str, by_id: dict[int, dict[str, int]]) -> None:
    op.add_column(name, sa.Column(column, sa.JSON(), nullable=False, server_default="{}"))
    table = sa.table(name, sa.column("id", sa.BigInteger()), sa.column(column, sa.JSON()))
    if rows := [{"row": id, column: held} for id, held in by_id.items()]:
        op.get_bind().execute(table.update().where(table.c.id == sa.bindparam("row")), rows)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
