"""Results of games played on cardboard, and an index for the history."""

import sqlalchemy as sa
from alembic import op

revision = "012"
down_revision = "011"


def upgrade() -> None:
    op.add_column("results", sa.Column("entry_id", sa.Text))
    op.add_column("results", sa.Column("person_id", sa.Text))
    op.add_column("result_seats", sa.Column("name", sa.Text))
    op.create_index("ix_results_entry_id", "results", ["entry_id"], unique=True)
    op.create_index("ix_results_person_id", "results", ["person_id"])
    op.create_index("ix_results_game", "results", ["game", "finished", "number"])
