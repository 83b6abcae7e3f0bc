"""A table's options for automatic moves and for the last move, and each person's own hold."""

import sqlalchemy as sa
from alembic import op

revision = "007"
down_revision = "006"


def upgrade() -> None:
    op.add_column("tables", sa.Column("auto_moves", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column(
        "tables", sa.Column("hold_last_move", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("tables", sa.Column("last_move", sa.Text))
    op.add_column("tables", sa.Column("last_move_chosen", sa.Boolean))
    op.add_column("seats", sa.Column("hold", sa.Boolean))
