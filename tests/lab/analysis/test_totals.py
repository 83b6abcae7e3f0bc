"""A review's totals add up as they are shown."""

import pytest

from spieltisch.lab.analysis.findings import LuckEvent
from spieltisch.lab.analysis.totals import split_totals


def test_a_total_is_the_sum_of_the_rounded_items_and_the_rest():
    listed = [LuckEvent(at=0, until=1, seat=seat, points=2.04) for seat in (0, 0, 0, 1)]
    all_listed, partly, none = split_totals([6.12, 9.54, -1.0], listed)
    assert (all_listed.rest, all_listed.whole) == (0, pytest.approx(6.0))
    assert (*partly, partly.whole) == (2.0, 7.5, 9.5)
    assert none == (0, -1.0)
