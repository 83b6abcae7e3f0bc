"""Any game as a PettingZoo environment of the agent-environment cycle.

>>> from spieltisch.adapters.pettingzoo import env
>>> table = env("havalandi", players=3)
"""

from __future__ import annotations

import random
from typing import Any

from spieltisch.adapters.arguments import RENDER_MODES, REWARDS, NotReset, action_id, loaded, one_of
from spieltisch.adapters.observations import Observation, bounds, observe, result, split
from spieltisch.adapters.payoffs import payoffs
from spieltisch.adapters.rendering import rendered
from spieltisch.core.display.position import PositionDisplay
from spieltisch.core.errors import BadOption, IllegalMove, did_you_mean, quoted
from spieltisch.core.game import Game
from spieltisch.core.records import Record
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.extras import requires_extra
from spieltisch.core.util.rng import scramble_seed, whole_seed

with requires_extra("research", "The PettingZoo adapter"):
    import numpy as np
    from numpy.typing import NDArray
    from pettingzoo import AECEnv  # isort: skip
    from gymnasium import spaces  # isort: skip

__all__ = ["RENDER_MODES", "REWARDS", "Environment", "NotReset", "Observation", "env", "observe", "split"]

INFOS = ("lists", "arrays")
SET_BY_RESET = {
    *("agents", "num_agents", "agent_selection", "rewards", "terminations", "truncations", "infos"),
    *("position", "_state", "_actions"),
}


def env(
    game: str | Game,
    *,
    reward: str = "win",
    render_mode: str | None = None,
    render_seat: int | str | None = None,
    info: str = "lists",
    **options: Any,
) -> Environment:
    """The environment for a game's name, with the keywords of `spieltisch.load`, or for a game.

    `reward` is "win" or "score". A render shows what a spectator sees, unless `render_seat` is a seat's
    number, or "actor" for the seat to move. With `info="arrays"` every info has the same keys and shapes,
    as replay buffers need them.
    """
    return Environment(loaded(game, options), reward, render_mode, render_seat, info)


class Environment(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """Agent `player_N` has seat N, and moves several times in a row where a turn has several decisions."""

    # The values for a pickle that is older than these attributes.
    info = "lists"
    _seeded = True

    def __init__(
        self,
        game: Game,
        reward: str = "win",
        render_mode: str | None = None,
        render_seat: int | str | None = None,
        info: str = "lists",
    ) -> None:
        if render_mode is not None:
            one_of("render mode", render_mode, RENDER_MODES)
        if render_seat != "actor":
            game.start().view(render_seat)
        self.game = game
        self.reward = one_of("reward", reward, REWARDS)
        self.info = one_of("kind of info", info, INFOS)
        self.render_mode = render_mode
        self.render_seat = render_seat
        self.metadata = {
            "name": f"spieltisch_{game.name}_v{game.revision}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.fields = tuple(game.box.observer(game).fields)
        low, high = bounds(game)
        # Each agent has spaces of its own, so that each can be seeded.
        self.action_spaces = {agent: spaces.Discrete(game.action_count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high),
                action_mask=spaces.Box(0, 1, (game.action_count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(np.tile(low, game.players), np.tile(high, game.players))
        self._luck = random.Random()
        self._seeded = False

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self.possible_agents[self.seat(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self.possible_agents[self.seat(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. Once a seed was given, later games continue its luck. `options` is not used."""
        if seed is not None:
            self._luck.seed(scramble_seed(whole_seed(seed)))
            self._seeded = True
        elif not self._seeded:
            # Fresh luck for each game, so that copies of this environment do not all deal the same.
            self._luck.seed()
        self._state = self.game.start()
        self._actions: list[int] = []
        self._paid = [0] * self.game.players
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._advance()

    def step(self, action: Any) -> None:
        """Make the move with this id or text. An illegal one raises `IllegalMove` and changes nothing."""
        state = self._state
        if state.actor == OVER:
            if not self.agents:
                raise IllegalMove("The game is over, and every agent has left. Call reset() for a new one.")
            if action is not None:
                raise IllegalMove(f"The game is over: {self.agent_selection} can only step(None).")
            self._was_dead_step(None)
            return
        agent, checked = self.agent_selection, action_id(self.game, action)
        try:
            state.apply(checked)
        except IllegalMove as failure:
            message = f"The action mask of {agent} has 0 for action {checked}. {failure}"
            raise IllegalMove(message) from None
        self._actions.append(checked)
        self._cumulative_rewards[agent] = 0.0
        self._advance()
        if self.reward == "score":
            self._pay_points()
        elif state.actor == OVER:
            self._pay_winners()

    def observe(self, agent: str) -> Observation:
        return observe(self._state, self.seat(agent))

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation, one after the other, for a central critic."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self.possible_agents])

    def render(self) -> str | None:
        return rendered(self._display(), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise BadOption(f"There is no agent {quoted(agent)}. {did_you_mean(agent, self.possible_agents)}")
        return self.possible_agents.index(agent)

    def split(self, observation: Any) -> dict[str, Any]:
        """An observation's fields by name, each in its shape."""
        return split(self.game, observation)

    @property
    def position(self) -> State:
        """A copy of the whole state, secrets included."""
        return self._state.clone()

    def record(self) -> Record:
        """The game so far, with chance's moves and so with its secrets."""
        seats = [{"name": agent} for agent in self.possible_agents]
        return Record.of(self.game, [self.game.texts[action] for action in self._actions], seats)

    def _advance(self) -> None:
        state = self._state
        while state.actor == CHANCE:
            self._actions.append(state.sample(self._luck))
            state.step(self._actions[-1])
        if state.actor == OVER:
            self.terminations = dict.fromkeys(self.agents, True)
        if self.info == "arrays":
            self.infos = {agent: result(state) for agent in self.agents}
        elif state.actor == OVER:
            self.infos = {agent: {"scores": state.scores, "winners": state.winners} for agent in self.agents}
        self.agent_selection = self.possible_agents[0 if state.actor == OVER else state.actor]
        if self.render_mode == "human":
            self.render()

    def _pay_points(self) -> None:
        scores = self._state.scores
        self.rewards = {agent: float(scores[at] - self._paid[at]) for at, agent in enumerate(self.agents)}
        self._paid = scores
        self._accumulate_rewards()

    def _pay_winners(self) -> None:
        self.rewards = dict(zip(self.agents, payoffs(self._state), strict=True))
        self._accumulate_rewards()

    def _display(self) -> PositionDisplay:
        state = self._state
        if self.render_seat == "actor":
            return state.show(None if state.actor == OVER else state.actor)
        return state.show(self.render_seat)

    def _repr_html_(self) -> str | None:
        return self._display()._repr_html_() if hasattr(self, "_state") else None

    def __getattr__(self, name: str) -> Any:
        if name in SET_BY_RESET:
            raise NotReset("The environment has no game yet. Call reset() first.")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
