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
    sa.Column("listed", sa.Boolean, nullable=False, server_default=sa.false()),
    # "lesson" or "played-on" if the table began so, "new" otherwise. Null: it is older than this column.
    sa.Column("origin", sa.Text),
    # The table whose rematch this is. That one may be gone.
    sa.Column("follows", sa.Text),
    # JSON: in a match, the scores of its earlier games, in the order of this table's seats.
    sa.Column("earlier_scores", sa.Text),
    # "entered" if people enter the rolls and draws.
    sa.Column("chance", sa.Text, nullable=False, server_default="drawn"),
    # JSON: what the moves do not say. See `TableChange.stored_entries` and `real_table/entries.py`.
    sa.Column("entries", sa.Text),
    sa.Column("turn_seconds", sa.Integer),
    # The turn under way. Its times are seconds of uptime.
    sa.Column("turn_seat", sa.Integer),
    sa.Column("turn_began", Seconds),
    sa.Column("turn_by_bot", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("deadline", Seconds),
    # When the awaited person is to get a notice, or a reminder. Null once nothing is left to send.
    sa.Column("notice_at", Seconds),
    # These repeat what the moves say, so that a list need not replay them. `result` is JSON.
    sa.Column("awaited", sa.Integer),
    sa.Column("finished", Seconds),
    sa.Column("result", sa.Text),
    sa.Index("ix_tables_listed", "listed", "finished", "changed"),
    sa.Index("ix_tables_follows", "follows"),
    sa.Index("ix_tables_deadline", "deadline"),
    sa.Index("ix_tables_notice_at", "notice_at"),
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
    # Null means: the usual colour of a seat with this number.
    sa.Column("colour", sa.Text),
    # "resigned" or "left" if the person has given the seat to its bot.
    sa.Column("departure", sa.Text),
)

notices = sa.Table(
    "notices",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("moves", sa.Integer, nullable=False),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("bot", sa.Text),
    # Null for the host's hand-over or new link.
    sa.Column("kind", sa.Text),
)

moves = sa.Table(
    "moves",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("chosen", sa.Boolean, nullable=False),
    sa.Column("made", Seconds),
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
    sa.Column("person_id", sa.Text, index=True),
    sa.Column("added", Seconds),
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
    sa.Column("person_id", sa.Text, index=True),
    sa.Column("version", sa.Integer, nullable=False, server_default="1"),
)

# What a row of `uploaded_packs` held before it was replaced.
pack_versions = sa.Table(
    "pack_versions",
    metadata,
    sa.Column("pack_id", Id, sa.ForeignKey("uploaded_packs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("changed", Seconds, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("facts", sa.Text, nullable=False),
    sa.Column("whole", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
)

balance_reports = sa.Table(
    "balance_reports",
    metadata,
    sa.Column("pack_id", Id, sa.ForeignKey("uploaded_packs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    # Orders the reports that wait or run. Null for the others.
    sa.Column("place", sa.Integer, index=True),
    # The games last asked for, and those in `content`, which is HTML.
    sa.Column("wanted", sa.Integer, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("content", sa.Text),
)

# Unsaved work in an editor.
drafts = sa.Table(
    "drafts",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column(
        "person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.Column("game", sa.Text, nullable=False),
    # What it started from. No foreign key: the work outlives the pack.
    sa.Column("pack", sa.Text),
    sa.Column("version", sa.Integer),
    sa.Column("name", sa.Text, nullable=False),
    # Counts its changes. `writer` stands for the browser that made the last one.
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("writer", sa.Text),
    sa.Column("changed", Seconds, nullable=False),
    # The index gives their sum without reading the drafts.
    sa.Column("size", sa.Integer, nullable=False, index=True),
    # JSON: the whole pack, unchecked.
    sa.Column("content", sa.Text, nullable=False),
)

people = sa.Table(
    "people",
    metadata,
    sa.Column("id", Id, primary_key=True),
    # Empty until the person gives one.
    sa.Column("name", sa.Text, nullable=False),
    # JSON.
    sa.Column("settings", sa.Text, nullable=False),
    sa.Column("created", Seconds, nullable=False),
    # The personal link that adds a device.
    sa.Column("link_hash", sa.Text, unique=True),
    sa.Column("link_until", Seconds),
)

devices = sa.Table(
    "devices",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column(
        "person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.Column("key_hash", sa.Text, nullable=False, unique=True),
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("created", Seconds, nullable=False),
    sa.Column("seen", Seconds, nullable=False),
)

# The tokens that a person holds at a table: at most one for seats, and the host's.
holdings = sa.Table(
    "holdings",
    metadata,
    sa.Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("table_id", Id, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, index=True),
    sa.Column("host", sa.Boolean, primary_key=True),
    sa.Column("token_hash", sa.Text, nullable=False),
    sa.Column("since", Seconds, nullable=False),
    # The person has taken the table off their list.
    sa.Column("hidden", sa.Boolean, nullable=False),
)

# A table that waits for its players. Once it starts, a row of `tables` takes its id.
invitations = sa.Table(
    "invitations",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("host_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("game", sa.Text, nullable=False),
    # JSON: the request for the table, without its seats.
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("listed", sa.Boolean, nullable=False),
    sa.Column("created", Seconds, nullable=False),
)

invited_seats = sa.Table(
    "invited_seats",
    metadata,
    sa.Column("invitation_id", Id, sa.ForeignKey("invitations.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    # A seat with neither a name nor a bot is open.
    sa.Column("name", sa.Text),
    sa.Column("bot", sa.Text),
    sa.Column("screen", sa.Text),
    sa.Column("colour", sa.Text),
    sa.Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), index=True),
)

# Where a device wants its turn notices.
subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("device_id", sa.Text, sa.ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("endpoint", sa.Text, nullable=False),
    sa.Column("p256dh", sa.Text, nullable=False),
    sa.Column("auth", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    # Of the page that subscribed.
    sa.Column("origin", sa.Text, nullable=False),
)

# A finished game. It outlives its table, so that no host can erase a loss.
results = sa.Table(
    "results",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("finished", Seconds, nullable=False),
    sa.Column("table_id", sa.Text),
    # Whether it counts in the standings. Only then does it have `running_totals`.
    sa.Column("rated", sa.Boolean, nullable=False),
    # Only for a game played on cardboard: the id that its score pad chose, and who entered it.
    sa.Column("entry_id", Id, index=True, unique=True),
    sa.Column("person_id", sa.Text, index=True),
    sa.Index("ix_results_game", "game", "finished", "number"),
)

result_seats = sa.Table(
    "result_seats",
    metadata,
    sa.Column("result", sa.Integer, sa.ForeignKey("results.number", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    # A seat with neither a person nor a bot's level is a guest's.
    sa.Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="SET NULL"), index=True),
    sa.Column("level", sa.Text),
    sa.Column("place", sa.Integer, nullable=False),
    sa.Column("score", sa.BigInteger, nullable=False),
    sa.Column("won", sa.Boolean, nullable=False),
    # Only for a game played on cardboard.
    sa.Column("name", sa.Text),
    sqlite_with_rowid=False,
)

# A person's figures in one game after each rated result. Those of a span are the difference of two rows.
running_totals = sa.Table(
    "running_totals",
    metadata,
    sa.Column("person_id", Id, sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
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

# What the whole site has once, such as its keys.
site_values = sa.Table(
    "site_values",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
