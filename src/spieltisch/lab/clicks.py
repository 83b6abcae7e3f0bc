"""The next thing to click in a drawing, on the way to given moves."""

import html
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from spieltisch.core.coaching import Coach
from spieltisch.core.scene import Drawing, SeatView

# Quotes in a player's name are escaped, so that only a scene's own attributes match.
ATTRIBUTE = re.compile(r"""\sdata-(moves|pick)=(["'])(.*?)\2""", re.DOTALL)


@dataclass(frozen=True)
class Click:
    """On a target that plays `moves`, or else on one that sets `pick`."""

    moves: tuple[str, ...] = ()
    pick: str = ""


def clicks_in(drawn: Drawing) -> list[Click]:
    on_stage = [
        Click(tuple(json.loads(html.unescape(value))))
        if kind == "moves"
        else Click(pick=html.unescape(value))
        for kind, _, value in ATTRIBUTE.findall(str(drawn.stage))
    ]
    buttons = [Click(tuple(each.moves)) if each.moves else Click(pick=each.pick) for each in drawn.buttons]
    return on_stage + buttons


def next_click(coach: Coach, glance: SeatView, drawn: Drawing, moves: Sequence[str]) -> Click | None:
    """The target that plays most of `moves`, or else the pick that leads to one. None without a way."""
    clicks = clicks_in(drawn)
    playing = [click for click in clicks if click.moves and click.moves == tuple(moves[: len(click.moves)])]
    if playing:
        return max(playing, key=lambda click: len(click.moves))
    pick = coach.pick_towards(glance, moves)
    return Click(pick=pick) if pick is not None and Click(pick=pick) in clicks else None
