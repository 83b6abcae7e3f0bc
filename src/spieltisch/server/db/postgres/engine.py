"""Connect to PostgreSQL, migrate it, and say why that failed. No message shows the password."""

import contextlib
from collections.abc import Iterator
from typing import Any

import psycopg
import sqlalchemy as sa
from alembic.migration import MigrationContext
from psycopg.conninfo import conninfo_to_dict

from spieltisch.core.errors import quoted
from spieltisch.server.db.migrations import check_tables, is_known, migrate
from spieltisch.server.errors import BadDatabase

SCHEMES = ("postgresql://", "postgres://")
EXAMPLE = "postgresql://USER:PASSWORD@HOST:5432/NAME"
OLDEST_VERSION = 14
CONNECTIONS = 4
# A server that has gone silent is noticed within about five seconds. The URL can override each of these.
DEFAULTS = {
    "application_name": "spieltisch",
    "client_encoding": "UTF8",
    "connect_timeout": 5,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 5000,
}
# A process that hangs must not keep its rows locked.
TIMEOUTS = "SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '5s'"

Connection = psycopg.Connection[Any]


class Address:
    """A database's URL. As text it is the host and the name alone."""

    def __init__(self, url: str) -> None:
        url = url.strip()
        if not url.startswith(SCHEMES):
            raise BadDatabase(
                f"--database takes a URL such as {EXAMPLE}. For SQLite, leave it out and use --data."
            )
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, ValueError):
            given = None
        # An @ or a / in the password makes its rest a part of these.
        if given is None or any("@" in str(given.get(key)) for key in ("host", "port", "dbname")):
            raise BadDatabase(
                f"The database's URL cannot be read. Write it as {EXAMPLE}, and percent-encode special "
                "characters in the password: %40 for @, %2F for / and %25 for %."
            )
        self._parameters: dict[str, Any] = DEFAULTS | given

    def __str__(self) -> str:
        host, port, name = (self._parameters.get(key) for key in ("host", "port", "dbname"))
        return f"{host or 'this computer'}{f':{port}' if port else ''}/{name or ''}"

    def connect(self) -> Connection:
        """A new connection, on which each statement is committed at once."""
        return psycopg.connect(**self._parameters, autocommit=True)


def engine_for(address: Address) -> sa.Engine:
    def connect() -> Connection:
        connection = address.connect()
        connection.execute(TIMEOUTS)
        connection.autocommit = False
        return connection

    return sa.create_engine("postgresql+psycopg://", creator=connect, pool_size=CONNECTIONS, max_overflow=0)


@contextlib.contextmanager
def migrated_connection(address: Address) -> Iterator[sa.Connection]:
    with checked_connection(address) as connection:
        migrate(connection)
        check_tables(connection)
        yield connection


@contextlib.contextmanager
def checked_connection(address: Address) -> Iterator[sa.Connection]:
    """A transaction that may take long, on a database that this release can use. Raises `BadDatabase`."""
    engine = engine_for(address)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            _check_server(connection, address)
            yield connection
    except sa.exc.DBAPIError as failure:
        raise BadDatabase(_explained(address, failure.orig)) from None
    finally:
        engine.dispose()


def cause_of(failure: BaseException | None) -> str:
    return str(failure).strip().partition("\n")[0].rpartition(": ")[2].strip().rstrip(".")


def is_away(failure: BaseException | None) -> bool:
    """Whether there is no connection, or the server is starting or stopping."""
    code = getattr(failure, "sqlstate", None) or "08"
    return isinstance(failure, psycopg.OperationalError) and code.startswith(("08", "57P"))


def _check_server(connection: sa.Connection, address: Address) -> None:
    version = int((connection.dialect.server_version_info or (0,))[0])
    if version < OLDEST_VERSION:
        raise BadDatabase(f"The database {address} runs PostgreSQL {version}. Use {OLDEST_VERSION} or newer.")
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise BadDatabase(f"The database {address} is encoded as {encoding}. Create it with --encoding UTF8.")
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and not is_known(revision):
        raise BadDatabase(
            f"The database {address} comes from a newer release: it has revision {quoted(revision)}. "
            "Update Spieltisch, or choose another database."
        )


def _explained(address: Address, failure: BaseException | None) -> str:
    cause = cause_of(failure)
    if isinstance(failure, psycopg.errors.InsufficientPrivilege):
        return f"Cannot use the database {address}: {cause}. Make the user its owner."
    if isinstance(failure, psycopg.errors.UndefinedTable):
        return f"Cannot use the database {address}: {cause}. Name the one that holds Spieltisch's data."
    if not is_away(failure):
        return f"Cannot use the database {address}: {cause}. Give Spieltisch a database of its own."
    # Before there is a connection, an error has no code.
    if "password" in cause or "pg_hba" in cause:
        return f"The database {address} refuses the login: {cause}. Check the user and the password."
    if "does not exist" in cause:
        return f"Cannot open the database {address}: {cause}. Create it, or check its name."
    return f"Cannot reach the database {address}: {cause}. Check the host and the port, and that it runs."
