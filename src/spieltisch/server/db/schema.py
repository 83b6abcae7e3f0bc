"""The database as it is today. Each change to it needs a migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

# Seconds since 1970. SQLite's integers have 64 bits anyway.
Seconds = sa.BigInteger().with_variant(sa.Integer, "sqlite")


class Id(sa.TypeDecorator[str]):
    """An id, which requests name. One with characters that a database cannot take just matches no row."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value if value is None or value.isprintable() else ascii(value)


packs = sa.Table(
    "packs",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("content", sa.Text, nullable=False),
)

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("options", sa.Text, nullable=False),
    sa.Column("pack", sa.Text, sa.ForeignKey("packs.digest"), nullable=False),
    sa.Column("host_hash", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("hold", sa.Boolean, nullable=False),
    sa.Column("held", sa.Boolean, nullable=False),
    # The server has the next move, so a process takes the table up if no other has claimed it.
    sa.Column("due", sa.Boolean, nullable=False),
    sa.Column("changed", Seconds, nullable=False),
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
    sa.Index("ix_tables_due", "due", "changed"),
    sa.Index("ix_tables_pack", "pack"),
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

# Each table's latest hints. The page that shows them may be connected to another process.
hints = sa.Table(
    "hints",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    # JSON.
    sa.Column("content", sa.Text, nullable=False),
)

uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("id", Id, primary_key=True),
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
_pending = reviews.c.content.is_(None)
sa.Index("ix_reviews_pending", reviews.c.number, sqlite_where=_pending, postgresql_where=_pending)


# Tables never refer to these. Each has its own copy in `packs`.
uploaded_packs = sa.Table(
    "uploaded_packs",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("token_hash", sa.Text, nullable=False),
    sa.Column("changed", Seconds, nullable=False),
    # JSON. It stands before the long columns, so that a list need not read past them.
    sa.Column("facts", sa.Text, nullable=False),
    # JSON: what was vetted, with the built-in pack merged in.
    sa.Column("whole", sa.Text, nullable=False),
    # The user's own TOML, with its comments.
    sa.Column("text", sa.Text, nullable=False),
    # Counts up, and orders the packs that were changed within one second.
    sa.Column("number", sa.Integer, nullable=False, server_default="0"),
)
