"""A bot whose tree search is guided by a user's network, which judges many positions in one call."""

import math
import time
from numbers import Integral, Real

from spieltisch.bots.levels import SearchResult, bot, require_decision
from spieltisch.bots.network_search import NetworkFunction, NetworkSearch
from spieltisch.core.errors import BadOption, quoted
from spieltisch.core.state import State
from spieltisch.core.util.extras import requires_extra

with requires_extra("research", "A search with a network"):
    import numpy as np

ITERATIONS = 200
# Each iteration may add a node, so this bounds the memory of a search.
MOST_ITERATIONS = 100_000
LARGEST_BATCH = 4096
# The concentration of the noise, which is divided among the legal moves.
NOISE_CONCENTRATION = 10.0


class NetworkBot:
    """Searches with `network(observations, masks) -> (priors, values)`, at most `batch` positions a call.

    `exploration` weighs the priors against the values. For varied self-play, `noise` is the share of the
    first priors that is random, and with a `temperature` above 0 the move is drawn by its visits.
    """

    name = "network"

    def __init__(
        self,
        network: NetworkFunction,
        seed: int | None = None,
        seconds: float | None = None,
        iterations: int | None = None,
        *,
        batch: int = 16,
        exploration: float = 1.5,
        noise: float = 0.0,
        temperature: float = 0.0,
    ) -> None:
        if not callable(network):
            raise BadOption(f"`network` is a function of observations and masks, not {quoted(network)}.")
        whole = isinstance(batch, Integral)  # NumPy's numbers too.
        if not (whole and 1 <= batch <= LARGEST_BATCH):
            raise BadOption(f"`batch` is a whole number from 1 to {LARGEST_BATCH}, not {quoted(batch)}.")
        # The seed and the budget mean the same as for any bot.
        usual = bot(
            "hard", seed, seconds, ITERATIONS if seconds is None and iterations is None else iterations
        )
        self.network = network
        self.seconds = usual.seconds or math.inf
        self.iterations = min(usual.iterations, MOST_ITERATIONS)
        self.batch = int(batch)
        self.exploration = _number_up_to(100, "exploration", exploration)
        self.noise = _number_up_to(1, "noise", noise)
        self.temperature = _number_up_to(100, "temperature", temperature)
        self._rng = usual.rng
        self._draws = np.random.default_rng(usual.rng.below(1 << 30))

    def choose(self, state: State) -> int:
        """The id of the move that this bot makes for the actor. It leaves `state` as it is."""
        return self.think(state).action

    def think(self, state: State) -> SearchResult:
        """Choose, and return the visited moves' visits and values. A value is a share of the win."""
        deadline = time.perf_counter() + self.seconds
        require_decision(state)
        if len(actions := state.actions()) == 1:
            return SearchResult.plain(actions[0])
        search = NetworkSearch(state, self.network, self._rng, self.exploration)
        root = search.root
        if self.noise:
            drawn = self._draws.dirichlet([NOISE_CONCENTRATION / len(actions)] * len(actions))
            root.priors += self.noise * (drawn - root.priors)
        for done in range(0, self.iterations, self.batch):
            search.run_batch(min(self.batch, self.iterations - done))
            if time.perf_counter() > deadline:
                break
        visited = np.flatnonzero(root.visits).tolist()
        visits = {root.actions[at]: int(root.visits[at]) for at in visited}
        values = {root.actions[at]: float(root.totals[at] / root.visits[at]) for at in visited}
        return SearchResult(self._pick(visits, values), visits, values)

    def _pick(self, visits: dict[int, int], values: dict[int, float]) -> int:
        if not self.temperature:
            return max(visits, key=lambda action: (visits[action], values[action]))
        weights = (np.array(list(visits.values())) / max(visits.values())) ** (1 / self.temperature)
        return int(self._draws.choice(list(visits), p=weights / weights.sum()))


def _number_up_to(most: float, name: str, value: object) -> float:
    if not (isinstance(value, Real) and 0 <= float(value) <= most):
        raise BadOption(f"`{name}` is a number from 0 to {most}, not {quoted(value)}.")
    return float(value)
