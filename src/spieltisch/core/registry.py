"""The registry of installed games, and `load`."""

import functools
import os
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from spieltisch.core import messages
from spieltisch.core.box import Box
from spieltisch.core.errors import (
    BadOption,
    BadPack,
    UnknownGame,
    ValidationIssue,
    did_you_mean,
    quoted,
    strip_controls,
)
from spieltisch.core.game import Game
from spieltisch.core.i18n import joined
from spieltisch.core.packs.files import read_pack
from spieltisch.core.packs.model import top_level_value

ENTRY_POINTS = "spieltisch.games"
RULES = "rules"

_registered: dict[str, Box] = {}


@functools.cache
def _installed() -> dict[str, metadata.EntryPoint]:
    return {entry.name: entry for entry in metadata.entry_points(group=ENTRY_POINTS)}


def register(box: Box) -> None:
    """Add a game to this process, as an entry point in the group `spieltisch.games` does for all."""
    _registered[box.name] = box


def game_names() -> list[str]:
    return sorted({*_installed(), *_registered})


def box_named(name: object) -> Box:
    key = name.strip().lower() if isinstance(name, str) else ""
    if key not in _registered:
        if key not in _installed():
            raise UnknownGame(messages.NO_GAME(name=quoted(name), advice=did_you_mean(name, game_names())))
        _registered[key] = _installed()[key].load()
    return _registered[key]


def box_for_pack(data: Mapping[str, Any], what: str) -> Box:
    """The game that a pack's unchecked data names."""
    name = top_level_value(data, "game")
    try:
        return box_named(name)
    except UnknownGame:
        cause = messages.MISSING_GAME() if name is None else messages.UNKNOWN_GAME(name=quoted(name))
        issues = [ValidationIssue(("game",), joined(cause, did_you_mean(name, game_names())))]
        raise BadPack.listing(strip_controls(what), issues) from None


def load(game: str, /, pack: str | os.PathLike[str] | None = None, **options: Any) -> Game:
    """The game of this name, with these options and the built-in pack or the one at the path `pack`.

    `rules=1` asks for a revision of the rules other than the newest, unless the game has an option `rules`.
    """
    box = box_named(game)
    revision = None if box.has_option(RULES) else options.pop(RULES, None)
    newest = _load_newest(box, pack, options)
    return newest if revision is None else newest.with_rules(revision)


def _load_newest(box: Box, pack: object, options: Mapping[str, Any]) -> Game:
    if pack is None:
        return box.load(options)
    if not isinstance(pack, (str, os.PathLike)):
        raise BadOption(f"`pack` is the path of a TOML file, not {quoted(pack)}.")
    return box.load(options, read_pack(Path(pack)), pack_name=f"The pack {os.fspath(pack)}")
