"""The buffer into which a state lists its legal moves, so that a playout allocates nothing for them."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from spieltisch.core.util.bits import lowest_bit, without_lowest
from spieltisch.core.util.hex_sets import WORD_BITS, HexSet

GROWTH_BLOCK: Final = vec[i64]([0] * 32)


@final
class Choices:
    """Move ids in any order.

    A player's move is listed once. Chance lists an outcome once for each equally likely way to get it:
    a deck with five copies of a card lists that card five times.
    """

    def __init__(self) -> None:
        # Only the first `count` are in use. There are none at first, as most clones never list a move.
        self.ids = vec[i64]()
        self.count: i64 = 0

    def clear(self) -> None:
        self.count = 0

    def add(self, action: i64) -> None:
        count = self.count
        if count >= len(self.ids):
            self.grow()
        self.ids[count] = action
        self.count = count + 1

    def grow(self) -> None:
        self.ids = extend(self.ids, GROWTH_BLOCK)

    def make_room(self, moves: i64) -> None:
        while self.count + moves > len(self.ids):
            self.grow()

    def add_if(self, wanted: bool, action: i64) -> None:
        """Add the move if `wanted`. It has no branch for the processor to mispredict."""
        count = self.count
        self.add(action)
        self.count = count + i64(wanted)

    def add_each(self, numbers: vec[i64], first: i64) -> None:
        """Add the move `first + number` for each of the numbers."""
        count = self.count
        self.make_room(len(numbers))
        ids = self.ids
        for number in numbers:
            ids[count] = first + number
            count += 1
        self.count = count

    def add_matching(self, values: vec[i64], wanted: i64, first: i64) -> None:
        """Add the move `first + index` for each index at which `values` holds `wanted`."""
        count = self.count
        self.make_room(len(values))
        ids = self.ids
        for index in range(len(values)):
            ids[count] = first + index
            count += i64(values[index] == wanted)
        self.count = count

    def add_bits(self, bits: i64, first: i64, stride: i64) -> None:
        """Add the move `first + index * stride` for each index in a bit set, in rising order."""
        while bits:
            self.add(first + lowest_bit(bits) * stride)
            bits = without_lowest(bits)

    def add_hexes(self, hexes: HexSet, first: i64, stride: i64) -> None:
        """Add the move `first + at * stride` for each hex of a set, in rising order."""
        self.add_bits(hexes[0], first, stride)
        self.add_bits(hexes[1], first + WORD_BITS * stride, stride)
        if hexes[2] | hexes[3]:
            self.add_bits(hexes[2], first + 2 * WORD_BITS * stride, stride)
            self.add_bits(hexes[3], first + 3 * WORD_BITS * stride, stride)

    def holds(self, action: i64, start: i64 = 0) -> bool:
        """Whether `action` is listed, at position `start` or later."""
        at = start
        while at < self.count:
            if self.ids[at] == action:
                return True
            at += 1
        return False

    def listed(self) -> list[int]:
        return list(self.ids[: self.count])
