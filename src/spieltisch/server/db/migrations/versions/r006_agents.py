"""Notices about a user's own agents."""

import sqlalchemy as sa
from alembic import op

revision = "006"
down_revision = "005"


def upgrade() -> None:
    op.add_column("notices", sa.Column("kind", sa.Text))
