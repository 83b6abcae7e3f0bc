"""Describe a text by what it shares with the text before it. `connection/patches.js` is the other half.

A text comes in parts. Most are the same cached strings as last time, and are known by their hash without
being read. Only a new part is cut into pieces, which are looked for among those of the parts that have gone.
"""

import functools
import zlib
from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby, repeat
from operator import sub
from typing import NamedTuple

# Whatever changes by itself has an id, and a card's face follows the id of its enlargement. Smaller pieces
# would save few bytes, and cost much time.
PIECE_STARTS = (b' id="', b' data-zoom="')
NOT_UTF8 = b"\xff"
NOWHERE = -(1 << 40)
"""The place of a new piece. It is so far off that no old piece has moved by as much."""
ADLER_MODULUS = 65521

Patch = list[str | list[int]]
"""An item is new text, or the start and the end of bytes in the UTF-8 of the text before."""


class _Part(NamedTuple):
    """All that is kept of a part."""

    adler32: int
    hashes: Sequence[int]
    """One for each piece."""
    bounds: Sequence[int]
    """The bytes before each piece, and last the part's size."""


class Patcher:
    """Makes the patches for one reader."""

    def __init__(self) -> None:
        self._parts: dict[int, tuple[int, _Part]] = {}
        """By the hash of each part of the last text: the bytes before it, and the part."""

    def patch_to(self, texts: Sequence[str]) -> tuple[Patch, int]:
        """The patch to the text that is joined from `texts`, and the Adler-32 of that text's UTF-8."""
        texts = list(filter(None, texts))
        keys, old, self._parts = list(map(hash, texts)), self._parts, {}
        present = set(keys)
        places = _places(each for key, each in old.items() if key not in present)
        patch, size, checksum = _PatchBuilder(), 0, zlib.adler32(b"")
        for key, text in zip(keys, texts, strict=True):
            if key in old:
                start, part = old[key]
                patch.copy(start, start + part.bounds[-1])
            else:
                encoded, part = _cut(text)
                _add_pieces(patch, encoded, part, places)
            self._parts[key] = size, part
            size += part.bounds[-1]
            checksum = _joined_adler32(checksum, part.adler32, part.bounds[-1])
        return patch.finished(), checksum


class _PatchBuilder:
    """Merges new text with the new text before it, and a copy with the copy that it continues."""

    def __init__(self) -> None:
        self._patch: Patch = []
        self._new: list[bytes] = []
        self._copy = [-1, -1]
        self.write = self._new.append

    def copy(self, start: int, end: int) -> None:
        if self._new:
            self.finished()
        elif self._copy[1] == start:
            self._copy[1] = end
            return
        self._copy = [start, end]
        self._patch.append(self._copy)

    def finished(self) -> Patch:
        if self._new:
            self._patch.append(b"".join(self._new).decode())
            self._new.clear()
        return self._patch


def _places(parts: Iterable[tuple[int, _Part]]) -> dict[int, int]:
    """By its hash, the bytes before each piece of these parts."""
    places: dict[int, int] = {}
    for start, part in parts:
        places.update(zip(part.hashes, map(start.__add__, part.bounds), strict=False))
    return places


@functools.lru_cache(maxsize=32)
def _cut(text: str) -> tuple[bytes, _Part]:
    """The text's UTF-8, and its pieces. The other seats of a table mostly get the same text next."""
    marked = encoded = text.encode()
    for piece_start in PIECE_STARTS:
        marked = marked.replace(piece_start, NOT_UTF8 + piece_start)
    pieces = marked.split(NOT_UTF8)
    bounds = array("I", accumulate(map(len, pieces), initial=0))
    return encoded, _Part(zlib.adler32(encoded), array("q", map(hash, pieces)), bounds)


def _add_pieces(patch: _PatchBuilder, text: bytes, part: _Part, places: dict[int, int]) -> None:
    starts, bounds, first = list(map(places.get, part.hashes, repeat(NOWHERE))), part.bounds, 0
    # Pieces that have moved by the same number of bytes make one copy.
    for _shift, run in groupby(map(sub, starts, bounds)):
        end = first + len(list(run))
        if (start := starts[first]) == NOWHERE:
            patch.write(text[bounds[first] : bounds[end]])
        else:
            patch.copy(start, start + bounds[end] - bounds[first])
        first = end


def _joined_adler32(first: int, second: int, second_size: int) -> int:
    """The checksum of two texts together, from that of each."""
    low = (first & 0xFFFF) - 1
    high = (first >> 16) + (second >> 16) + second_size * low
    return high % ADLER_MODULUS << 16 | (low + (second & 0xFFFF)) % ADLER_MODULUS
