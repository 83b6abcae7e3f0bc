"""The middleware that every request passes first."""

import asyncio
import contextlib
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spieltisch.core.errors import Error, quoted
from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.records import LARGEST_RECORD
from spieltisch.core.util.files import MEGABYTE
from spieltisch.server import messages
from spieltisch.server.errors import Forbidden, Refusal, TooLarge, TooSlow
from spieltisch.server.http.error_handlers import detail_of, error_response
from spieltisch.server.http.links import Links
from spieltisch.server.limits import Capacity, Limits

# An answer that sets one of these itself, as a page does its policy, keeps its own.
HEADERS = {
    b"content-security-policy": b"default-src 'none'; base-uri 'none'; frame-ancestors 'none'",
    b"referrer-policy": b"no-referrer",
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"DENY",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}


class UploadLimit(NamedTuple):
    """The size limit of a route whose body is an uploaded file, and what to call that file in an error."""

    what: str
    most_bytes: int


def _upload_limit(method: str, path: str) -> UploadLimit | None:
    if method == "POST" and path == "/api/records":
        return UploadLimit("a record", LARGEST_RECORD)
    if method in ("POST", "PUT") and path.startswith(("/api/packs", "/workshop/")):
        return UploadLimit("a pack", LARGEST_PACK)
    return None


class GuardMiddleware:
    """Checks Host and Origin, limits the size and number of requests, and adds security headers."""

    def __init__(self, app: ASGIApp, links: Links, limits: Limits) -> None:
        self._app = app
        self._links = links
        self._limits = limits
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
        started = False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                own = list(message.get("headers", ()))
                names = {name.lower() for name, _ in own}
                message["headers"] = own + [header for header in HEADERS.items() if header[0] not in names]
            await send(message)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        upload = _upload_limit(scope.get("method", ""), scope["path"])
        headers = Headers(scope=scope)
        try:
            self._check_sender(headers)
            with self._requests.slot(), self._uploads.slot() if upload else contextlib.nullcontext():
                unread = [await self._body(headers, receive, upload)]
                if unread[0]["type"] == "http.request":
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

    async def _body(self, headers: Headers, receive: Receive, upload: UploadLimit | None) -> Message:
        """Read the whole body into one ASGI message.

        If the client has gone, return the disconnect message.
        """
        most = self._limits.body_bytes
        too_large = messages.LARGE_BODY(most=most)
        if upload:
            most = upload.most_bytes
            too_large = messages.LARGE_FILE(what=upload.what, size=most // MEGABYTE)
        announced = headers.get("content-length", "")
        if announced.isdecimal() and float(announced) > most:
            raise TooLarge(too_large)
        body = bytearray()
        try:
            async with asyncio.timeout(self._limits.body_seconds):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    if len(body) > most:
                        raise TooLarge(too_large)
                    if not message.get("more_body"):
                        return {"type": "http.request", "body": bytes(body)}
        except TimeoutError:
            raise TooSlow(messages.SLOW_BODY()) from None
        return message
