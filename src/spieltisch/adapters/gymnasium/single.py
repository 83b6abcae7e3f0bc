"""One learner against opponents, as a Gymnasium `Env`."""

from typing import Any

from spieltisch.adapters.arguments import RENDER_MODES, action_id, one_of
from spieltisch.adapters.gymnasium.games import Games
from spieltisch.adapters.observations import bounds, split
from spieltisch.adapters.rendering import rendered
from spieltisch.core.errors import BadOption, IllegalMove
from spieltisch.core.records import Record
from spieltisch.core.state import State
from spieltisch.core.util.extras import requires_extra
from spieltisch.core.util.rng import whole_seed

with requires_extra("research", "The Gymnasium adapter"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray


def checked_seed(seed: object) -> int | None:
    if seed is None:
        return None
    whole = whole_seed(seed)
    if whole < 0:
        raise BadOption(f"Gymnasium takes seeds from 0 up, not {whole}.")
    return whole


class Environment(gymnasium.Env[NDArray[np.float32], Any]):
    """A step is one decision of the learner, with all that chance and the opponents do until its next."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(self, games: Games, render_mode: str | None = None) -> None:
        self.render_mode = None if render_mode is None else one_of("render mode", render_mode, RENDER_MODES)
        self.game = game = games.game
        self.fields = tuple(game.box.observer(game).fields)
        self.observation_space = gymnasium.spaces.Box(*bounds(game))
        self.action_space = gymnasium.spaces.Discrete(game.action_count)
        self._games = games

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start a game. Once a seed was given, later games continue its luck. `options` is not used."""
        seed = checked_seed(seed)
        super().reset(seed=seed)
        self._games.start({0: seed})
        return self._show()

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Make the move with this id or text."""
        games = self._games
        if games.over[0]:
            raise IllegalMove("The game is over. Call reset() for a new one.")
        rewards, ended = games.step([action_id(self.game, action)])
        observation, info = self._show()
        if ended:
            for key, rows in games.outcomes(ended).items():
                info[key] = rows[0] if rows.ndim > 1 else bool(rows[0])
        return observation, rewards.item(0, info["seat"]), bool(ended), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each move id, whether the learner can make it now. sb3-contrib calls this."""
        return np.array(self._games.masks[0], np.bool_)

    def render(self) -> Any:
        """What the learner sees."""
        return rendered(self.position.show(self.seat), self.render_mode)

    def split(self, observation: Any) -> dict[str, Any]:
        """An observation's fields by name, each in its shape."""
        return split(self.game, observation)

    @property
    def seat(self) -> int:
        """The learner's seat in this game."""
        return self._games.episode(0).seat

    @property
    def position(self) -> State:
        """A copy of the whole state, secrets included."""
        return self._games.episode(0).state.clone()

    def record(self) -> Record:
        """The game so far, with chance's moves and so with its secrets."""
        return self._games.record(0)

    def _show(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        games = self._games
        info = {"action_mask": games.masks[0].copy(), "seat": games.seats.item(0)}
        return games.observations[0].copy(), info
