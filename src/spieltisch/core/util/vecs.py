"""Helpers for vecs that clones share. Unlike `append`, none of them changes its argument."""

from collections.abc import Iterable

from librt.vecs import append, remove, vec
from mypy_extensions import i64


def ints(values: Iterable[int]) -> vec[i64]:
    return vec[i64](list(values))


def table(rows: list[list[int]]) -> vec[vec[i64]]:
    return vec[vec[i64]]([vec[i64](row) for row in rows])


def plus(items: vec[i64], item: i64) -> vec[i64]:
    return append(items[:], item)


def without(items: vec[i64], item: i64) -> vec[i64]:
    return remove(items[:], item)


def replaced(items: vec[i64], at: i64, item: i64) -> vec[i64]:
    copy = items[:]
    copy[at] = item
    return copy
