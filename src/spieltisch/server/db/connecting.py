"""Choose between the two databases."""

from pathlib import Path

from spieltisch.core.util.extras import requires_extra
from spieltisch.server.db.database import Database
from spieltisch.server.db.sqlite.database import SqliteDatabase


def open_database(folder: Path, url: str | None) -> Database:
    """The PostgreSQL database at `url`, or else the file in `folder`, migrated. Raises `CannotStart`."""
    if url is None:
        return SqliteDatabase(folder)
    require_postgres()
    from spieltisch.server.db.postgres.database import PostgresDatabase

    return PostgresDatabase(folder, url)


def require_postgres() -> None:
    with requires_extra("postgres", "A PostgreSQL database"):
        import psycopg  # noqa: F401
