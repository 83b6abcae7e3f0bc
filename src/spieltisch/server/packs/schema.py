"""The workshop's part of the database. Each change to it needs a migration."""

import sqlalchemy as sa

from spieltisch.server.db.schema import metadata

# Tables never refer to these. Each has its own copy in `packs`.
uploaded_packs = sa.Table(
    "uploaded_packs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("token_hash", sa.Text, nullable=False),
    # Seconds since 1970.
    sa.Column("changed", sa.Integer, nullable=False),
    # JSON. It stands before the long columns, so that a list need not read past them.
    sa.Column("facts", sa.Text, nullable=False),
    # JSON: what was vetted, with the built-in pack merged in.
    sa.Column("whole", sa.Text, nullable=False),
    # The user's own TOML, with its comments.
    sa.Column("text", sa.Text, nullable=False),
)
