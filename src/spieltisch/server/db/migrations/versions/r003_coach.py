"""A table's lesson, and whether it gives hints."""

import sqlalchemy as sa
from alembic import op

revision = "003"
down_revision = "002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("lesson", sa.Text))
    op.add_column("tables", sa.Column("hints", sa.Boolean))
