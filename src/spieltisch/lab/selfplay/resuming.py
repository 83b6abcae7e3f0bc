"""What a self-play folder stores of its game, and how a later release finds that game again.

`earlier` is always the folder's stored settings, which are empty for a new folder.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from spieltisch.core.game import Game
from spieltisch.core.packs.files import read_pack
from spieltisch.core.packs.released import as_released


def game_settings(game: Game, earlier: Mapping[str, Any]) -> dict[str, Any]:
    """The game's part of the settings. An option that is newer than the folder counts only if it is set."""
    options, known = game.options, earlier.get("options")
    if isinstance(known, dict):
        defaults = game.box.options_schema()().model_dump(mode="json")
        options = {
            name: value for name, value in options.items() if name in known or value != defaults.get(name)
        }
    return {
        "game": game.name,
        "rules": game.revision,
        "options": options,
        "pack": _digest(game.pack),
        "observation size": game.box.observer(game).size,
    }


def with_earlier_rules(game: Game, earlier: Mapping[str, Any]) -> Game:
    """The game under the folder's revision of the rules, if this release has it."""
    if earlier.get("game") == game.name and earlier.get("rules") in game.box.revisions():
        return game.with_rules(earlier["rules"])
    return game


def with_earlier_pack(game: Game, pack_file: Any, earlier: Mapping[str, Any]) -> Game:
    """The game with the folder's pack, if an earlier release made that of `pack_file`, or had it built in."""
    if earlier.get("pack") in (None, _digest(game.pack)):
        return game
    for whole in as_released(game.box, read_pack(Path(pack_file)) if pack_file else None):
        if _digest(whole) == earlier["pack"]:
            return replace(game.setup, pack=json.dumps(whole)).build()
    return game


def _digest(pack: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(pack).encode()).hexdigest()
