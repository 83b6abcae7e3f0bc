"""The fewest balloons that score all that a whole fleet would.

They must be joined, and hold one balloon on gravel and one from each region of each side that the whole
fleet reaches. That is a group Steiner tree. Sets of balloons are bit masks over the whole fleet.
"""

from collections.abc import Iterator, Sequence

from spieltisch.core.util.bits import bit
from spieltisch.games.havalandi.pack.content import Board


def smallest_fleet(board: Board, whole: Sequence[int], fixed: Sequence[int]) -> frozenset[int]:
    """The sites of a smallest best fleet within `whole` that holds the joined balloons on `fixed`."""
    mask = {site: bit(at) for at, site in enumerate(whole)}
    regions: dict[tuple[int, int], int] = {}
    for site in whole:
        region = board.side[site], board.terrain[site]
        regions[region] = regions.get(region, 0) | mask[site]
    touching = {mask[site]: sum(mask.get(near, 0) for near in board.touching[site]) for site in whole}
    search = _Search(touching, list(regions.values()))
    search.grow(sum(mask[site] for site in fixed), barred=0)
    return frozenset(site for site in whole if search.best & mask[site])


def _lowest_bit(balloons: int) -> int:
    return balloons & -balloons


def _single_bits(balloons: int) -> Iterator[int]:
    while balloons:
        lowest = _lowest_bit(balloons)
        yield lowest
        balloons ^= lowest


class _Search:
    """Branch and bound: each balloon beside the chosen ones is either taken or barred."""

    def __init__(self, touching: dict[int, int], regions: list[int]) -> None:
        self.touching = touching
        self.regions = regions
        self.best = sum(touching)

    def grow(self, chosen: int, barred: int) -> None:
        missing = [region for region in self.regions if not region & chosen]
        rings = self._rings(chosen, barred)
        needed = self._lower_bound(missing, rings)
        if needed is None or chosen.bit_count() + needed >= self.best.bit_count():
            return
        if not missing:
            self.best = chosen
            return
        step = self._first_step(missing, rings)
        self.grow(chosen | step, barred)
        self.grow(chosen, barred | step)

    def _beside(self, balloons: int) -> int:
        near = 0
        for balloon in _single_bits(balloons):
            near |= self.touching[balloon]
        return near

    def _rings(self, chosen: int, barred: int) -> list[int]:
        """The balloons one step from the chosen ones, two steps, and so on."""
        rings, seen, ring = [], chosen | barred, chosen
        while ring := self._beside(ring) & ~seen:
            rings.append(ring)
            seen |= ring
        return rings

    @staticmethod
    def _lower_bound(missing: list[int], rings: list[int]) -> int | None:
        """The fewest balloons that could reach the missing regions, or None if one is out of reach.

        Each missing region takes a balloon, and so does each ring on the way to the farther ones.
        """
        needed = 0
        for passed, ring in enumerate(rings):
            if missing:
                needed = max(needed, passed + len(missing))
                missing = [region for region in missing if not region & ring]
        return None if missing else needed

    def _first_step(self, missing: list[int], rings: list[int]) -> int:
        """A balloon on a shortest way to the farthest region. Settling that one first prunes the most."""
        far, balloons = max(
            next((at, region & ring) for at, ring in enumerate(rings) if region & ring) for region in missing
        )
        for ring in reversed(rings[:far]):
            balloons = self._beside(balloons) & ring
        return _lowest_bit(balloons)
