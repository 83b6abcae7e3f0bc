"""The parent process of `--workers`."""

import socket
from collections.abc import Callable

import uvicorn
from uvicorn.supervisors import Multiprocess

from spieltisch.server.errors import CannotStart


class Supervisor(Multiprocess):
    """Runs several servers on one listening socket, and replaces any that dies."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket, announce: Callable[[], None]) -> None:
        super().__init__(config, [listener])
        self._announce = announce

    def init_processes(self) -> None:
        super().init_processes()
        seconds = self.config.timeout_worker_healthcheck
        if not all(process.wait_until_ready(seconds) for process in self.processes):
            self.terminate_all()
            self.join_all()
            raise CannotStart("A worker has failed to start.")
        self._announce()

    def keep_subprocess_alive(self) -> None:
        # With this end open here too, the health check of a worker that dies would wait for its whole time.
        for process in self.processes:
            process.child_conn.close()
        super().keep_subprocess_alive()

    def handle_hup(self) -> None:
        """Stop, as a single server does when its terminal closes."""
        self.handle_term()
