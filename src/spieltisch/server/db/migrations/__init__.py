"""The migrations, which serve both databases.

A migration only adds, with defaults, so that servers of the release before go on during a rolling restart.
"""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from spieltisch.server.db import schema
from spieltisch.server.db.statements import lock_until_commit


def migrate(connection: sa.Connection, revision: str = "head") -> None:
    """Migrate within the connection's transaction. Of servers that start together, the first does it."""
    lock_until_commit(connection, "migration")
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def check_tables(connection: sa.Connection) -> None:
    """Fail with the database's own error if a table or a column is missing."""
    for table in schema.metadata.sorted_tables:
        connection.execute(sa.select(table).limit(0))


def is_known(revision: str) -> bool:
    return any(each.revision == revision for each in ScriptDirectory.from_config(_config()).walk_revisions())


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
