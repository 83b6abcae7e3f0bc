"""People with their devices and tables, invitations, time limits and turn notices."""

import sqlalchemy as sa
from alembic import op

from spieltisch.server.db.schema import Seconds

revision = "009"
down_revision = "008"


def upgrade() -> None:
    _add_columns()
    _add_tables()


def _add_columns() -> None:
    for flag in ("listed", "turn_by_bot"):
        op.add_column("tables", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    for table, kind, names in (
        ("tables", sa.Text(), ("origin", "follows", "earlier_scores", "result")),
        ("tables", sa.Integer(), ("turn_seconds", "turn_seat", "awaited")),
        ("tables", Seconds, ("turn_began", "deadline", "notice_at", "finished")),
        ("seats", sa.Text(), ("colour", "departure")),
        ("moves", Seconds, ("made",)),
        ("uploads", Seconds, ("added",)),
    ):
        for name in names:
            op.add_column(table, sa.Column(name, kind))
    for table in ("uploads", "uploaded_packs"):
        op.add_column(table, sa.Column("person_id", sa.Text))
        op.create_index(f"ix_{table}_person_id", table, ["person_id"])
    op.create_index("ix_tables_listed", "tables", ["listed", "finished", "changed"])
    for name in ("follows", "deadline", "notice_at"):
        op.create_index(f"ix_tables_{name}", "tables", [name])


def _add_tables() -> None:
    op.create_table(
        "people",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("created", Seconds, nullable=False),
        sa.Column("link_hash", sa.Text, unique=True),
        sa.Column("link_until", Seconds),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("key_hash", sa.Text, nullable=False, unique=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("created", Seconds, nullable=False),
        sa.Column("seen", Seconds, nullable=False),
    )
    op.create_table(
        "holdings",
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
        sa.Column("host", sa.Boolean, primary_key=True),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("since", Seconds, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
    )
    op.create_table(
        "invitations",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "host_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("created", Seconds, nullable=False),
    )
    op.create_table(
        "invited_seats",
        sa.Column(
            "invitation_id", sa.Text, sa.ForeignKey("invitations.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("bot", sa.Text),
        sa.Column("screen", sa.Text),
        sa.Column("colour", sa.Text),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), index=True),
    )
    op.create_table(
        "subscriptions",
        sa.Column("device_id", sa.Text, sa.ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
    )
    op.create_table(
        "site_values",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
