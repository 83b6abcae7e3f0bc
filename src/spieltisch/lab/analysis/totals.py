"""A review's totals for each seat, split into the part that it lists one by one and the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.lab.analysis.findings import LuckEvent, Mistake


class Total(NamedTuple):
    """Points to one decimal, rounded so that the figures which a reader sees add up."""

    listed: float
    rest: float

    @property
    def whole(self) -> float:
        return self.listed + self.rest


def split_totals(totals: Sequence[float], listed: Sequence[Mistake | LuckEvent]) -> list[Total]:
    points = [[each.points for each in listed if each.seat == seat] for seat in range(len(totals))]
    return [
        Total(sum(round(each, 1) for each in own), round(total - sum(own), 1) or 0.0)
        for total, own in zip(totals, points, strict=True)
    ]
