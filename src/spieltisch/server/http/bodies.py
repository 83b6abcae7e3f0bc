"""Read a request's body within the limits on its size, its time and the memory of all bodies together."""

import asyncio
import contextlib
import json
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.types import Message, Receive

from spieltisch.core.bounds import MOST_IN_REQUEST, check_bounds
from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.records import LARGEST_RECORD
from spieltisch.core.util.files import MEGABYTE
from spieltisch.server import messages
from spieltisch.server.errors import MalformedRequest, TooLarge, TooSlow
from spieltisch.server.limits import Limits, SharedCapacity


class UploadLimit(NamedTuple):
    """The size limit of a route whose body is an uploaded file, and what to call that file in an error."""

    what: str
    most_bytes: int


def upload_limit(method: str, path: str) -> UploadLimit | None:
    if method == "POST" and path == "/api/records":
        return UploadLimit("a record", LARGEST_RECORD)
    if method in ("POST", "PUT") and path.startswith(("/api/packs", "/workshop/")):
        return UploadLimit("a pack", LARGEST_PACK)
    return None


class BodyReader:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._bodies = SharedCapacity(limits.requests, limits.arriving_bodies, messages.MANY_REQUESTS())
        most_bytes = limits.arriving_bytes
        self._bytes = SharedCapacity(most_bytes, most_bytes // 2, messages.MANY_UPLOADS())

    async def read(
        self, client: str, headers: Headers, receive: Receive, upload: UploadLimit | None
    ) -> Message:
        """The whole body as one ASGI message, or the disconnect message if the client has gone."""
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
            with self._bodies.share(client), self._bytes.share(client, 0) as hold_more:
                async with asyncio.timeout(self._limits.body_seconds):
                    while (message := await receive())["type"] == "http.request":
                        piece = message.get("body", b"")
                        body += piece
                        if len(body) > most:
                            raise TooLarge(too_large)
                        if not message.get("more_body"):
                            return {"type": "http.request", "body": bytes(body)}
                        hold_more(len(piece))
        except TimeoutError:
            raise TooSlow(messages.SLOW_BODY()) from None
        return message


def check_json_bounds(body: bytes) -> None:
    """Refuse JSON with too many values, before a route keeps them in memory or validates them.

    Whatever is no JSON is left for the route to refuse.
    """
    # Each value takes a character and a comma, or two brackets.
    if len(body) > 2 * MOST_IN_REQUEST:
        with contextlib.suppress(ValueError, RecursionError):
            check_bounds(json.loads(body), MOST_IN_REQUEST, MalformedRequest, "The request")
