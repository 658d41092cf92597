"""Format 7: indexes for a queue that holds a year. A schedule's difficulty may be `adaptive`."""

from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_index("ix_queued_author_id", "queued", ["author_id"])
    op.create_index("ix_queued_puzzle_schedule_id", "queued", ["puzzle", "schedule_id"])
