"""Prometheus metrics, on a port of their own, so that the site's proxy does not publish them."""

import time
from dataclasses import dataclass

import prometheus_client as prometheus
from fastapi import FastAPI
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spieltisch.core.errors import quoted
from spieltisch.server.errors import BadAddress
from spieltisch.server.http.links import LAST_PORT
from spieltisch.server.tables.service import TableService

MOVE_BUCKETS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5)


@dataclass(frozen=True)
class MetricsAddress:
    host: str
    ports: range
    """One for each process. Each takes the first that is free."""

    @classmethod
    def parse(cls, text: str, processes: int) -> "MetricsAddress":
        host, _, port = text.strip().rpartition(":")
        if not (port.isdecimal() and len(port) < 6 and 0 < int(port) <= LAST_PORT + 1 - processes):
            raise BadAddress(f"--metrics takes a port or HOST:PORT, such as 9765, not {quoted(text)}.")
        return cls(host.strip("[]") or "127.0.0.1", range(int(port), int(port) + processes))


def serve_metrics(app: FastAPI, address: MetricsAddress) -> None:
    """Answer Prometheus in a thread, until the process ends."""
    registry, tables = prometheus.CollectorRegistry(), app.state.tables
    prometheus.ProcessCollector(registry=registry)
    _add_gauges(registry, tables)
    latency = prometheus.Histogram(
        "spieltisch_move_seconds",
        "From the arrival of a move to its answer, by the answer's status.",
        ["status"],
        buckets=MOVE_BUCKETS,
        registry=registry,
    )
    app.add_middleware(MoveLatencyMiddleware, latency=latency)
    for port in address.ports:
        try:
            prometheus.start_http_server(port, address.host, registry)
        except (OSError, ValueError) as failure:
            cause = getattr(failure, "strerror", None) or failure
        else:
            return
    raise BadAddress(f"Cannot serve metrics on {address.host}:{port}: {cause}. Change --metrics.")


def _add_gauges(registry: prometheus.CollectorRegistry, tables: TableService) -> None:
    for name, meaning, value in (
        ("tables", "Tables in this process's memory.", lambda: tables.in_memory),
        ("sockets", "Open WebSockets.", lambda: tables.sockets.taken),
        ("bot_queue", "Tables whose bot waits for a worker or is thinking.", lambda: tables.bot_tables),
    ):
        prometheus.Gauge(f"spieltisch_{name}", meaning, registry=registry).set_function(value)


class MoveLatencyMiddleware:
    def __init__(self, app: ASGIApp, latency: prometheus.Histogram) -> None:
        self._app = app
        self._latency = latency

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def send_timed(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._latency.labels(message["status"]).observe(time.perf_counter() - began)
            await send(message)

        is_move = scope.get("method") == "POST" and scope["path"].endswith("/moves")
        await self._app(scope, receive, send_timed if is_move else send)
