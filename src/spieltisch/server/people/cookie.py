"""The cookie by which the server knows a browser. It holds a random key, of which only a hash is stored."""

import re

from starlette.requests import HTTPConnection
from starlette.responses import Response

from spieltisch.server.http.links import is_secure

ME = "me"
"""The token with which a request says that it acts as the cookie's person. A foreign page cannot send it."""
NAME = "spieltisch-device"
# Browsers keep no cookie for longer. Each page renews it.
LIFETIME = 400 * 24 * 3600
KEY = re.compile(r"[\w-]{22}", re.ASCII)

# The first that matches counts, since most browsers also name the ones that they descend from.
BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Mac": "Mac",
    "Linux": "Linux",
}


def key_in(request: HTTPConnection) -> str | None:
    key = request.cookies.get(_name(request), "")
    return key if KEY.fullmatch(key) else None


def set_key(request: HTTPConnection, response: Response, key: str) -> None:
    response.set_cookie(_name(request), key, LIFETIME, secure=is_secure(request), httponly=True)


def device_label(request: HTTPConnection) -> str:
    """Such as "Firefox, Android". It is empty for a program."""
    agent = request.headers.get("user-agent", "")
    found = (next((names[mark] for mark in names if mark in agent), "") for names in (BROWSERS, SYSTEMS))
    return ", ".join(filter(None, found))


def _name(request: HTTPConnection) -> str:
    # With the prefix, no neighbouring subdomain can plant a key.
    return f"__Host-{NAME}" if is_secure(request) else NAME
