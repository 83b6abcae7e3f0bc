"""The push services to which the server sends. A browser names the address, so each one is checked."""

import re
from collections.abc import Iterable

from spieltisch.core.errors import quoted
from spieltisch.server.errors import CannotStart
from spieltisch.server.http.links import Origin, origin_of

KNOWN_HOSTS = {
    "Google": re.compile(r"fcm\.googleapis\.com|jmt17\.google\.com"),
    "Mozilla": re.compile(r"updates\.push\.services\.mozilla\.com"),
    "Apple": re.compile(r"([a-z0-9-]+\.)+push\.apple\.com"),
    "Microsoft": re.compile(r"([a-z0-9-]+\.)+notify\.windows\.com"),
}
HTTPS = ("https", 443)
# Without a user, a backslash or white space, all parsers of URLs agree on the host.
ENDPOINT = re.compile(r"(https?://[\w.:\[\]-]+)/[\w.~:/?@!$&'()*+,;=%-]*", re.ASCII)


def origin_of_endpoint(endpoint: str) -> Origin | None:
    found = ENDPOINT.fullmatch(endpoint)
    return origin_of(found[1]) if found else None


class PushServices:
    def __init__(self, further_origins: Iterable[str]) -> None:
        """Raises `CannotStart` if one of them is no origin."""
        self._further = {_further_origin(text) for text in further_origins}

    def name_of(self, endpoint: str) -> str | None:
        """The name of the endpoint's service, or None if the server does not send there."""
        origin = origin_of_endpoint(endpoint)
        if origin in self._further:
            return str(origin)
        if origin is None or (origin.scheme, origin.port) != HTTPS:
            return None
        return next((name for name, hosts in KNOWN_HOSTS.items() if hosts.fullmatch(origin.name)), None)


def _further_origin(text: str) -> Origin:
    if origin := origin_of(text.strip().removesuffix("/")):
        return origin
    # A user's part, a path or a query may be a secret.
    shown = quoted(text) if re.fullmatch(r"(\w+://)?[\w.*-]*(:\d+)?/?", text) else "of this form"
    raise CannotStart(
        f"A --push-origin {shown} is no origin. Give only a scheme, a host name in ASCII and perhaps a port, "
        "as in https://push.example.org."
    )
