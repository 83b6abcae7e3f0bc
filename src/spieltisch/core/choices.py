"""The buffer into which a state lists its legal moves, so that a playout allocates nothing for them."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64


@final
class Choices:
    """Move ids in any order.

    A player's move is listed once. Chance lists an outcome once for each equally likely way to get it:
    a deck with five copies of a card lists that card five times.
    """

    def __init__(self) -> None:
        self.ids = vec[i64](capacity=32)
        self.count: i64 = 0

    def clear(self) -> None:
        self.count = 0

    def add(self, action: i64) -> None:
        count = self.count
        if count < len(self.ids):
            self.ids[count] = action
        else:
            self.ids = append(self.ids, action)
        self.count = count + 1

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
