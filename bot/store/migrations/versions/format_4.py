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
    op.add_column("plays", _count("points"))
    op.execute(POINTS)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
