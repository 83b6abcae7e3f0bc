"""Run the server until Ctrl-C."""

import contextlib
import errno
import functools
import gc
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any, cast

import uvicorn

from spieltisch.core.errors import quoted
from spieltisch.server import launcher
from spieltisch.server.app import create_app
from spieltisch.server.errors import BadAddress
from spieltisch.server.folder import default_folder
from spieltisch.server.http.links import LAST_PORT, Links, network_address, public_origin
from spieltisch.server.http.sockets import LimitedSocketProtocol
from spieltisch.server.limits import DEFAULT_LIMITS, Limits
from spieltisch.server.roster import DEFAULT_ROSTER, Roster
from spieltisch.server.timing import DEFAULT_TIMING, Timing

# A browser keeps its tables by origin, so the port is the same each time.
DEFAULT_PORT = 8765
LARGEST_MESSAGE = 4096
STOP_SECONDS = 3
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
) -> None:
    """Raises `CannotStart` if the address, the data folder or its database cannot be used."""
    links = Links(host, None if public_url is None else public_origin(public_url))
    inherited = launcher.inherited_listener()
    # The port comes first, so that a refusal leaves no new data folder behind.
    with inherited or _listen(host, DEFAULT_PORT if port is None else port) as listener:
        config = uvicorn.Config(
            create_app(default_folder() if data is None else data, timing, limits, links, roster),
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
        )
        _allow_open_files(limits.sockets + limits.requests + SPARE_FILES)
        address, port = listener.getsockname()[:2]
        server = _AnnouncingServer(
            config, _url(address, port), invitation(links, port), browser and inherited is None
        )
        # Uvicorn stops cleanly and then raises the signal again.
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])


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
    def __init__(self, config: uvicorn.Config, url: str, friends: str, browser: bool) -> None:
        super().__init__(config)
        self._url = url
        self._friends = friends
        self._browser = browser

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # Otherwise each full collection walks all the libraries, and holds up every table meanwhile.
        gc.collect()
        gc.freeze()
        # Requests leave little garbage in cycles, and frequent collections only age what is still under way.
        gc.set_threshold(OBJECTS_A_COLLECTION)
        # The database thread needs the interpreter lock after each statement, and would wait 5 ms for it.
        sys.setswitchinterval(SWITCH_SECONDS)
        print(f"Spieltisch is at {self._url} (Ctrl-C stops it)", flush=True)
        if self._friends:
            print(self._friends, flush=True)
        launcher.share_listener(sockets or [])
        if self._browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(self._url,), daemon=True).start()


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
