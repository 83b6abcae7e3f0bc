"""Where the server is: the base of the links it hands out, and the names and origins it answers to."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from typing import NamedTuple

from starlette.requests import HTTPConnection

from spieltisch.core.errors import quoted
from spieltisch.server.errors import BadAddress

DEFAULT_PORTS = {"http": 80, "https": 443}
LAST_PORT = 65535
AUTHORITY = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9_.-]+)(?::([0-9]{1,5}))?")
# Home routers use these. No stranger can register a name below them and point it at this machine.
HOME_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".fritz.box")
# Reserved for documentation, so no network has a route of its own for it.
NOWHERE = ("192.0.2.1", 9)


def client_of(request: HTTPConnection) -> str:
    """The client's address, by which rate limits are counted."""
    return request.client.host if request.client else ""


def is_secure(request: HTTPConnection) -> bool:
    """Whether the request came over TLS, as a trusted proxy or the public URL says."""
    public = request.app.state.links.public
    by_url = public is not None and public == origin_of(f"https://{request.headers.get('host', '')}")
    return by_url or request.scope["scheme"] in ("https", "wss")


class Origin(NamedTuple):
    scheme: str
    name: str
    port: int

    def __str__(self) -> str:
        port = "" if self.port == DEFAULT_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.name}{port}"


def origin_of(text: str) -> Origin | None:
    scheme, _, authority = text.lower().partition("://")
    found = AUTHORITY.fullmatch(authority)
    if scheme not in DEFAULT_PORTS or found is None:
        return None
    port = int(found[2] or DEFAULT_PORTS[scheme])
    return Origin(scheme, found[1], port) if 0 < port <= LAST_PORT else None


def public_origin(url: str) -> Origin:
    origin = origin_of(url.strip().removesuffix("/"))
    if origin is not None:
        return origin
    if "://" in url and (bare := origin_of("/".join(url.strip().split("/")[:3]))):
        raise BadAddress(
            f"--public-url cannot have a path, but {quoted(url)} has one. "
            f"Give Spieltisch a host name of its own, and use an origin such as {bare}."
        )
    raise BadAddress(
        f"--public-url {quoted(url)} is no origin. Give a scheme, a host name in ASCII and perhaps a port, "
        "as in https://games.example.org."
    )


def network_address() -> str | None:
    """This machine's address on its default route. Connecting a UDP socket picks one and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(NOWHERE)
            address: str = probe.getsockname()[0]
    except OSError:
        return None
    return None if _is_this_machine(address) else address


@dataclass(frozen=True)
class Links:
    """Builds absolute links to this server, and decides which host names and origins are its own."""

    host: str = "127.0.0.1"
    """The address or name that the server listens on."""
    public: Origin | None = None

    @property
    def everywhere(self) -> bool:
        address = _address(self.host)
        return address is not None and address.is_unspecified

    def base(self, request: HTTPConnection) -> str:
        """The scheme, host and port with which links begin, without a slash at the end."""
        if self.public is not None:
            return str(self.public)
        url = request.base_url
        # Asked each time, since a laptop changes networks while the server runs.
        if self.everywhere and _is_this_machine(url.hostname or "") and (address := network_address()):
            return str(Origin(url.scheme, address, url.port or DEFAULT_PORTS[url.scheme]))
        return f"{url.scheme}://{url.netloc}"

    def answers_to(self, host_header: str) -> bool:
        """Whether a Host header names this server.

        Names that a stranger could use for DNS rebinding are refused.
        """
        asked = origin_of(f"http://{host_header}")
        if asked is None:
            return False
        name = asked.name.removesuffix(".")
        if _address(name) is not None or _is_this_machine(name) or "." not in name:
            return True
        if name == self.host.lower() or (self.public is not None and name == self.public.name):
            return True
        on_a_network = self.everywhere or not _is_this_machine(self.host)
        return on_a_network and (name.endswith(HOME_DOMAINS) or name == socket.gethostname().lower())

    def is_own(self, origin_header: str, host_header: str) -> bool:
        """Whether an Origin header belongs to one of this server's own pages."""
        origin = origin_of(origin_header)
        if origin is None:
            return False
        if origin == self.public:
            return True
        # A page that came without TLS must not drive the site that has it.
        if self.public is not None and origin_of(f"{self.public.scheme}://{host_header}") == self.public:
            return False
        return origin == origin_of(f"{origin.scheme}://{host_header}")


LOOPBACK = Links()


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None


def _is_this_machine(name: str) -> bool:
    address = _address(name)
    if address is None:
        return name == "localhost" or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
