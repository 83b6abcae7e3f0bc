"""Links that a page offers to copy or to scan."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from markupsafe import Markup


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def qr(self) -> Markup:
        # Scanners need dark on light, whatever the page's colours are.
        code = segno.make_qr(self.url, error="l")
        return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
