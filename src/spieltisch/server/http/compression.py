"""Compress what browsers read."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

LEVEL = 5


class CompressionMiddleware:
    """Compresses the answers to GET and HEAD outside the API.

    None of those holds a token. An answer to a POST may, beside names that other people chose, and its
    compressed length would tell how much the two have in common.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._compressing = GZipMiddleware(app, compresslevel=LEVEL)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        compress = scope.get("method") in ("GET", "HEAD") and not scope["path"].startswith("/api/")
        await (self._compressing if compress else self._app)(scope, receive, send)
