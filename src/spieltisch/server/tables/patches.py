"""Describe a text by what it shares with the text before it. `connection/patches.js` is the other half."""

from array import array

# Whatever changes by itself has an id. Smaller pieces would save few bytes, and cost much time.
SEPARATOR = b' id="'

Patch = list[str | tuple[int, int]]
"""An item is new text, or the start and number of pieces of the text before, cut at each `SEPARATOR`."""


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
        at = written = 0
        while at < len(new):
            if (start := places.get(new[at])) is None:
                at += 1
                continue
            count = _run_length(old, start, new, at)
            if at > written:
                patch.append(SEPARATOR.join(pieces[written:at]).decode())
            patch.append((start, count))
            at = written = at + count
        if at > written:
            patch.append(SEPARATOR.join(pieces[written:]).decode())
        return patch


def _run_length(old: list[int], start: int, new: list[int], at: int) -> int:
    most, count = min(len(old) - start, len(new) - at), 1
    while count < most and old[start + count] == new[at + count]:
        count += 1
    return count
