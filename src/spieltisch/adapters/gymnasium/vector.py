"""A batch of games as a Gymnasium `VectorEnv`."""

from collections.abc import Sequence
from typing import Any

from spieltisch.adapters.arguments import one_of
from spieltisch.adapters.gymnasium.games import Games
from spieltisch.adapters.gymnasium.single import checked_seed
from spieltisch.adapters.observations import bounds, split
from spieltisch.core.errors import BadOption, UnreadableMove, quoted
from spieltisch.core.records import Record
from spieltisch.core.state import State
from spieltisch.core.util.extras import requires_extra

with requires_extra("research", "The Gymnasium adapter"):
    import numpy as np
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from numpy.typing import NDArray

Array = NDArray[Any]


class VectorEnvironment(VectorEnv[Array, Any, Array]):
    """Row N of every array belongs to game N."""

    def __init__(self, games: Games, autoreset_mode: Any, copy: bool) -> None:
        named = getattr(autoreset_mode, "value", autoreset_mode)
        modes = [mode.value for mode in AutoresetMode]
        self.autoreset_mode = AutoresetMode(one_of("autoreset mode", named, modes))
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": []}
        self.copy = copy
        self.game = game = games.game
        self.fields = tuple(game.box.observer(game).fields)
        self.num_envs = games.size
        self.single_observation_space = spaces.Box(*bounds(game))
        self.single_action_space = spaces.Discrete(game.action_count)
        self.observation_space = batch_space(self.single_observation_space, games.size)
        self.action_space = batch_space(self.single_action_space, games.size)
        self._games = games
        self._all = np.ones(games.size, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start all games, or those that `options["reset_mask"]` flags.

        Game N gets the seed `seed + N`, or its own from a list.
        """
        seeds = self._seeds(seed)
        chosen = self._one_each((options or {}).get("reset_mask", [True] * self.num_envs), "reset flag")
        if chosen.dtype != np.bool_:
            raise BadOption(f"`reset_mask` has True or False for each game, not {chosen.dtype}.")
        super().reset(seed=seeds[0])
        self._games.start({at: seeds[at] for at in chosen.nonzero()[0].tolist()})
        if not chosen.all():
            self._games.observe_all()
        return self._show({})

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Make one move in each game. A game that is over ignores its action."""
        games, mode = self._games, self.autoreset_mode
        waiting = games.over.nonzero()[0].tolist() if mode is AutoresetMode.NEXT_STEP else []
        movers = games.seats.copy()
        rewards, ended = games.step(self._action_ids(actions))
        terminated = games.over.copy()
        terminated[waiting] = False
        infos = self._final_infos(ended) if ended else {}
        if games.opponents is None:
            infos |= _flagged({"rewards": rewards}, self._all)
        if restarted := ended if mode is AutoresetMode.SAME_STEP else waiting:
            games.start(dict.fromkeys(restarted))
        observations, infos = self._show(infos)
        paid = rewards[np.arange(self.num_envs), movers]
        return observations, paid, terminated, np.zeros(self.num_envs, np.bool_), infos

    def action_masks(self) -> NDArray[np.bool_]:
        """For each game and move id, whether that move can be made now."""
        return self._given_out(self._games.masks).view(np.bool_)

    def split(self, observations: Any) -> dict[str, Any]:
        """The fields of observations by name, each in its shape behind the leading axes."""
        return split(self.game, observations)

    def position(self, index: int) -> State:
        """A copy of one game's whole state, secrets included."""
        return self._games.episode(index).state.clone()

    def record(self, index: int) -> Record:
        """One game so far, with chance's moves and so with its secrets."""
        return self._games.record(index)

    def _show(self, infos: dict[str, Any]) -> tuple[Array, dict[str, Any]]:
        games = self._games
        infos |= _flagged(
            {"action_mask": self._given_out(games.masks), "seat": games.seats.copy()}, self._all
        )
        return self._given_out(games.observations), infos

    def _final_infos(self, ended: list[int]) -> dict[str, Any]:
        flags = np.zeros(self.num_envs, np.bool_)
        flags[ended] = True
        games = self._games
        infos = _flagged(games.outcomes(ended), flags)
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            return infos
        # The next game may draw another seat, and the scores are by seat.
        no_moves = np.zeros(games.masks.shape, games.masks.dtype)
        infos |= _flagged({"action_mask": no_moves, "seat": games.seats * flags}, flags)
        last_seen = np.empty(self.num_envs, object)
        for at in ended:
            last_seen[at] = games.observations[at].copy()
        return _flagged({"final_obs": last_seen, "final_info": infos}, flags)

    def _given_out(self, kept: Array) -> Array:
        return kept.copy() if self.copy else kept

    def _seeds(self, seed: Any) -> list[int | None]:
        if isinstance(seed, (list, tuple, range)) or np.ndim(seed):
            return [checked_seed(each) for each in self._one_each(seed, "seed", object)]
        first = checked_seed(seed)
        return [None if first is None else first + at for at in range(self.num_envs)]

    def _action_ids(self, actions: Any) -> list[int]:
        ids, count = self._one_each(actions, "action"), self.game.action_count
        if ids.dtype.kind not in "iu":
            raise UnreadableMove(f"A batch's actions are move ids, which are whole numbers, not {ids.dtype}.")
        unknown = ((ids < 0) | (ids >= count)) & ~self._games.over
        if unknown.any():
            at = unknown.argmax()
            raise UnreadableMove(f"The action of game {at} is {ids[at]}, but move ids are 0 to {count - 1}.")
        return ids.tolist()  # type: ignore[no-any-return, unused-ignore]

    def _one_each(self, values: Any, what: str, dtype: type | None = None) -> Array:
        needed = f"This batch takes one {what} for each game, in the shape ({self.num_envs},)"
        try:
            array = np.asarray(values, dtype)
        except ValueError:
            raise BadOption(f"{needed}, not {quoted(values)}.") from None
        if array.shape != (self.num_envs,):
            raise BadOption(f"{needed}, not {array.shape}.")
        return array


def _flagged(infos: dict[str, Any], flags: Array) -> dict[str, Any]:
    """Gymnasium pairs each key of a batch's infos with flags for the games that have it."""
    return infos | {f"_{key}": flags.copy() for key in infos}
