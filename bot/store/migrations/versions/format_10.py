"""Format 10: a server can post Today, and each player has a day of their own.

A server's table already named its members' Today, so they all count as having joined it.
"""

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.add_column("members", sa.Column("joined_day", sa.BigInteger))
    op.execute("UPDATE members SET joined_day = 1")
    # A day was closed when its last answer was sent, which a busy bot stored a moment later.
    op.execute("UPDATE runs SET closes_at = closes_at + 60 WHERE number IS NOT NULL")
    op.add_column("runs", sa.Column("active_ms", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column(
        "runs", sa.Column("hides_clock", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "calendars",
        sa.Column("user_id", sa.BigInteger, autoincrement=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("first_day", sa.BigInteger, nullable=False),
        sa.Column("excused", sa.JSON, nullable=False),
        sa.Column("hides_clock", sa.Boolean, nullable=False),
        sa.Column("remind_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("user_id", name="pk_calendars"),
    )
    op.create_index("ix_calendars_remind_at", "calendars", ["remind_at"])
    counts = "server_id", "number", "user_id", "points", "solved", "wrong"
    op.create_table(
        "day_scores",
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in counts),
        sa.PrimaryKeyConstraint("server_id", "number", "user_id", name="pk_day_scores"),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_day_scores_server_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_day_scores_user_id", "day_scores", ["user_id"])
    op.create_table(
        "outages",
        sa.Column("stop", sa.BigInteger, autoincrement=False),
        sa.Column("start", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("stop", name="pk_outages"),
    )
