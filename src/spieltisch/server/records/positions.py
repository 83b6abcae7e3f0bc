"""One position of a replay as the page shows it."""

import functools
import random
from dataclasses import dataclass
from typing import Any

from spieltisch.core.coaching import Explanation
from spieltisch.core.handicap.option import handicap_of
from spieltisch.core.i18n import Translator
from spieltisch.core.scene import Scene, seat_view
from spieltisch.core.seat_names import seat_names
from spieltisch.lab.analysis.explanations import explain_apart
from spieltisch.lab.analysis.findings import Mistake
from spieltisch.server.records.replays import Replay
from spieltisch.server.tables.rendering.ending import verdict
from spieltisch.server.tables.rendering.log import last_round, log_of
from spieltisch.server.tables.rendering.passages import story_of

ACTOR, SPECTATOR = "actor", "spectator"


@dataclass(frozen=True)
class ReplayView:
    """A replay with the scene that draws it and the translator for its texts."""

    replay: Replay
    scene: Scene
    translator: Translator

    @functools.cached_property
    def names(self) -> list[str]:
        return seat_names(self.replay.game, self.replay.record.seats, self.translator.language)

    @property
    def result(self) -> str:
        replay, _ = self.replay, self.translator
        return verdict(replay.winners, self.names, _) if replay.over else _("Unfinished")

    def explain(self, mistake: Mistake) -> tuple[Explanation, Explanation]:
        """Explain the turn that was played and the better one, using only what the player knew."""
        state = self.replay.state(mistake.at).resample(mistake.seat, random.Random(0))
        turns = (mistake.played, mistake.better)
        played, better = explain_apart(state, turns, self.names, self.translator.language)
        return played, better


def position(
    view: ReplayView, at: int, eyes: str, pick: str, whole_log: bool, mistake: Mistake | None
) -> dict[str, Any]:
    """Draw the position after `at` moves.

    `eyes` says whose view it is: a seat's number, `ACTOR` or `SPECTATOR`. With a `mistake`, its position and
    its player's view are drawn instead.
    """
    replay, scene, _, names = view.replay, view.scene, view.translator, view.names
    at = mistake.at if mistake else min(max(at, 0), replay.length)
    state = replay.state(at)
    viewer = mistake.seat if mistake else _viewer(replay, at, eyes)
    seen = [event for event in replay.events_of(0, at) if event.seen_by(viewer)]
    drawn = scene.draw(
        seat_view(
            state,
            viewer,
            names,
            events=last_round(seen, len(names)),
            # The coach points at the targets that the player had.
            may_act=mistake is not None,
            pick=pick,
            language=_.language,
        )
    )
    story = story_of(replay, scene, replay.game, replay.record.moves, names, _)
    told = [event for event in replay.log(at) if event.seen_by(viewer)]
    log = log_of(
        story,
        told,
        viewer,
        state.actor,
        whole=whole_log,
        handicap=handicap_of(replay.game),
        time_of=replay.time_of,
    )
    turns = view.explain(mistake) if mistake else None
    actor = state.actor if state.actor >= 0 else None
    if at < replay.length:
        where = _("Turn %(turn)d of %(turns)d", turn=replay.turn_at(at), turns=max(1, len(replay.turns)))
    else:
        where = _("The end") if replay.over else _("The record stops here")
    return {
        "at": at,
        "actor": actor,
        "where": where,
        "moments": list(log.moments.items()),
        "html": _.render(
            "position.html",
            drawn=drawn,
            log=log,
            names=names,
            scores=state.scores,
            actor=actor,
            where=where,
            turns=turns,
        ),
        "marks": {"played": turns[0].rings, "better": turns[1].rings} if turns else None,
    }


def _viewer(replay: Replay, at: int, eyes: str) -> int | None:
    if not replay.over or eyes == SPECTATOR:
        return None
    if eyes in map(str, range(replay.game.players)):
        return int(eyes)
    # Before a roll or a draw it is whoever decides next, and at the end whoever decided last.
    actor = replay.state(replay.stops[min(replay.step_at(at), len(replay.stops) - 2)]).actor
    return actor if actor >= 0 else None
