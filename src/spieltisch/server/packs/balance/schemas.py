"""The API's models for balance reports."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict


class PackVersion(NamedTuple):
    pack_id: str
    version: int


class BalanceSeen(TypedDict):
    """`games` are those in the stored report, or 0 without one. `wanted` were last asked for."""

    status: Literal["none", "waiting", "running", "done", "failed"]
    version: int
    progress: float
    ahead: int
    games: int
    wanted: int
