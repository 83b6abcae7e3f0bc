"""The map's places and the steps between them (M1, M4)."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.util.bits import bit, bits_of, has_bit, with_bit
from spieltisch.core.util.vecs import table

OUT_OF_REACH: Final = 99


@final
class Chart:
    """Places are numbered by column and from the top. The start, the Gulf and Maracaibo follow them."""

    def __init__(self, columns: list[str]) -> None:
        tallest = max(len(marks) for marks in columns)
        # Heights are in half cards, so that the columns interlock like brickwork.
        marks = [
            (number + 1, tallest - len(column) + 2 * row, f"{number + 1}{'abcde'[row]}", column[row].lower())
            for number, column in enumerate(columns)
            for row in range(len(column))
        ]
        cards = [mark for mark in marks if mark[3] == "."]
        count, last = len(cards), len(columns)
        touching = [
            [
                at
                for at, other in enumerate(cards)
                if (abs(other[0] - card[0]), abs(other[1] - card[1])) in [(0, 2), (1, 1), (1, 0)]
            ]
            + ([count + 1] if card[0] == last else [])
            for card in cards
        ]
        touching += [[at for at, card in enumerate(cards) if card[0] == 1], [count + 2], []]

        self.places: Final[i64] = count
        self.start: Final[i64] = count
        self.gulf: Final[i64] = count + 1
        self.maracaibo: Final[i64] = count + 2
        self.names: Final = [card[2] for card in cards] + ["start", "gulf", "maracaibo"]
        self.column: Final = vec[i64]([card[0] for card in cards] + [0, last + 1, last + 2])
        self.height: Final = vec[i64]([card[1] for card in cards] + [tallest - 1] * 3)
        # By place, the set of the places in columns nearer Maracaibo.
        numbers = list(self.column)
        self.ahead: Final = vec[i64](
            [bits_of([at for at, other in enumerate(numbers) if other > own]) for own in numbers]
        )
        # The islands and rocks, each as column, height and letter.
        self.landmarks: Final = [(mark[0], mark[1], mark[3]) for mark in marks if mark[3] != "."]
        self.touching: Final = table(touching)
        self.open_steps: Final = vec[vec[i64]](
            [steps_from(table(touching), place, bit(count + 1)) for place in range(count + 3)]
        )

    def steps(self, start: i64, stops: i64) -> vec[i64]:
        """By place, the fewest steps from `start`.

        `stops` is the set of places whose card ends a move (C8).
        """
        if stops == 0:
            return self.open_steps[start]
        return steps_from(self.touching, start, with_bit(stops, self.gulf))


def steps_from(touching: vec[vec[i64]], start: i64, stops: i64) -> vec[i64]:
    """A breadth-first search, in which no route leads through a place of the set `stops`."""
    steps = vec[i64]([OUT_OF_REACH] * len(touching))
    steps[start] = 0
    found = vec[i64]([start], capacity=len(touching))
    at: i64 = 0
    while at < len(found):
        place = found[at]
        if place == start or not has_bit(stops, place):
            for near in touching[place]:
                if steps[near] == OUT_OF_REACH:
                    steps[near] = steps[place] + 1
                    found = append(found, near)
        at += 1
    return steps
