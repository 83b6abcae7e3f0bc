"""The results of finished games, and each person's running totals."""

import sqlalchemy as sa
from alembic import op

from spieltisch.server.db.schema import Seconds

revision = "010"
down_revision = "009"


def upgrade() -> None:
    op.create_table(
        "results",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("finished", Seconds, nullable=False),
        sa.Column("table_id", sa.Text),
        sa.Column("rated", sa.Boolean, nullable=False),
    )
    op.create_table(
        "result_seats",
        sa.Column(
            "result", sa.Integer, sa.ForeignKey("results.number", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="SET NULL"), index=True),
        sa.Column("level", sa.Text),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "running_totals",
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("finished", Seconds, primary_key=True),
        sa.Column("result", sa.Integer, sa.ForeignKey("results.number"), primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("points", sa.BigInteger, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("uncertainty", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
