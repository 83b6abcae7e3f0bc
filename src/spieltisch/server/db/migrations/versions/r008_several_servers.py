"""What several processes need: stored hints, an order of packs, and indexes for the work that waits."""

import sqlalchemy as sa
from alembic import op

revision = "008"
down_revision = "007"


def upgrade() -> None:
    op.create_table(
        "hints",
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.add_column("uploaded_packs", sa.Column("number", sa.Integer, nullable=False, server_default="0"))
    if op.get_bind().dialect.name == "sqlite":
        op.execute("UPDATE uploaded_packs SET number = rowid")
    op.create_index("ix_tables_due", "tables", ["due", "changed"])
    op.create_index("ix_tables_pack", "tables", ["pack"])
    pending = sa.text("content IS NULL")
    op.create_index(
        "ix_reviews_pending", "reviews", ["number"], sqlite_where=pending, postgresql_where=pending
    )
