"""The bots by name, and the thinking time of each."""

import math
import secrets
import time
from dataclasses import dataclass
from numbers import Integral

from spieltisch.bots.greedy import greedy_action
from spieltisch.bots.lookahead import Lookahead
from spieltisch.bots.playouts import search_with_playouts
from spieltisch.bots.search import Search
from spieltisch.bots.weights import Weights
from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption, IllegalMove, did_you_mean, quoted
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.rng import Rng, whole_seed

LEVELS = ("random", "easy", "medium", "advanced", "hard")
# The thinking time of `hard` for a usual turn, and each level's share of it.
TURN_SECONDS = 1.2
TIME_SHARES = {"medium": 0.1, "advanced": 0.2, "hard": 1.0}
# By how many points a level misjudges a position.
NOISE = {"medium": 3.0, "advanced": 2.0, "hard": 0.0}
# The share of its budget in which `hard` searches its own turn. The rest goes into the look-ahead.
SEARCH_SHARE = 0.4
MOST_ITERATIONS = 10**9


def usual_seconds(level: str, box: Box) -> float:
    """A level's thinking time for one decision. It is 0 for a level that does not search."""
    return TURN_SECONDS * TIME_SHARES.get(level, 0) / box.decisions_a_turn


@dataclass(frozen=True)
class SearchResult:
    """A bot's move, with the statistics of the search that chose it."""

    action: int
    visits: dict[int, int]
    """By move: how many of the search's iterations went through it, with its first evaluation as one."""
    values: dict[int, float]
    """By move: the lead in points that the search expects after it."""

    @classmethod
    def plain(cls, action: int) -> "SearchResult":
        """The result for a move that was chosen without a search."""
        return cls(action, {action: 1}, {})


def require_decision(state: State) -> None:
    """Raise `IllegalMove` unless a seat is to move."""
    if state.actor in (CHANCE, OVER):
        cause = "the game is over" if state.actor == OVER else "it is chance's move, so use sample()"
        raise IllegalMove(f"A bot cannot choose here: {cause}.")


@dataclass
class Bot:
    name: str
    rng: Rng
    seconds: float | None
    iterations: int
    weights: Weights | None = None
    """Instead of the level's own."""

    def choose(self, state: State) -> int:
        """The id of the move that this bot makes for the actor. It leaves `state` as it is."""
        return self.think(state).action

    def think(self, state: State) -> SearchResult:
        """Choose as `choose` does, and also return the search's statistics."""
        began = time.perf_counter()
        require_decision(state)
        actions = state.actions()
        if self.name == "random" or len(actions) == 1:
            return SearchResult.plain(actions[self.rng.below(len(actions))])
        if self.name == "easy":
            return SearchResult.plain(greedy_action(state, self.rng))
        box = state.game.box
        seconds = self.seconds or usual_seconds(self.name, box)
        evaluation = self._evaluation(box)
        if evaluation is None:
            return SearchResult.plain(search_with_playouts(state, self.rng, seconds, self.iterations))
        search = Search(state, evaluation, self.rng, NOISE[self.name])
        share = SEARCH_SHARE if self.name == "hard" else 1
        search.run(began + share * seconds, math.ceil(share * self.iterations))
        best, moves = search.best(), search.moves()
        if self.name == "hard":
            lookahead = Lookahead(search)
            lookahead.run(began + seconds, self.iterations - search.iterations)
            best = lookahead.best()
        visits = {move.action: move.visits + 1 for move in moves}
        return SearchResult(best.action, visits, {move.action: move.value for move in moves})

    def _evaluation(self, box: Box) -> Evaluation | None:
        if self.weights:
            return self.weights.evaluation(box)
        return box.basic_evaluation() if self.name == "medium" else box.evaluation()


def bot(
    name: str, seed: int | None = None, seconds: float | None = None, iterations: int | None = None
) -> Bot:
    """A bot: `random`, `easy`, `medium`, `advanced` or `hard`.

    The last three search for `seconds` a decision, or for `iterations`, which makes them deterministic.
    """
    level = name.strip().lower() if isinstance(name, str) else ""
    if level not in LEVELS:
        raise BadOption(f"There is no bot {quoted(name)}. {did_you_mean(name, LEVELS)}")
    if seconds is not None and iterations is not None:
        raise BadOption("Give a bot `seconds` or `iterations`, not both.")
    if seconds is not None and not (isinstance(seconds, (int, float)) and 0 < seconds < 1e9):
        raise BadOption(f"`seconds` is a number above 0, not {quoted(seconds)}.")
    whole = isinstance(iterations, Integral)  # NumPy's numbers too.
    if iterations is not None and not (whole and 0 < iterations <= MOST_ITERATIONS):
        raise BadOption(f"`iterations` is a whole number from 1 to 10**9, not {quoted(iterations)}.")
    rng = Rng(secrets.randbits(64) if seed is None else whole_seed(seed))
    if iterations is not None:
        return Bot(level, rng, math.inf, int(iterations))
    return Bot(level, rng, seconds, MOST_ITERATIONS)
