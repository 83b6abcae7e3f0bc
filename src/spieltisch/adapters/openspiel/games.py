"""Spieltisch's games as OpenSpiel games."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, NoReturn

import pyspiel

from spieltisch.adapters.openspiel import parameters
from spieltisch.adapters.openspiel.history import History
from spieltisch.adapters.openspiel.observers import SpielObserver
from spieltisch.adapters.openspiel.parameters import AS_IMPERFECT, PACK, Parameter
from spieltisch.adapters.openspiel.states import NO_RECALL_TENSOR, SpielState
from spieltisch.core import registry
from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption, listed
from spieltisch.core.game import Game

PREFIX = "spieltisch_"


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """An OpenSpiel game that wraps one of ours. `register` makes a subclass for each box."""

    box: Box

    def __init__(self, params: Mapping[str, Parameter] | None = None) -> None:
        given = params or {}
        options = parameters.as_options(self.box, given)
        game = registry.load(self.box.name, **options)
        start = game.start()
        seats = len(start.scores)
        zero_sum = seats == game.players > 1
        as_imperfect = bool(given.get(AS_IMPERFECT))
        info = pyspiel.GameInfo(
            num_distinct_actions=game.action_count,
            # Chance's ids lie among the players', so that an id means the same here as in a record.
            max_chance_outcomes=game.action_count,
            num_players=game.players,
            min_utility=-1 / max(seats - 1, 1),
            max_utility=1.0,
            utility_sum=0.0 if zero_sum else None,
            max_game_length=game.max_moves,
        )
        kind = _game_type(self.box, zero_sum, self.box.secrets or as_imperfect)
        super().__init__(kind, info, _all_parameters(game, options.get(PACK), as_imperfect))
        self.game = game
        """Spieltisch's own game."""
        self._opening = History.opening(start)

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._opening.copy())

    def max_chance_nodes_in_history(self) -> int:
        return self.game.max_moves

    def information_state_tensor_shape(self) -> NoReturn:
        raise BadOption(NO_RECALL_TENSOR)

    def information_state_tensor_size(self) -> NoReturn:
        raise BadOption(NO_RECALL_TENSOR)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> SpielObserver:
        if isinstance(iig_obs_type, dict):  # Without a type, OpenSpiel passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise BadOption(f"An observation takes no parameters, but got {listed(list(params))}.")
        return SpielObserver(self.game, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))

    def __reduce__(self) -> tuple[Any, ...]:
        return (_loaded, (self.box.name, self.get_parameters()))


def register(game: str) -> None:
    """Register a game that `spieltisch.register` added after this module was imported."""
    box = registry.box_named(game)
    if PREFIX + box.name not in pyspiel.registered_names():
        # A class and no closure: OpenSpiel lets go of it after Python has ended, which only a class survives.
        maker = type(f"{box.name.title()}Game", (SpielGame,), {"box": box, "__module__": __name__})
        pyspiel.register_game(_game_type(box, 1 not in box.players, box.secrets), maker)


def load(
    game: str, /, pack: str | os.PathLike[str] | None = None, as_imperfect: bool = False, **options: Any
) -> SpielGame:
    """Like `spieltisch.load`, with the same values and messages, but for OpenSpiel."""
    own = registry.load(game, pack, **options)
    return _loaded(own.name, _all_parameters(own, pack, as_imperfect))


def _all_parameters(
    game: Game, pack: str | os.PathLike[str] | None, as_imperfect: bool
) -> dict[str, Parameter]:
    extras = {PACK: pack and os.fspath(pack), AS_IMPERFECT: bool(as_imperfect)}
    return parameters.as_parameters(game.box, {registry.RULES: game.revision} | game.options | extras)


def _loaded(name: str, params: Mapping[str, Parameter]) -> SpielGame:
    """Load a game by its OpenSpiel parameters. Pickles refer to this function by name."""
    register(name)
    if not registry.box_named(name).has_option(registry.RULES):
        # A pickle without the parameter is older than the second revision.
        params = {registry.RULES: 1, **params}
    return pyspiel.load_game(PREFIX + name, params)  # type: ignore[no-any-return]


def _game_type(box: Box, zero_sum: bool, imperfect: bool) -> pyspiel.GameType:
    information, utility = pyspiel.GameType.Information, pyspiel.GameType.Utility
    return pyspiel.GameType(
        short_name=PREFIX + box.name,
        long_name=f"Spieltisch {box.title}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=information.IMPERFECT_INFORMATION if imperfect else information.PERFECT_INFORMATION,
        utility=utility.ZERO_SUM if zero_sum else utility.GENERAL_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=box.players[-1],
        min_num_players=box.players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters.defaults(box),
    )
