"""Write a game as a list of moves."""

import json
from collections.abc import Mapping, Sequence

from spieltisch.core.game import Game
from spieltisch.core.move_lists.lines import lines_of
from spieltisch.core.packs.model import top_level_value
from spieltisch.core.packs.released import as_released


def move_list(game: Game, moves: Sequence[str], seats: Sequence[Mapping[str, str]]) -> str:
    settings: dict[str, object] = {"game": game.name, "rules": game.revision}
    if game.pack not in [game.box.builtin_data(), *as_released(game.box, None)]:
        settings["pack"] = top_level_value(game.pack, "name")
    heading = [_named(key, str(value)) for key, value in settings.items()]
    heading += [f"{key}: {_option(value)}" for key, value in game.options.items() if value is not None]
    heading += [
        _named(f"{'seat' if kind == 'name' else kind} {number}", name)
        for number, seat in enumerate(seats, 1)
        for kind, name in seat.items()
    ]
    return "\n".join([*heading, "", *(f"{number}. {move}" for number, move in enumerate(moves, 1)), ""])


def _named(key: str, name: str) -> str:
    """The name is quoted if it would not read back as it is."""
    plain = f"{key}: {name}"
    if [line.text for line in lines_of(plain)] == [name]:
        return plain
    return f"{key}: {json.dumps(name, ensure_ascii=False)}"


def _option(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and len(value) > 1:
        return ", ".join(map(_option, value))
    return value if isinstance(value, str) else json.dumps(value)
