"""The middleware that every request passes first."""

import contextlib

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spieltisch.core.errors import Error, quoted
from spieltisch.server import messages
from spieltisch.server.errors import Forbidden, Refusal
from spieltisch.server.http.bodies import BodyReader, check_json_bounds, upload_limit
from spieltisch.server.http.error_handlers import detail_of, error_response
from spieltisch.server.http.links import Links, client_of
from spieltisch.server.limits import Capacity, Limits, RateLimiter

# An answer that sets one of these itself, as a page does its policy, keeps its own.
HEADERS = {
    b"content-security-policy": b"default-src 'none'; base-uri 'none'; frame-ancestors 'none'",
    b"referrer-policy": b"no-referrer",
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"DENY",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}


def _asks_for_table(method: str, path: str) -> bool:
    return method == "POST" and (path in ("/api/tables", "/api/invitations") or path.endswith("/play-on"))


class GuardMiddleware:
    """Checks Host and Origin, limits the size and number of requests, and adds security headers.

    It answers HEAD as GET, without the body. Each request for a new table counts against `table_rate`
    here, so that it does whatever refuses it later.
    """

    def __init__(
        self, app: ASGIApp, links: Links, limits: Limits, table_rate: RateLimiter | None = None
    ) -> None:
        self._app = app
        self._links = links
        self._table_rate = table_rate
        self._bodies = BodyReader(limits)
        self._requests = Capacity(limits.requests, messages.MANY_REQUESTS(), 1)
        self._uploads = Capacity(limits.uploads_at_once, messages.MANY_UPLOADS(), 1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
            return
        if scope["type"] == "websocket":
            try:
                self._check_sender(Headers(scope=scope))
            except Forbidden:
                # Closing before accepting answers the handshake with 403.
                await send({"type": "websocket.close"})
                return
        await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, head = False, scope.get("method") == "HEAD"
        if head:
            # A copy, since the web server reads the method from its own.
            scope = {**scope, "method": "GET"}

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                own = list(message.get("headers", ()))
                names = {name.lower() for name, _ in own}
                message["headers"] = own + [header for header in HEADERS.items() if header[0] not in names]
            elif head:
                message = {**message, "body": b""}
            await send(message)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        route, client = (scope.get("method", ""), scope["path"]), client_of(HTTPConnection(scope))
        upload = upload_limit(*route)
        headers = Headers(scope=scope)
        try:
            self._check_sender(headers)
            if self._table_rate and _asks_for_table(*route):
                self._table_rate.take(client)
            with self._requests.slot():
                unread = [await self._bodies.read(client, headers, receive, upload)]
                if unread[0]["type"] != "http.request":
                    return
                if not upload:
                    check_json_bounds(unread[0]["body"])
                with self._uploads.slot() if upload else contextlib.nullcontext():
                    await self._app(scope, receive_again, send_guarded)
        except Refusal as refusal:
            await error_response(refusal, headers)(scope, receive, send_guarded)
        except Exception:
            if not started:
                failed = JSONResponse({"detail": detail_of(Error(messages.SERVER_FAILED()), headers)}, 500)
                await failed(scope, receive, send_guarded)
            raise

    def _check_sender(self, headers: Headers) -> None:
        host, origin = headers.get("host"), headers.get("origin")
        # Only programs leave the Host out, such as a proxy's health check.
        if host is not None and not self._links.answers_to(host):
            raise Forbidden(messages.FOREIGN_HOST(host=quoted(host)))
        # Under `no-referrer`, a browser hides the origin even of our own forms.
        if origin is None or (origin == "null" and headers.get("sec-fetch-site") == "same-origin"):
            return
        if not self._links.is_own(origin, host or ""):
            raise Forbidden(messages.FOREIGN_ORIGIN(origin=quoted(origin)))
