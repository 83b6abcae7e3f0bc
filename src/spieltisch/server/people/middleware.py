"""Give each browser its cookie, and tell the pages whose it is."""

import contextlib

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.people import cookie
from spieltisch.server.people.service import PeopleService
from spieltisch.server.tokens import new_token


class PersonMiddleware:
    """For a request for a page, it sets or renews the cookie, and puts `me` into the request's state."""

    def __init__(self, app: ASGIApp, people: PeopleService) -> None:
        self._app = app
        self._people = people

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope) if scope.get("method") == "GET" else None
        if request is None or not _is_for_a_page(request):
            await self._app(scope, receive, send)
            return
        # The rules can be read without the database.
        with contextlib.suppress(DatabaseFailed):
            if person := await self._people.find(request):
                request.state.me = await self._people.for_page(person)
        carrier = Response()
        cookie.set_key(request, carrier, cookie.key_in(request) or new_token())

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *message["headers"],
                    (b"set-cookie", carrier.headers["set-cookie"].encode()),
                ]
            await send(message)

        await self._app(scope, receive, send_with_cookie)


def _is_for_a_page(request: HTTPConnection) -> bool:
    """A foreign page's frame comes without the cookie, and must not get a new one in its place."""
    headers = request.headers
    is_page = "text/html" in headers.get("accept", "") and not request.scope["path"].startswith("/api/")
    return is_page and headers.get("sec-fetch-dest", "document") == "document"
