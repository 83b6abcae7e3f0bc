"""The command that prints the link to the owner's page."""

import sys
from typing import Annotated

import typer

from spieltisch.cli.server import DATABASE_OPTION, DataFolder


def owner(
    data: DataFolder = None,
    database: Annotated[str | None, DATABASE_OPTION] = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="ORIGIN", help="The server's address, unless it is http://127.0.0.1:8765."),
    ] = None,
) -> None:
    """Print a new link to the owner's page, and end the old one. The server may be running."""
    from spieltisch.server.folder import default_folder
    from spieltisch.server.http.links import LOOPBACK, Origin, public_origin
    from spieltisch.server.owner.key import new_owner_key
    from spieltisch.server.serve import DEFAULT_PORT

    origin = Origin("http", LOOPBACK.host, DEFAULT_PORT) if public_url is None else public_origin(public_url)
    key = new_owner_key(default_folder() if data is None else data, database)
    print(f"{origin}/owner#{key}", flush=True)
    print("Keep this link secret. Any earlier one has stopped working.", file=sys.stderr)
    if public_url is None:
        print("If your server has another address, put that before /owner.", file=sys.stderr)
