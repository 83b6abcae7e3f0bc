"""The default observer, for a game without its own. Its layout comes from the views of seeded random games.

It reads nothing but `view(seat)`, so it keeps secrets. Values that those games never showed go into an
overflow field as JSON, so nothing is lost.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from librt.vecs import vec

from spieltisch.core.ai.observer import UNBOUNDED, Observer
from spieltisch.core.errors import Error
from spieltisch.core.game import Game
from spieltisch.core.state import CHANCE, OVER, State

SAMPLE_GAMES = 100
# No further game is begun after this many values.
SAMPLE_VALUES = 1_000_000
LARGEST_LAYOUT = 50_000
OVERFLOW_BYTES = 1024
# Up to here a float32 holds every whole number.
LARGEST_EXACT_NUMBER = 2**24
NUMBER = "number"

Path = tuple[str | int, ...]


class ViewTooLarge(Error):
    """A game's views do not fit a fixed shape."""


class ViewObserver(Observer):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        largest, kinds = self._sample_views()
        self._seat_at = self.field("seat", (game.players,), "Your seat.")
        self._numbers: dict[Path, tuple[int, float]] = {}
        self._kinds: dict[tuple[Path, str], int] = {}
        for key in dict.fromkeys(path[0] for path, _ in kinds):
            numbers = [path for path in largest if path[0] == key]
            if numbers:
                # A power of two divides without rounding.
                divisor = 2 ** (max(1, *(largest[path] for path in numbers)) - 1).bit_length()
                meaning = f"The whole numbers in the view's `{key}` ÷ {divisor}."
                at = self.field(f"{key}.numbers", (len(numbers),), meaning, -UNBOUNDED, UNBOUNDED)
                self._numbers |= {path: (at + each, divisor) for each, path in enumerate(numbers)}
            marked = [kind for kind in kinds if kind[0][0] == key]
            meaning = f"For each place in `{key}`: that it holds a number, or which other value."
            at = self.field(f"{key}.marks", (len(marked),), meaning)
            self._kinds |= {kind: at + each for each, kind in enumerate(marked)}
        meaning = "All that has no place above, as the bytes of its JSON ÷ 128."
        self._rest_at = self.field("rest", (OVERFLOW_BYTES,), meaning)

    def write(self, state: State, seat: int, values: vec[float]) -> None:
        values[self._seat_at + seat] = 1.0
        rest = []
        for path, value in _leaves(state.view(seat)):
            kind = _kind(value)
            at = self._kinds.get((path, kind))
            if at is None:
                rest.append([*path, value])
                continue
            values[at] = 1.0
            if kind == NUMBER:
                at, divisor = self._numbers[path]
                values[at] = value / divisor
        overflow = json.dumps(rest, separators=(",", ":")).encode() if rest else b""
        if len(overflow) > OVERFLOW_BYTES:
            raise self._too_large(f"its `{rest[0][0]}` holds too much that random games never showed")
        for at, byte in enumerate(overflow, self._rest_at):
            values[at] = byte / 128

    def _sample_views(self) -> tuple[dict[Path, int], list[tuple[Path, str]]]:
        largest: dict[Path, int] = defaultdict(int)
        kinds: dict[tuple[Path, str], None] = {}
        rng, count = random.Random(0), 0
        for _ in range(SAMPLE_GAMES):
            for view in _views_of_random_game(self.game, rng):
                for path, value in _leaves(view):
                    count += 1
                    kind = _kind(value)
                    kinds[path, kind] = None
                    if kind == NUMBER:
                        largest[path] = max(largest[path], abs(value))
                if len(kinds) + len(largest) > LARGEST_LAYOUT:
                    raise self._too_large(f"it would take more than {LARGEST_LAYOUT:,} numbers")
            if count > SAMPLE_VALUES:
                break
        return largest, list(kinds)

    def _too_large(self, cause: str) -> ViewTooLarge:
        return ViewTooLarge(
            f"The view of {self.game.box.title} does not fit an observation of a fixed shape: {cause}. "
            "Write a spieltisch.core.ai.observer.Observer for it, "
            "and return it from the box's observer_type()."
        )


def _views_of_random_game(game: Game, rng: random.Random) -> Iterator[dict[str, Any]]:
    state = game.start()
    while True:
        yield from (state.view(seat) for seat in range(game.players))
        if state.actor == OVER:
            return
        if state.actor == CHANCE:
            state.apply(state.sample(rng))
        else:
            legal = state.actions()
            state.apply(legal[int(rng.random() * len(legal))])


def _leaves(data: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Yield each plain value with its path. An empty list or dictionary counts as a value."""
    if isinstance(data, dict) and (data or not path):
        for key in sorted(data):
            yield from _leaves(data[key], (*path, key))
    elif isinstance(data, (list, tuple)) and data:
        for at, item in enumerate(data):
            yield from _leaves(item, (*path, at))
    else:
        yield path, data


def _kind(value: Any) -> str:
    """`NUMBER` for what a float32 holds exactly, and otherwise the value's own JSON."""
    return NUMBER if type(value) is int and abs(value) <= LARGEST_EXACT_NUMBER else json.dumps(value)
