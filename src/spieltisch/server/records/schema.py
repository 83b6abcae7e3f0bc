"""The study's part of the database. Each change to it needs a migration."""

import sqlalchemy as sa

from spieltisch.server.db.schema import metadata

uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("token_hash", sa.Text, nullable=False),
    # The index gives their sum without reading the records.
    sa.Column("size", sa.Integer, nullable=False, index=True),
    sa.Column("content", sa.Text, nullable=False),
)

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), unique=True),
    sa.Column("upload_id", sa.Text, sa.ForeignKey("uploads.id", ondelete="CASCADE"), unique=True),
    sa.Column("method", sa.Integer, nullable=False),
    # Empty while the review waits or runs.
    sa.Column("content", sa.Text),
)
