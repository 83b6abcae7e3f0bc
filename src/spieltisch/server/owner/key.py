"""The key in the owner's link. Only its hash is stored."""

import hmac
from pathlib import Path

import sqlalchemy as sa

from spieltisch.server.db.direct import lacks_table, transaction
from spieltisch.server.db.site_values import set_site_value, site_value
from spieltisch.server.owner.errors import NoOwnerLink
from spieltisch.server.tokens import hashed, new_token

KEY_HASH = "owner_key_hash"


def new_owner_key(folder: Path, url: str | None) -> str:
    """Replace the key, in the PostgreSQL database at `url` or else in the data folder."""
    key = new_token()
    with transaction(folder, url, "change", NoOwnerLink) as connection:
        # Nothing is read first: SQLite waits for a server's write only at a transaction's first statement.
        try:
            set_site_value(connection, KEY_HASH, hashed(key))
        except sa.exc.DBAPIError as failure:
            if not lacks_table(failure):
                raise
            raise NoOwnerLink(
                "The database is empty, or comes from an older release. "
                "Start `spieltisch serve` on it once, and try again."
            ) from None
    return key


def is_owner_key(connection: sa.Connection, key: str) -> bool:
    return hmac.compare_digest(site_value(connection, KEY_HASH) or "", hashed(key))
