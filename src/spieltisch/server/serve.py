"""Run the server until Ctrl-C."""

import contextlib
import errno
import functools
import gc
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import uvicorn
from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE

from spieltisch.core.errors import quoted
from spieltisch.lab.runners.processes import follow_parent
from spieltisch.server import launcher
from spieltisch.server.app import create_app
from spieltisch.server.club import DEFAULT_CLUB, Club
from spieltisch.server.db.connecting import open_database
from spieltisch.server.errors import BadAddress, BadDatabase, CannotStart
from spieltisch.server.folder import default_folder
from spieltisch.server.http.links import LAST_PORT, Links, network_address, public_origin
from spieltisch.server.http.sockets import LimitedSocketProtocol
from spieltisch.server.limits import DEFAULT_LIMITS, Limits
from spieltisch.server.monitoring.metrics import MetricsAddress, serve_metrics
from spieltisch.server.roster import DEFAULT_ROSTER, Roster
from spieltisch.server.supervisor import Supervisor
from spieltisch.server.timing import DEFAULT_TIMING, Timing
from spieltisch.server.turn_notices.settings import check_settings

# A browser keeps its tables by origin, so the port is the same each time.
DEFAULT_PORT = 8765
LARGEST_MESSAGE = 4096
STOP_SECONDS = 3
WORKER_START_SECONDS = 60
# Caddy uses an idle connection again for two minutes. If we closed it first, a POST on it could get a 502.
KEEP_ALIVE_SECONDS = 130
SPARE_FILES = 1000
SWITCH_SECONDS = 0.0005
OBJECTS_A_COLLECTION = 20_000

ANOTHER_HOST = "Use --host 127.0.0.1 for this computer alone, or --host 0.0.0.0 for your network."
ANOTHER_PORT = "choose another port with --port (0 picks a free one)"


def serve(
    host: str,
    port: int | None,
    data: Path | None,
    browser: bool,
    timing: Timing = DEFAULT_TIMING,
    limits: Limits = DEFAULT_LIMITS,
    public_url: str | None = None,
    roster: Roster = DEFAULT_ROSTER,
    *,
    database_url: str | None = None,
    workers: int = 1,
    metrics: str | None = None,
    club: Club = DEFAULT_CLUB,
) -> None:
    """Raises `CannotStart` if the address, the data folder or the database cannot be used.

    With `database_url`, the data is in PostgreSQL, and `workers` processes can serve it.
    `metrics` is the port, or host and port, for Prometheus.
    """
    if workers > 1 and database_url is None:
        raise CannotStart(
            f"SQLite serves one process, so --workers {workers} needs PostgreSQL. Leave --workers out, or "
            "add --database postgresql://… after moving your data there with `spieltisch copy`."
        )
    links = Links(host, None if public_url is None else public_origin(public_url))
    metrics_address = None if metrics is None else MetricsAddress.parse(metrics, workers)
    folder = default_folder() if data is None else data
    settings = (folder, timing, limits, links, roster)
    make_app = functools.partial(
        _make_app, *settings, database_url=database_url, club=club, metrics=metrics_address
    )
    inherited = launcher.inherited_listener()
    # The port comes first, so that a refusal leaves no new data folder behind.
    with inherited or _listen(host, DEFAULT_PORT if port is None else port) as listener:
        _allow_open_files(limits.sockets + limits.requests + SPARE_FILES)
        announce = functools.partial(_announce, listener, links, browser and inherited is None)
        if workers > 1:
            # What cannot be used is named once, and not by each process.
            check_settings(club)
            open_database(folder, database_url).close()
            config = _config(functools.partial(_app_for_child, make_app), limits, workers)
            Supervisor(config, listener, announce).run()
        else:
            # Uvicorn stops cleanly and then raises the signal again.
            with contextlib.suppress(KeyboardInterrupt):
                _AnnouncingServer(_config(make_app(), limits), announce).run([listener])


def _config(app: Any, limits: Limits, workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        lifespan="on",
        # Unlike httptools, it bounds the size of the headers.
        http="h11",
        server_header=False,
        ws=cast(Any, functools.partial(LimitedSocketProtocol, limits=limits)),
        ws_max_size=LARGEST_MESSAGE,
        # A compressor for each socket would cost more memory than its table.
        ws_per_message_deflate=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
        timeout_worker_healthcheck=WORKER_START_SECONDS,
        workers=workers,
        factory=workers > 1,
    )


def _make_app(
    *settings: Any, database_url: str | None, club: Club, metrics: MetricsAddress | None
) -> FastAPI:
    app = create_app(*settings, database_url=database_url, club=club)
    if metrics:
        try:
            serve_metrics(app, metrics)
        except CannotStart:
            app.state.database.close()
            raise
    return app


def _app_for_child(make_app: Callable[[], FastAPI]) -> FastAPI:
    follow_parent()
    try:
        app = make_app()
    except CannotStart as failure:
        print(f"spieltisch: {failure}", file=sys.stderr)
        # The supervisor tries again if only the database is away.
        sys.exit(1 if isinstance(failure, BadDatabase) else STARTUP_FAILURE)
    _tune_interpreter()
    return app


def invitation(links: Links, port: int) -> str:
    """The line that tells other people the server's address.

    It is empty if only this computer can connect.
    """
    if links.public is not None:
        return f"Friends reach it at {links.public}/"
    if not links.everywhere:
        return ""
    address = network_address()
    if address is None:
        return "This computer's address on the network is not known. Name it with --public-url."
    return f"Friends on your network reach it at {_url(address, port)}"


def _allow_open_files(wanted: int) -> None:
    """Raise the limit on open files, which on many systems is too low for the connections that we allow."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


class _AnnouncingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._announce = announce

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        _tune_interpreter()
        self._announce()


def _tune_interpreter() -> None:
    # Otherwise each full collection walks all the libraries, and holds up every table meanwhile.
    gc.collect()
    gc.freeze()
    # Requests leave little garbage in cycles, and frequent collections only age what is still under way.
    gc.set_threshold(OBJECTS_A_COLLECTION)
    # A database thread needs the interpreter lock after each statement, and would wait 5 ms for it.
    sys.setswitchinterval(SWITCH_SECONDS)


def _announce(listener: socket.socket, links: Links, browser: bool) -> None:
    address, port = listener.getsockname()[:2]
    print(f"Spieltisch is at {_url(address, port)} (Ctrl-C stops it)", flush=True)
    if friends := invitation(links, port):
        print(friends, flush=True)
    launcher.share_listener([listener])
    if browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(_url(address, port),), daemon=True).start()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= LAST_PORT:
        raise BadAddress(f"There is no port {quoted(port)}. Use 1 to {LAST_PORT}, or 0 for a free one.")
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    except (OSError, ValueError):
        raise BadAddress(f"The host {quoted(host)} is no known name or address. {ANOTHER_HOST}") from None
    family, kind, protocol, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    with contextlib.ExitStack() as on_failure:
        try:
            # Without the protocol named, asyncio leaves Nagle's algorithm on, which delays every answer.
            listener = on_failure.enter_context(socket.socket(family, kind, protocol))
            if sys.platform != "win32":
                # A restart need not wait for old connections. On Windows this would share the port.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(address)
            listener.listen()
        except OSError as failure:
            raise BadAddress(_why_not(host, port, failure)) from None
        on_failure.pop_all()
    return listener


def _why_not(host: str, port: int, failure: OSError) -> str:
    if failure.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use. If Spieltisch is running there, open {_url(host, port)} in "
            f"your browser. Otherwise stop the other program, or {ANOTHER_PORT}."
        )
    if isinstance(failure, PermissionError):
        return f"You are not allowed to use port {port}. Please {ANOTHER_PORT}."
    return f"Cannot listen on the host {quoted(host)}: {failure.strerror}. {ANOTHER_HOST}"


def _url(host: str, port: int) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host).strip("[]")
    return f"http://[{reachable}]:{port}/" if ":" in reachable else f"http://{reachable}:{port}/"
