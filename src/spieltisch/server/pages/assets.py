"""Static files, and the addresses `/assets/DIGEST/...` under which browsers keep them for good.

Templates and scripts name a file by its plain address, such as `/static/api.js`. The prefix is added as they
are sent. One digest covers all of this package's static files, since they import each other.
"""

import asyncio
import functools
import hashlib
import re
from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

import spieltisch

FOR_GOOD = "max-age=31536000, immutable"
DIGEST_LENGTH = 16
PLAIN_ADDRESS = r"/(?:[\w-]+/){0,2}static/"
# Users' text cannot match, since its quotation marks are escaped.
LINK = re.compile(rf' (?:href|src)="(?={PLAIN_ADDRESS})')
IMPORT = re.compile(rf"""\b(?:from|import)[\s(]*["'](?={PLAIN_ADDRESS})""")
HAS_PREFIX = "spieltisch.assets"

_folders: dict[str, StaticFiles] = {}


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:DIGEST_LENGTH]


@functools.cache
def assets_prefix() -> str:
    root = Path(spieltisch.__file__).parent
    files = sorted(file for file in root.glob("**/static/**/*") if file.is_file())
    listing = [f"{file.relative_to(root).as_posix()} {digest_of(file.read_bytes())}" for file in files]
    return f"/assets/{digest_of(' '.join(listing).encode())}"


def with_lasting_links(html: str) -> str:
    # `Markup` would escape the replacement.
    return LINK.sub(rf"\g<0>{assets_prefix()}", str(html))


class AssetsMiddleware:
    """Routes an address with the current prefix as its plain one. Another release's prefix leads to a 404."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._prefix = re.compile(f"{assets_prefix()}(?={PLAIN_ADDRESS})")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (prefix := self._prefix.match(scope["path"])):
            scope = {**scope, "path": scope["path"][prefix.end() :], HAS_PREFIX: True}
        await self._app(scope, receive, send)


async def static_file(request: Request, package: str, path: str) -> Response:
    """A file from the folder `static` of a package."""
    if package not in _folders:
        _folders[package] = StaticFiles(packages=[(package, "static")])
    response = await _folders[package].get_response(path, request.scope)
    prefixed = HAS_PREFIX in request.scope
    if prefixed and isinstance(response, FileResponse) and path.endswith(".js"):
        script = await asyncio.to_thread(Path(response.path).read_text, encoding="utf-8")
        response = Response(IMPORT.sub(rf"\g<0>{assets_prefix()}", script), media_type="text/javascript")
    # The digest does not cover a game from another package, so its files are revalidated each time.
    lasting = prefixed and package.startswith("spieltisch.")
    response.headers["Cache-Control"] = FOR_GOOD if lasting else "no-cache"
    return response
