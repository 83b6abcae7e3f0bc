"""One step of looking back: an earlier position as the viewer saw it, with the lines that led to it."""

from dataclasses import dataclass
from typing import Any

from spieltisch.core.scene import Scene, seat_view
from spieltisch.server.tables.history import History
from spieltisch.server.tables.rendering.log import last_round
from spieltisch.server.tables.rendering.passages import Story, ToldEvent

# A move's lines share a step as long as a phone has room for them.
LONGEST_STEP = 100


@dataclass(frozen=True)
class Step:
    made: int
    """The number of moves up to the step's position. It may betray secret moves, so no page gets it."""
    lines: list[ToldEvent]


def steps_since(history: History, story: Story, viewer: int | None, since: str) -> list[Step]:
    """The steps from the passage that has the line `since` to the present. An unknown key gives none."""
    numbered = [
        (made, event)
        for made, events in enumerate(history.events, 1)
        for event in events
        if event.seen_by(viewer)
    ]
    passages = story.passages([event for _, event in numbered])
    keys = [key for passage in passages for key in passage.keys]
    made_by_key = {key: made for key, (made, _) in zip(keys, numbered, strict=True)}
    first = next((at for at, passage in enumerate(passages) if since in passage.keys), len(passages))
    steps: list[Step] = []
    for passage in passages[first:]:
        step = None
        for told in story.told(passage, viewer).lines:
            made = made_by_key[told.key]
            if step is None or step.made != made or _length([*step.lines, told]) > LONGEST_STEP:
                steps.append(step := Step(made, []))
            step.lines.append(told)
    return steps


def past_drawing(
    history: History, story: Story, scene: Scene, viewer: int | None, since: str, line: str
) -> dict[str, Any] | None:
    """Draw the step that has the line `line`, if it is among the steps from `since` on."""
    steps, _ = steps_since(history, story, viewer, since), story.translator
    at = next((at for at, step in enumerate(steps) if any(told.key == line for told in step.lines)), None)
    if at is None:
        return None
    step, names = steps[at], story.names
    state = history.state(step.made)
    seen = [event for events in history.events[: step.made] for event in events if event.seen_by(viewer)]
    view = seat_view(
        state, viewer, names, events=last_round(seen, len(names)), may_act=False, language=_.language
    )
    return {
        "html": _.render("past.html", drawn=scene.draw(view), names=names, scores=state.scores, mine=viewer),
        "lines": _.render("step.html", lines=step.lines),
        "count": _("Step %(number)d of %(steps)d", number=at + 1, steps=len(steps)),
        "places": list(dict.fromkeys(place for told in step.lines for place in told.line.places)),
        "previous": steps[at - 1].lines[0].key if at else None,
        "next": steps[at + 1].lines[0].key if at + 1 < len(steps) else None,
    }


def _length(lines: list[ToldEvent]) -> int:
    return sum(len(told.line.text) + len(told.line.where) for told in lines)
