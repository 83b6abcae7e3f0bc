"""The database as it is today. Each change to it needs a migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

packs = sa.Table(
    "packs",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("content", sa.Text, nullable=False),
)

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("options", sa.Text, nullable=False),
    sa.Column("pack", sa.Text, sa.ForeignKey("packs.digest"), nullable=False),
    sa.Column("host_hash", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("hold", sa.Boolean, nullable=False),
    sa.Column("held", sa.Boolean, nullable=False),
    # The server has the next move, so it takes the table up again when it starts.
    sa.Column("due", sa.Boolean, nullable=False),
    # Seconds since 1970.
    sa.Column("changed", sa.Integer, nullable=False),
    # No foreign key: deleting the rematch must not change this table without a new version.
    sa.Column("rematch", sa.Text),
    # How many choices can still be undone. Null means: as many as replaying the moves allows.
    sa.Column("open_choices", sa.Integer),
    # The name of the lesson, until its learner plays freely.
    sa.Column("lesson", sa.Text),
    # Whether hints are allowed. Null means: only if one person plays.
    sa.Column("hints", sa.Boolean),
    sa.Column("auto_moves", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("hold_last_move", sa.Boolean, nullable=False, server_default=sa.false()),
    # The move that ends the game, while it waits for a hold to end. It is not yet in `moves`.
    sa.Column("last_move", sa.Text),
    sa.Column("last_move_chosen", sa.Boolean),
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text),
    sa.Column("bot", sa.Text),
    sa.Column("token_hash", sa.Text),
    # The person's own setting. Null means: the table's.
    sa.Column("hold", sa.Boolean),
)

notices = sa.Table(
    "notices",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("moves", sa.Integer, nullable=False),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("bot", sa.Text),
    # The kind of news about a custom agent. Null for a hand-over or a new link.
    sa.Column("kind", sa.Text),
)

moves = sa.Table(
    "moves",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("chosen", sa.Boolean, nullable=False),
    sqlite_with_rowid=False,
)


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
