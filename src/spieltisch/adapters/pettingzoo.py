"""Any game as a PettingZoo environment of the agent-environment cycle.

>>> from spieltisch.adapters.pettingzoo import env
>>> table = env("havalandi", players=3)
"""

from __future__ import annotations

import random
from typing import Any

from spieltisch.adapters.payoffs import payoffs
from spieltisch.core.ai.observer import extent
from spieltisch.core.display.position import PositionDisplay
from spieltisch.core.errors import BadOption, Error, IllegalMove, UnreadableMove, did_you_mean, quoted
from spieltisch.core.game import Game
from spieltisch.core.records import Record
from spieltisch.core.registry import load
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.extras import requires_extra
from spieltisch.core.util.rng import scramble_seed, whole_seed

with requires_extra("research", "The PettingZoo adapter"):
    import numpy as np
    from numpy.typing import NDArray
    from pettingzoo import AECEnv  # isort: skip
    from gymnasium import logger, spaces  # isort: skip

REWARDS = ("win", "score")
RENDER_MODES = ("ansi", "human", "html")
SET_BY_RESET = {
    *("agents", "num_agents", "agent_selection", "rewards", "terminations", "truncations", "infos"),
    *("position", "_state", "_actions"),
}

Observation = dict[str, NDArray[Any]]


class NotReset(Error, AttributeError):
    """The environment is used before its first `reset`."""


def env(
    game: str | Game,
    *,
    reward: str = "win",
    render_mode: str | None = None,
    render_seat: int | str | None = None,
    **options: Any,
) -> Environment:
    """The environment for a game's name, with the keywords of `spieltisch.load`, or for a game.

    `reward` is "win" or "score". A render shows what a spectator sees, unless `render_seat` is a seat's
    number, or "actor" for the seat to move.
    """
    if not isinstance(game, Game):
        game = load(game, **options)
    elif options:
        raise BadOption(f"This game is already loaded. Give {quoted(next(iter(options)))} to `load`.")
    return Environment(game, reward, render_mode, render_seat)


def observe(state: State, seat: int) -> Observation:
    """What the environment gives a seat in this position, for a trained policy to play elsewhere."""
    seen = state.game.box.observer(state.game).observe(state, seat)
    mask = np.zeros(state.game.action_count, np.int8)
    if state.actor == seat:
        mask[state.choices().listed()] = 1
    return {"observation": np.frombuffer(seen).astype(np.float32), "action_mask": mask}  # type: ignore[call-overload, unused-ignore]


def split(game: Game, observation: Any) -> dict[str, Any]:
    """An observation's fields by name, each in its shape. A batch, or a tensor, keeps its leading axes."""
    observer = game.box.observer(game)
    vector = observation["observation"] if isinstance(observation, dict) else observation
    vector = vector if hasattr(vector, "reshape") else np.asarray(vector)
    if tuple(vector.shape[-1:]) != (observer.size,):
        raise BadOption(
            f"An observation of this game has {observer.size} numbers, not the shape {tuple(vector.shape)}."
        )
    return {
        field.name: vector[..., field.offset : field.offset + extent(field)].reshape(
            (*vector.shape[:-1], *field.shape)
        )
        for field in observer.fields
    }


class Environment(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """Agent `player_N` has seat N, and moves several times in a row where a turn has several decisions."""

    def __init__(
        self,
        game: Game,
        reward: str = "win",
        render_mode: str | None = None,
        render_seat: int | str | None = None,
    ) -> None:
        if reward not in REWARDS:
            raise BadOption(f"There is no reward {quoted(reward)}. {did_you_mean(reward, REWARDS)}")
        if render_mode not in (None, *RENDER_MODES):
            advice = did_you_mean(render_mode, RENDER_MODES)
            raise BadOption(f"There is no render mode {quoted(render_mode)}. {advice}")
        if render_seat != "actor":
            game.start().view(render_seat)
        self.game = game
        self.reward = reward
        self.render_mode = render_mode
        self.render_seat = render_seat
        self.metadata = {
            "name": f"spieltisch_{game.name}_v{game.revision}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.fields = tuple(game.box.observer(game).fields)
        bounds = np.array([(field.low, field.high) for field in self.fields], np.float32)
        low, high = np.repeat(bounds, [extent(field) for field in self.fields], axis=0).T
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

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self.possible_agents[self.seat(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self.possible_agents[self.seat(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. Without a seed its luck continues from the last one's. `options` is not used."""
        if seed is not None:
            self._luck.seed(scramble_seed(whole_seed(seed)))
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
        agent, checked = self.agent_selection, self._action_id(action)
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
        if self.render_mode is None:
            logger.warn(f"Nothing is rendered without a render_mode: {', '.join(RENDER_MODES)}.")
        elif self.render_mode == "human":
            print(self._display())
        else:
            return self._repr_html_() if self.render_mode == "html" else str(self._display())
        return None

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

    def _action_id(self, action: Any) -> int:
        try:
            return self.game.action(action) if isinstance(action, str) else self.game.checked(action)
        except TypeError:
            raise UnreadableMove(f"An action is one whole number, not {quoted(action)}.") from None

    def _advance(self) -> None:
        state = self._state
        while state.actor == CHANCE:
            self._actions.append(state.sample(self._luck))
            state.step(self._actions[-1])
        if state.actor == OVER:
            self.terminations = dict.fromkeys(self.agents, True)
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
