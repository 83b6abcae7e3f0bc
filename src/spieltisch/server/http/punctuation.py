"""Opens links to which a chat has added the punctuation that followed them."""

import string
from urllib.parse import quote, unquote

from starlette.datastructures import Headers
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

# Every page's address ends in one of these.
LAST_CHARACTERS = frozenset(string.ascii_letters + string.digits + "/=&")


def trimmed(text: str) -> str:
    end = len(text)
    while end and text[end - 1] not in LAST_CHARACTERS:
        end -= 1
    return text[:end]


def mended_address(path: str, query: str) -> str | None:
    """The address without the punctuation at its end, or None if it has none. Both parts are unquoted."""
    if (query or path) == trimmed(query or path):
        return None
    query = trimmed(query)
    # With two slashes at its start, the address would name another server.
    address = "/" + quote((path if query else trimmed(path)).lstrip("/"))
    return f"{address}?{quote(query, safe='=&+')}" if query else address


class PunctuationMiddleware:
    """Redirects a browser that opens such a link. It keeps the part after `#`, which the page mends."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope.get("method") == "GET" and "text/html" in Headers(scope=scope).get("accept", ""):
            address = mended_address(scope["path"], unquote(scope["query_string"].decode("latin-1")))
            app = RedirectResponse(address) if address else app
        await app(scope, receive, send)
