"""Lists what can be clicked in a drawing, and finds the next click on the way to given moves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from html.parser import HTMLParser

from spieltisch.core.coaching import Coach
from spieltisch.core.scene import Button, Drawing, SeatView, Target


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
    return Click(pick=pick) if pick is not None and Click(pick=pick) in clicks else None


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
