"""Tables with real dice and cards."""

import sqlalchemy as sa
from alembic import op

revision = "013"
down_revision = "012"


def upgrade() -> None:
    op.add_column("tables", sa.Column("chance", sa.Text, nullable=False, server_default="drawn"))
    op.add_column("tables", sa.Column("entries", sa.Text))
