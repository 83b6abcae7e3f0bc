"""Packs: a game's cards, boards and numbers as TOML data."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from spieltisch.core.errors import BadPack, quoted
from spieltisch.core.files import MEGABYTE, read_text
from spieltisch.core.schema import Schema, checked

FORMAT = 1
LARGEST_PACK = MEGABYTE
LONGEST_KEY = 40

Source = Literal["printed", "reported", "house", "owner"]
Label = Annotated[str, Field(min_length=1, max_length=80)]


def _key(word: str) -> str:
    key = word.strip().lower()
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", key) or len(key) > LONGEST_KEY:
        raise ValueError(
            f"a key has up to {LONGEST_KEY} letters a to z, digits and hyphens, unlike {quoted(word)}."
        )
    return key


Key = Annotated[str, AfterValidator(_key)]
"""A component's name in moves and in the pack."""


class Component(Schema):
    source: Source


class Name(Schema):
    en: Label
    de: Label | None = None

    def said_in(self, language: str) -> str:
        return self.de if language == "de" and self.de else self.en


class Named(Component):
    name: Name
    picture: Annotated[str, Field(max_length=40)] = ""
    """One of the scene's motifs. The scene picks a fitting one for any other word."""


class Pack(Schema):
    game: str
    format: Annotated[int, Field(ge=1, le=FORMAT)]
    name: Label


def read_pack(path: Path) -> dict[str, Any]:
    return parse_pack(read_text(path, LARGEST_PACK, BadPack), f"The pack {path}")


def parse_pack(text: str, what: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as failure:
        raise BadPack(f"{what} is not valid TOML: {failure}.") from None
    except RecursionError:
        raise BadPack(f"{what} is nested too deeply.") from None


def checked_pack(game: str, schema: type[Pack], data: Mapping[str, Any], what: str) -> Pack:
    """Check the heading first: a pack for another game or release would fail on every key."""
    heading = {key.strip().lower(): value for key, value in data.items()}
    named, version = heading.get("game"), heading.get("format")
    if isinstance(named, str) and named.strip().lower() != game:
        raise BadPack(f"{what} is for the game {quoted(named)}, not for {game!r}.")
    if isinstance(version, int) and version > FORMAT:
        raise BadPack(
            f"{what} has format {quoted(version)}, and this release reads up to {FORMAT}. Update Spieltisch."
        )
    return checked(schema, data, BadPack, what)
