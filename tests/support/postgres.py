"""A PostgreSQL server of the tests' own, on loopback."""

import contextlib
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psycopg

USER, PASSWORD = "spieltisch", "open-sesame"
# PostgreSQL refuses to run as root.
ACCOUNT = "postgres" if os.getuid() == 0 else None


def program(name: str) -> Path:
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = debians[-1] if debians else shutil.which("initdb")
    if found is None:
        raise RuntimeError("PostgreSQL is not installed, or its initdb is not on PATH.")
    return Path(found).with_name(name)


class Postgres:
    def __init__(self, folder: Path, durable: bool) -> None:
        self._folder, self._durable, self._numbers = folder, durable, itertools.count(1)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        login = ("--username", USER, "--pwfile", "password", "--auth", "md5")
        self._run("initdb", "--no-sync", "--no-locale", "--encoding", "UTF8", *login, "data")

    @property
    def pid(self) -> int:
        return int((self._folder / "data" / "postmaster.pid").read_text().partition("\n")[0])

    def url(self, name: str, password: str = PASSWORD) -> str:
        return f"postgresql://{USER}:{password}@127.0.0.1:{self.port}/{name}"

    def start(self) -> None:
        settings = f"-h 127.0.0.1 -p {self.port} -k '' {'' if self._durable else '-F'}"
        self._run("pg_ctl", "start", "--pgdata", "data", "--log", "log", "--options", settings)

    def crash(self) -> None:
        """Stop at once, without a checkpoint."""
        self._run("pg_ctl", "stop", "--pgdata", "data", "--mode", "immediate")

    def new_database(self, options: str = "") -> str:
        """The URL of an empty database."""
        name = f"site{next(self._numbers)}"
        execute(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _run(self, name: str, *arguments: str) -> None:
        command = [program(name), *arguments]
        subprocess.run(command, cwd=self._folder, user=ACCOUNT, stdout=subprocess.DEVNULL, check=True)


@contextlib.contextmanager
def running_postgres(durable: bool = False) -> Iterator[Postgres]:
    """With `durable`, each commit waits for the disk, as it does by default."""
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:
        if ACCOUNT:
            shutil.chown(folder, ACCOUNT)
        server = Postgres(Path(folder), durable)
        server.start()
        try:
            yield server
        finally:
            with contextlib.suppress(subprocess.CalledProcessError):
                server.crash()


def execute(url: str, statement: str, *values: object) -> list[tuple]:
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else []
