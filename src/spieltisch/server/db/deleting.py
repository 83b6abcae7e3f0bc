"""Delete a table, for the server and for `prune`."""

import sqlalchemy as sa

from spieltisch.server.db.schema import packs, tables
from spieltisch.server.db.statements import lock_until_commit


def delete_table(connection: sa.Connection, table_id: str, *conditions: sa.ColumnElement[bool]) -> bool:
    """Delete a table that meets the conditions, and its copy of the pack if no other table uses that."""
    digest = connection.scalar(sa.select(tables.c.pack).where(tables.c.id == table_id))
    lock_until_commit(connection, f"pack {digest}")
    deleted = connection.execute(tables.delete().where(tables.c.id == table_id, *conditions)).rowcount
    connection.execute(
        packs.delete().where(packs.c.digest == digest, ~sa.exists().where(tables.c.pack == digest))
    )
    return bool(deleted)
