"""Describe a text by what it shares with the text before it. `connection/patches.js` is the other half."""

from array import array

SEPARATOR = b"<"
# A shorter match is more often chance than a part that has moved, and costs more than its text.
SHORTEST_JUMP = 24

Patch = list[str | tuple[int, int]]
"""A text, cut at each `<`. An item is new text, or the start and number of pieces of the text before."""


class Patcher:
    """Makes the patches for one reader. Of the last text it keeps only a hash of each piece."""

    def __init__(self) -> None:
        self._hashes = array("q")

    def patch_to(self, text: bytes) -> Patch:
        pieces = text.split(SEPARATOR)
        old, new = self._hashes.tolist(), list(map(hash, pieces))
        self._hashes = array("q", new)
        places = dict(zip(old, range(len(old)), strict=True))
        patch: Patch = []
        at = written = expected = 0
        while at < len(new):
            start = expected
            if start >= len(old) or old[start] != new[at]:
                start = places.get(new[at], -1) if len(pieces[at]) >= SHORTEST_JUMP else -1
            if start < 0:
                at, expected = at + 1, expected + 1
                continue
            count = _run_length(old, start, new, at)
            while at > written and start > 0 and old[start - 1] == new[at - 1]:
                at, start, count = at - 1, start - 1, count + 1
            if at > written:
                patch.append(SEPARATOR.join(pieces[written:at]).decode())
            patch.append((start, count))
            at = written = at + count
            expected = start + count
        if at > written:
            patch.append(SEPARATOR.join(pieces[written:]).decode())
        return patch


def _run_length(old: list[int], start: int, new: list[int], at: int) -> int:
    most, count = min(len(old) - start, len(new) - at), 1
    while count < most and old[start + count] == new[at + count]:
        count += 1
    return count
