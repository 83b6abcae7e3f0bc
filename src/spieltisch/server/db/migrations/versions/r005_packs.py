"""Uploaded packs."""

import sqlalchemy as sa
from alembic import op

from spieltisch.server.db.schema import Seconds

revision = "005"
down_revision = "004"


def upgrade() -> None:
    op.create_table(
        "uploaded_packs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("changed", Seconds, nullable=False),
        sa.Column("facts", sa.Text, nullable=False),
        sa.Column("whole", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
