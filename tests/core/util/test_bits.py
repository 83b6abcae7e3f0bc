"""Each operation on bits does what Python's sets do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spieltisch.core.util import bits

pytestmark = pytest.mark.engine

INDEXES = st.integers(0, 61)


def as_bits(members):
    return sum(2**member for member in members)


@given(st.sets(INDEXES), INDEXES)
def test_bits_behave_as_a_set(members, index):
    held = as_bits(members)
    assert bits.bit(index) == as_bits({index})
    assert bits.all_bits(index) == as_bits(range(index))
    assert bits.has_bit(held, index) == (index in members)
    assert bits.with_bit(held, index) == as_bits(members | {index})
    assert bits.without_bit(held, index) == as_bits(members - {index})
    assert bits.more_than_one(held) == (len(members) > 1)
    assert bits.is_single(held) == (len(members) == 1)
    assert bits.bit_count(held) == len(members)
    assert bits.bits_of([*members, *members]) == held
    assert bits.has_any_from(held, index) == any(member >= index for member in members)
    assert bits.bits_up_to(held, index) == as_bits(member for member in members if member <= index)
    assert bits.highest_bit(as_bits(members | {index})) == max(members | {index})


@given(st.sets(st.integers(0, 4)), st.sets(st.integers(0, 4)))
def test_two_sets_of_bits_compare_as_sets(members, others):
    assert bits.has_all(as_bits(members), as_bits(others)) == (others <= members)
    assert bits.has_any(as_bits(members), as_bits(others)) == bool(members & others)
    assert bits.without_bits(as_bits(members), as_bits(others)) == as_bits(members - others)
