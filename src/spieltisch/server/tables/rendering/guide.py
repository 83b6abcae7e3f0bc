"""The guide, which rings the next thing to tap on the way to some moves. Hints and lessons both use it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spieltisch.core.scene import Drawing, SeatView
from spieltisch.lab.clicks import Click, next_click


@dataclass(frozen=True)
class Guide:
    click: Click | None = None
    """The next thing to tap."""
    wrong_pick: bool = False
    """A pick has led away from the moves, and `click` drops it."""
    point: tuple[str, ...] = ()
    """The ids of further pieces that the coach's words are about."""
    allowed: list[tuple[str, ...]] | None = None
    """The moves of the only targets that may be used, or None if all may."""

    def as_json(self) -> dict[str, Any]:
        return {
            "click": self.click and {"moves": self.click.moves, "pick": self.click.pick},
            "point": self.point,
            "allowed": self.allowed,
        }


def guide_towards(view: SeatView, drawn: Drawing, moves: Sequence[str]) -> Guide:
    if not view.acting or not moves:
        return Guide()
    click = next_click(view.state.game.box.coach(), view, drawn, moves)
    return Guide(Click(), wrong_pick=True) if click is None and view.pick else Guide(click)
