"""Earlier versions of packs, their balance reports, and people's unfinished drafts."""

import sqlalchemy as sa
from alembic import op

from spieltisch.server.db.schema import Seconds

revision = "011"
down_revision = "010"


def upgrade() -> None:
    op.add_column("uploaded_packs", sa.Column("version", sa.Integer, nullable=False, server_default="1"))
    op.create_table(
        "pack_versions",
        *_pack_and_version(),
        sa.Column("changed", Seconds, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("facts", sa.Text, nullable=False),
        sa.Column("whole", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "balance_reports",
        *_pack_and_version(),
        sa.Column("place", sa.Integer, index=True),
        sa.Column("wanted", sa.Integer, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("content", sa.Text),
    )
    op.create_table(
        "drafts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("pack", sa.Text),
        sa.Column("version", sa.Integer),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("writer", sa.Text),
        sa.Column("changed", Seconds, nullable=False),
        sa.Column("size", sa.Integer, nullable=False, index=True),
        sa.Column("content", sa.Text, nullable=False),
    )


def _pack_and_version() -> tuple[sa.Column[str], sa.Column[int]]:
    pack = sa.ForeignKey("uploaded_packs.id", ondelete="CASCADE")
    return sa.Column("pack_id", sa.Text, pack, primary_key=True), sa.Column(
        "version", sa.Integer, primary_key=True
    )
