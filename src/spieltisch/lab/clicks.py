"""Lists what can be clicked in a drawing, and finds the next click on the way to given moves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import Any

from spieltisch.core.coaching import Coach
from spieltisch.core.scene import Button, Drawing, SeatView, Target
from spieltisch.core.state import State


@dataclass(frozen=True)
class Click:
    """A click on a target or button. It plays `moves`, or if there are none it sets `pick`."""

    moves: tuple[str, ...] = ()
    pick: str = ""


def clicks_in(drawn: Drawing) -> list[Click]:
    """A click for each target on the stage, and then one for each button."""
    targets = _parse_targets(drawn.stage) if drawn.targets is None else drawn.targets.values()
    choices: list[Target | Button] = [*targets, *drawn.buttons]
    return [Click(tuple(each.moves)) if each.moves else Click(pick=each.pick) for each in choices]


def next_click(coach: Coach, glance: SeatView, drawn: Drawing, moves: Sequence[str]) -> Click | None:
    """The click that plays most of `moves`, or else the pick that leads to one. None if there is neither."""
    clicks = clicks_in(drawn)
    playing = [click for click in clicks if click.moves and click.moves == tuple(moves[: len(click.moves)])]
    if playing:
        return max(playing, key=lambda click: len(click.moves))
    pick = coach.pick_towards(glance, moves)
    if pick is not None and Click(pick=pick) in clicks:
        return Click(pick=pick)
    return _equivalent_click(glance.state, clicks, moves)


def positions_along(state: State, moves: Sequence[str]) -> list[dict[str, Any]]:
    """The dump after each of the moves, for as long as they are legal and the actor's own."""
    positions, after = [], state.clone()
    for move in moves:
        if after.actor != state.actor or move not in after.moves():
            break
        after.play(move)
        positions.append(after.dump())
    return positions


def _equivalent_click(state: State, clicks: Sequence[Click], moves: Sequence[str]) -> Click | None:
    """A click that reaches a position on the way by other moves, such as the same ones in another order."""
    on_the_way = positions_along(state, moves)
    for click in clicks:
        if any(end in on_the_way for end in positions_along(state, click.moves)[len(click.moves) - 1 :]):
            return click
    return None


def _parse_targets(stage: str) -> list[Target]:
    """The targets in a stage's markup, for a scene that does not fill in `Drawing.targets`."""
    parser = _TargetParser()
    parser.feed(str(stage))
    parser.close()
    return parser.targets


class _TargetParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.targets: list[Target] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name == "data-moves" and value:
                self.targets.append(Target(tuple(json.loads(value))))
            elif name == "data-pick":
                self.targets.append(Target(pick=value or ""))
