"""The club's password: checking it, the cookie that shows it, and the middleware that asks for it."""

import hashlib
import hmac
import logging
import re
import secrets
import unicodedata

from fastapi import FastAPI, Request, Response, WebSocket
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from spieltisch.server.club import Club
from spieltisch.server.db.database import Database
from spieltisch.server.db.site_values import first_site_value
from spieltisch.server.errors import DatabaseFailed, Forbidden
from spieltisch.server.http.error_handlers import error_response
from spieltisch.server.http.links import client_of, is_secure
from spieltisch.server.limits import Limits, RateLimiter
from spieltisch.server.owner import messages
from spieltisch.server.owner.errors import NotLoggedIn
from spieltisch.server.pages.assets import PLAIN_ADDRESS
from spieltisch.server.pages.responses import page
from spieltisch.server.people.cookie import LIFETIME
from spieltisch.server.tables.sockets import CLOSE_CODES

PACKAGE = "spieltisch.server.owner"
LOGIN = "/api/login"
COOKIE = "spieltisch-club"
SIGNING_KEY = "password_key"
# Browsers fetch the manifest and the icons without cookies.
OPEN_TO_GET = re.compile(
    r"/health(/live|/ready)?"
    r"|/(favicon\.ico|manifest\.webmanifest|service-worker\.js|apple-touch-icon\.png|icons/.+)"
    rf"|(?!/api/){PLAIN_ADDRESS}.+\.\w+"
)

log = logging.getLogger(__name__)


def require_password(app: FastAPI, database: Database, club: Club, limits: Limits) -> None:
    """Guard the app if the club has a password. An empty one means none."""
    app.state.password = ClubPassword(club.password, database, limits) if club.password else None
    if app.state.password:
        app.add_middleware(PasswordMiddleware, password=app.state.password)
    elif club.password is not None:
        log.warning("The club's password is empty, so the server asks for none.")


class ClubPassword:
    def __init__(self, password: str, database: Database, limits: Limits) -> None:
        self._digest = _digest(password)
        self._database = database
        self._attempts = RateLimiter(limits.passwords_a_minute, "tried {} wrong passwords")
        self._cookie: str | None = None

    async def log_in(self, request: HTTPConnection, response: Response, attempt: str) -> None:
        """Only wrong attempts count. Past their limit the right one is refused too, so guessing stops."""
        client = client_of(request)
        self._attempts.take(client)
        if not hmac.compare_digest(_digest(attempt), self._digest):
            raise Forbidden(messages.WRONG_PASSWORD())
        self._attempts.give_back(client)
        value = await self._cookie_value()
        response.set_cookie(_cookie_name(request), value, LIFETIME, secure=is_secure(request), httponly=True)

    async def admits(self, request: HTTPConnection) -> bool:
        shown = request.cookies.get(_cookie_name(request))
        if shown is None or not shown.isascii():
            return False
        return hmac.compare_digest(shown, await self._cookie_value())

    async def _cookie_value(self) -> str:
        """All processes agree on it. Without the database's key, it is no help in guessing the password."""
        if self._cookie is None:
            new = secrets.token_hex()
            key = await self._database.run(lambda connection: first_site_value(connection, SIGNING_KEY, new))
            self._cookie = hmac.new(key.encode(), self._digest, "sha256").hexdigest()
        return self._cookie


class PasswordMiddleware:
    """Without the cookie, a page gets the login form at its own address, so that a link's fragment stays."""

    def __init__(self, app: ASGIApp, password: ClubPassword) -> None:
        self._app = app
        self._password = password

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        elif scope["type"] != "http" or _is_open(scope) or await self._password.admits(Request(scope)):
            await self._app(scope, receive, send)
        else:
            await _refusal(Request(scope))(scope, receive, send)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = WebSocket(scope, receive, send)
        try:
            admitted = await self._password.admits(socket)
        except DatabaseFailed:
            await socket.close()
            return
        if admitted:
            await self._app(scope, receive, send)
            return
        # A page cannot tell a refused handshake from a lost connection. On this code it asks by HTTP instead.
        await socket.accept()
        await socket.close(CLOSE_CODES + Forbidden.status, str(messages.NEEDS_PASSWORD()))


def _is_open(scope: Scope) -> bool:
    method, path = scope["method"], scope["path"]
    return bool(OPEN_TO_GET.fullmatch(path)) if method == "GET" else (method, path) == ("POST", LOGIN)


def _refusal(request: Request) -> Response:
    response: Response
    wants_page = "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith(
        "/api/"
    )
    if wants_page and request.method == "GET":
        response = page(request, "login.html", status=NotLoggedIn.status, package=PACKAGE)
    else:
        response = error_response(NotLoggedIn(messages.NEEDS_PASSWORD()), request.headers)
    response.headers["WWW-Authenticate"] = 'Cookie realm="Spieltisch"'
    return response


def _digest(password: str) -> bytes:
    # Keyboards differ in whether "ü" is one character or two.
    return hashlib.sha256(unicodedata.normalize("NFC", password).encode(errors="surrogatepass")).digest()


def _cookie_name(request: HTTPConnection) -> str:
    return f"__Host-{COOKIE}" if is_secure(request) else COOKIE
