"""Move ids and their texts. A move is a verb and a number: a hex, a type, a place in the row or a seat."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.games.topoum.pack.codes import DIRECTIONS, NONE
from spieltisch.games.topoum.pack.grid import Grid


class Move:
    TYPE: Final = 0
    DRAW: Final = 1
    DRAW_TRUCE: Final = 2
    DRAW_PEACE: Final = 3
    BASE: Final = 4
    RELEASE: Final = 5
    RANSOM: Final = 6
    PASS: Final = 7
    STEP: Final = 8
    TURN: Final = 9
    PLAY: Final = 10
    TAKE: Final = 11
    AT: Final = 12
    USE: Final = 13
    COPY: Final = 14
    ICE: Final = 15
    SPARE_ICE: Final = 16
    SKIP: Final = 17
    END: Final = 18
    ENTER: Final = 19


@final
class Moves:
    def __init__(self, grid: Grid, types: list[str], row: int, players: int) -> None:
        hexes = grid.names
        places = [str(place + 1) for place in range(row)]
        seats = [str(seat) for seat in range(players)]
        # A step's number is its hex × 6 + its direction. Steps past the edge have a text but are never legal.
        steps = [
            f"{hexes[at // DIRECTIONS]} " + (f"off-{at % DIRECTIONS}" if to == NONE else hexes[to])
            for at, to in enumerate(list(grid.around))
        ]
        # Each verb's word, and the text of each number that goes with it. Ids are given out in this order.
        notation: dict[int, tuple[str, list[str]]] = {
            Move.TYPE: ("type", types),
            Move.DRAW: ("draw", types),
            Move.DRAW_TRUCE: ("draw", ["truce"]),
            Move.DRAW_PEACE: ("draw", ["peace"]),
            Move.BASE: ("base", hexes),
            Move.RELEASE: ("release", seats),
            Move.RANSOM: ("ransom", seats),
            Move.PASS: ("pass", [""]),
            Move.STEP: ("step", steps),
            Move.TURN: ("turn", [""]),
            Move.PLAY: ("play", types),
            Move.TAKE: ("take", places),
            Move.AT: ("at", hexes),
            Move.USE: ("use", [""]),
            Move.COPY: ("copy", places),
            Move.ICE: ("ice", hexes),
            Move.SPARE_ICE: ("ice", ["spare"]),
            Move.SKIP: ("skip", [""]),
            Move.END: ("end", [""]),
            Move.ENTER: ("enter", hexes),
        }
        verbs = [verb for verb, (_, names) in notation.items() for _ in names]
        # By move id: its text and its verb.
        self.texts: Final = [f"{word} {name}".strip() for word, names in notation.values() for name in names]
        self.verb: Final = vec[i64](verbs)
        # By verb: the id of its move with the number 0.
        self.first: Final = vec[i64]([verbs.index(verb) for verb in range(len(notation))])
