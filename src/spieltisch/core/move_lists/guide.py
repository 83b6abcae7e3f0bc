"""How a game's moves are written, for someone who types a list of them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable


class MoveGuide(NamedTuple):
    names: str
    """How places and components are named."""
    rows: Sequence[tuple[Sequence[str], str]]
    """Examples of moves with the built-in pack, and what they mean."""


@runtime_checkable
class HasMoveGuide(Protocol):
    """A game's `RealTable` may have this. The page for uploads then shows the guide."""

    def move_guide(self, language: str) -> MoveGuide: ...
