"""Format 9: an index of each player's open runs.

A forgotten player's duels and Today now stay, under an id below 0, and `hinted` holds the taps of
each press of Hint.
"""

from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    op.create_index("ix_runs_user_id_closes_at", "runs", ["user_id", "closes_at"])
