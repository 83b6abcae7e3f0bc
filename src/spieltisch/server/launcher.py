"""How ./play (tools/play.py) passes the listening socket from one server process to the next.

The socket stays open in between, so a request that arrives meanwhile waits instead of being refused.
"""

import contextlib
import os
import signal
import socket
import sys
import threading

# Each holds the number of an inherited file descriptor.
CHANNEL_VARIABLE = "SPIELTISCH_LAUNCHER_FD"
LISTENER_VARIABLE = "SPIELTISCH_LISTENER_FD"


def inherited_listener() -> socket.socket | None:
    """The listening socket of the server that this one replaces, if there was one."""
    return _inherited(LISTENER_VARIABLE, socket.IPPROTO_TCP)


def share_listener(listeners: list[socket.socket]) -> None:
    """If ./play started this server, send it the listening socket, and stop when ./play is gone."""
    channel = _inherited(CHANNEL_VARIABLE, 0)
    if sys.platform != "win32" and channel is not None:
        with contextlib.suppress(ConnectionError):
            socket.send_fds(channel, [b"."], [listener.fileno() for listener in listeners])
        threading.Thread(target=_stop_once_closed, args=(channel,), daemon=True).start()


def _inherited(variable: str, protocol: int) -> socket.socket | None:
    number = os.environ.pop(variable, None)
    if number is None:
        return None
    found = socket.socket(proto=protocol, fileno=int(number))
    found.set_inheritable(False)
    return found


def _stop_once_closed(channel: socket.socket) -> None:
    with channel, contextlib.suppress(ConnectionError):
        channel.recv(1)
    os.kill(os.getpid(), signal.SIGTERM)
