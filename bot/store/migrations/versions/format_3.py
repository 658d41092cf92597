"""Format 3: recaps, a server's own puzzles, reminders, races' own totals, and links to the page."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
RACES = """
FROM plays JOIN rounds ON rounds.id = plays.round_id
WHERE rounds.race_id IS NOT NULL AND plays.solved_at IS NOT NULL
"""
OWN = f"{RACES} AND plays.user_id = members.user_id AND plays.server_id = members.server_id"
WORTH = "CASE level WHEN 'easy' THEN 20 WHEN 'medium' THEN 40 WHEN 'hard' THEN 60 ELSE 80 END"
RACE_TOTALS = f"""
UPDATE members SET race_points = (SELECT sum({WORTH}) {OWN}), race_solved = (SELECT count(*) {OWN})
WHERE (server_id, user_id) IN (SELECT plays.server_id, plays.user_id {RACES})
"""


def upgrade() -> None:
    _servers()
    _members()
    _rounds()
    op.add_column("plays", _flag("shared", sa.false()))
    with op.batch_alter_table("posts") as posts:
        posts.add_column(_count("user_id"))
        posts.drop_constraint("uq_posts_round_id_purpose")
        posts.create_unique_constraint(
            "uq_posts_round_id_purpose_user_id", ["round_id", "purpose", "user_id"]
        )
    op.create_table(
        "queued",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("schedule_id", SERIAL, nullable=False),
        sa.Column("author_id", sa.BigInteger()),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("kind", "puzzle", "level")),
        sa.Column("score", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["schedule_id"], ["schedules.id"], name="fk_queued_schedule_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_queued"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_queued_schedule_id", "queued", ["schedule_id"])
    op.create_table(
        "link_keys",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_link_keys"),
    )


def _servers() -> None:
    op.add_column("servers", _flag("greeted", sa.false()))
    op.add_column("servers", _flag("recaps", sa.true()))
    for name in "winner_role_id", "recapped_until", "recap_at":
        op.add_column("servers", sa.Column(name, sa.BigInteger()))
    op.create_index("ix_servers_recap_at", "servers", ["recap_at"])
    op.execute("UPDATE servers SET greeted = true, recap_at = 1")


def _members() -> None:
    op.add_column("members", _count("race_points"))
    op.add_column("members", _count("race_solved"))
    op.add_column("members", sa.Column("reminded_in", sa.Text()))
    op.add_column("members", sa.Column("role_id", sa.BigInteger()))
    op.execute(RACE_TOTALS)
    op.execute("UPDATE members SET points = points - race_points, solved = solved - race_solved")


def _rounds() -> None:
    for name in "author_id", "opponent_id", "source_id":
        op.add_column("rounds", sa.Column(name, sa.BigInteger()))
    for name in "author_id", "opponent_id":
        given = sa.text(f"{name} IS NOT NULL")
        op.create_index(
            f"ix_rounds_{name}", "rounds", [name], sqlite_where=given, postgresql_where=given
        )


def _flag(name: str, default: sa.ColumnElement[bool]) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=default)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
