"""Format 5: receipts, so that an answer that the page sends twice is one try."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("plays", sa.Column("receipts", sa.Text(), nullable=False, server_default=""))
