"""Read the top of a list of moves: the game, its options and who played."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from spieltisch.core.box import Box
from spieltisch.core.errors import Error, UnknownGame, did_you_mean, nearest, quoted
from spieltisch.core.game import Game
from spieltisch.core.i18n import joined
from spieltisch.core.messages import NO_GAME
from spieltisch.core.move_lists import messages
from spieltisch.core.move_lists.lines import PADDING, Line
from spieltisch.core.registry import RULES, box_named, game_names

GAME_KEYS = ("game", "spiel")
PACK = "pack"
SEAT_KEY = re.compile(r"(seat|bot)_?([0-9]{1,3})")
LONGEST_TITLE = 50
"""The game is looked for in this many lines."""
FLAGS = {"yes": True, "ja": True, "no": False, "nein": False}


class Heading(NamedTuple):
    game: Game
    seats: list[dict[str, str]]
    rest: Sequence[Line]


def game_line(lines: Sequence[Line]) -> Line | None:
    """The line `game: NAME`, or else one that holds only a game's name."""
    top = lines[:LONGEST_TITLE]
    keyed = [line for line in top if line.key in GAME_KEYS]
    # A title may start with the same word.
    known = [line for line in keyed if _box_called(line.text)]
    bare = (line for line in top if not line.key and _box_called(line.text))
    return next(iter(known or keyed), None) or next(bare, None)


def read_heading(
    lines: Sequence[Line], named: Line, pack: Mapping[str, Any] | None, longest_name: int
) -> Heading:
    """`named` is the game's line. What stands above it is a title, unless it is an option."""
    box = _box_called(named.text)
    if box is None:
        raise named.error(NO_GAME(name=quoted(named.text), advice=did_you_mean(named.text, game_names())))
    keys = [*box.options_schema().model_fields, RULES, PACK]
    at = lines.index(named)
    end = next((each for each in range(at + 1, len(lines)) if not lines[each].key), len(lines))
    above = [line for line in lines[:at] if SEAT_KEY.fullmatch(line.key) or nearest(line.key, keys)]
    settings: dict[str, Line] = {}
    for line in (*above, *lines[at + 1 : end]):
        if first := (named if line.key in GAME_KEYS else settings.get(line.key)):
            raise line.error(messages.GIVEN_TWICE(key=quoted(line.key), first=first.number))
        if line.key in keys or SEAT_KEY.fullmatch(line.key):
            settings[line.key] = line
        elif line.key not in ("moves", "züge") or line.text:
            unknown = messages.NO_OPTION(game=box.title, key=quoted(line.key))
            raise line.error(joined(unknown, did_you_mean(line.key, keys)))
    if (needed := settings.pop(PACK, None)) and pack is None:
        raise needed.error(messages.NEEDS_PACK(pack=quoted(needed.text)))
    game = _game(box, {key: line for key, line in settings.items() if key in keys}, named, pack)
    if any(_is_move(game, line) for line in lines[:at]):
        raise named.error(messages.BELONGS_ON_TOP())
    return Heading(game, _seats(game, list(settings.values()), longest_name), lines[end:])


def _box_called(text: str) -> Box | None:
    """By its name or its title, which starts with the name."""
    try:
        box = box_named(text.partition(" ")[0])
    except UnknownGame:
        return None
    return box if text.lower() in (box.name, box.title.lower()) else None


def _is_move(game: Game, line: Line) -> bool:
    return line.text.lower() in map(str.lower, game.texts)


def _game(box: Box, settings: Mapping[str, Line], named: Line, pack: Mapping[str, Any] | None) -> Game:
    options = {key: _option_value(line.text.lower()) for key, line in settings.items()}
    revision = None if box.has_option(RULES) else options.pop(RULES, None)
    try:
        game = box.load(options, pack)
        return game if revision is None else game.with_rules(revision)
    except Error as failure:
        # The advice after an error's first sentence may name other options.
        cause = str(failure).partition(". ")[0].replace("revision", RULES)
        for key, line in settings.items():
            if re.search(rf"\b{key}\b", cause):
                refusal = messages.BAD_VALUE(setting=quoted(f"{key}: {line.text}"))
                raise line.error(refusal, str(failure)) from None
        raise named.error(messages.BAD_SETUP(), str(failure)) from None


def _option_value(text: str) -> object:
    """JSON, yes or no, a list with commas, or a word."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        items = [item.strip(PADDING) for item in re.split("[,;]", text.strip("[]"))]
        return [_option_value(item) for item in items] if len(items) > 1 else FLAGS.get(text, text)


def _seats(game: Game, settings: Sequence[Line], longest_name: int) -> list[dict[str, str]]:
    seats: list[dict[str, str]] = [{} for _ in range(game.players)]
    for line in settings:
        if key := SEAT_KEY.fullmatch(line.key):
            kind, number = key[1], int(key[2])
            if not 1 <= number <= game.players:
                raise line.error(messages.NO_SEAT(seat=number, players=game.players))
            if len(line.text) > longest_name:
                raise line.error(messages.LONG_NAME(most=longest_name))
            seats[number - 1] |= {"name": line.text} if kind == "seat" else {"bot": line.text.lower()}
    return seats
