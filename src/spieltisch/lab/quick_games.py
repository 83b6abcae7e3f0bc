"""A smoke test of a game: random moves to the end, with samples of drawing, storing, bots and hints."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator

from spieltisch.bots.levels import LEVELS, bot
from spieltisch.core.ai.view_observer import ViewObserver
from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.scene import Drawing, Scene, seat_view
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.lab.analysis.hints import default_names, hint
from spieltisch.lab.clicks import clicks_in
from spieltisch.lab.conformance import Nonconforming

# Far more than people would sit through. Games with the built-in packs take under 1,500.
MOST_MOVES = 20_000
ITERATIONS = 4
MOST_PICKS = 2
RECENT_EVENTS = 40


class EndlessGameError(Exception):
    """The game is not over after the most moves that it may take."""


class QuickGame:
    def __init__(self, game: Game, seed: int, language: str) -> None:
        self.game = game
        self.seed = seed
        self.language = language
        self.moves: list[str] = []
        self.doing = "playing"
        """The current activity, as words that follow "while" in an error message."""
        self._rng = random.Random(seed)
        self._scene = game.box.scene()
        self._names = default_names(game.start(), language)
        self._events: list[Event] = []

    def run(self, stops: int) -> Iterator[str]:
        """Play the game, with all checks at `stops` decisions, and draw its end. Yield all text that pages
        would show.
        """
        # Each kind of decision is as likely to get a look as another, however rare it is.
        kinds = self._play()
        self._rng.shuffle(kinds)
        chosen = {self._rng.choice(kinds[stop % len(kinds)]) for stop in range(stops if kinds else 0)}
        state, moves, self.moves = self.game.start(), self.moves, []
        for at, move in enumerate(moves):
            if at in chosen:
                yield from self._check_decision(state)
            self.doing = "playing"
            self.moves.append(move)
            yield from self._write_log(state.narrate(move))
        self._check_storing(state)
        if self._scene:
            yield self._draw(self._scene, state, None).stage

    def _play(self) -> list[list[int]]:
        """Play at random. Return the numbers of the moves that were real choices, grouped by the verbs on
        offer.
        """
        state, kinds = self.game.start(), defaultdict(list)
        verbs = [text.partition(" ")[0] for text in self.game.texts]
        while state.actor != OVER:
            if len(self.moves) >= min(MOST_MOVES, self.game.max_moves):
                raise EndlessGameError
            actions = state.actions()
            if state.actor != CHANCE and len(actions) > 1:
                kinds[frozenset(verbs[action] for action in actions)].append(len(self.moves))
            action = state.sample(self._rng) if state.actor == CHANCE else self._rng.choice(actions)
            self.moves.append(self.game.texts[action])
            state.step(action)
        return list(kinds.values())

    def _write_log(self, events: list[Event]) -> Iterator[str]:
        self.doing = "writing the log"
        self._events += events
        if self._scene:
            for event in events:
                yield self._scene.tell(self.game, event, self._names, self.language)
                if event.points:
                    yield self._scene.source_name(self.game, event.source, self.language)

    def _check_decision(self, state: State) -> Iterator[str]:
        self._check_storing(state)
        self._check_observing(state)
        if self._scene:
            yield from self._check_drawings(self._scene, state)
        self.doing = "a bot was thinking"
        bot(self._rng.choice(LEVELS[1:]), self.seed, iterations=ITERATIONS).choose(state)
        self.doing = "giving a hint"
        for each in hint(state, self.seed, iterations=ITERATIONS, language=self.language):
            yield from (each.reason, *each.steps)

    def _check_storing(self, state: State) -> None:
        self.doing = "storing the position"
        json.dumps(state.view(None))
        self.game.position(json.loads(json.dumps(state.dump())))

    def _check_observing(self, state: State) -> None:
        """Write an observation, except with the default observer, which is slow to set up."""
        self.doing = "writing an observation"
        if self.game.box.observer_type() is not ViewObserver:
            self.game.box.observer(self.game).observe(state, state.actor)

    def _check_drawings(self, scene: Scene, state: State) -> Iterator[str]:
        """Draw the actor's table, and then some of its half-made choices."""
        pick, legal = "", state.moves()
        for _ in range(1 + MOST_PICKS):
            drawn = self._draw(scene, state, state.actor, pick)
            yield from (drawn.stage, drawn.prompt, *(button.label for button in drawn.buttons))
            clicks = clicks_in(drawn)
            if not clicks or any(click.moves and click.moves[0] not in legal for click in clicks):
                raise Nonconforming("the table offers no move, or an illegal one")
            picks = [click.pick for click in clicks if click.pick not in ("", pick)]
            if not picks:
                return
            pick = self._rng.choice(picks)

    def _draw(self, scene: Scene, state: State, seat: int | None, pick: str = "") -> Drawing:
        self.doing = "drawing the table"
        recent = self._events[-RECENT_EVENTS:]
        return scene.draw(
            seat_view(state, seat, self._names, events=recent, pick=pick, language=self.language)
        )
