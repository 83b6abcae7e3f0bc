"""Spieltisch's states as OpenSpiel states."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, NoReturn

import pyspiel

from spieltisch.adapters.openspiel.history import History
from spieltisch.adapters.payoffs import payoffs
from spieltisch.core.errors import BadOption, quoted
from spieltisch.core.state import OVER, State

NO_RECALL_TENSOR = (
    "Spieltisch's games have no information-state tensor. Use observation_tensor(), which holds all that "
    "a player sees now, or information_state_string(), which has perfect recall."
)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state. OpenSpiel deep-copies its attributes to clone it, and pickles it to save it."""

    def __init__(self, game: pyspiel.Game, trail: History) -> None:
        super().__init__(game)
        self.trail = trail

    @property
    def position(self) -> State:
        """A copy of Spieltisch's own state, secrets included."""
        return self.trail.state.clone()

    def current_player(self) -> int:
        return self.trail.state.actor

    def is_terminal(self) -> bool:
        return self.trail.state.actor == OVER

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.trail.state.odds()

    def returns(self) -> list[float]:
        return payoffs(self.trail.state)

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        raise BadOption(NO_RECALL_TENSOR)

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> SpielState:
        """A state with the same information state for this player. With secrets, its history is empty."""
        game = self.trail.state.game
        if player_id not in range(game.players):
            raise BadOption(f"There is no player {quoted(player_id)}. Use 0 to {game.players - 1}.")
        if not game.box.secrets:
            return self.clone()  # type: ignore[no-any-return]
        return SpielState(self.get_game(), self.trail.resampled(player_id, Random(probability_sampler())))

    def _legal_actions(self, player: int) -> list[int]:
        return self.trail.state.actions()

    def _apply_action(self, action: int) -> None:
        self.trail.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        game = self.trail.state.game
        return game.texts[game.checked(action)]

    def _repr_html_(self) -> str | None:
        return self.trail.state._repr_html_()

    def __str__(self) -> str:
        return str(self.trail.state)

    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return (_deserialised, (self.get_game(), self.serialize()))


def _deserialised(game: pyspiel.Game, text: str) -> Any:
    """Restore a pickled state. Pickles refer to this function by name."""
    return game.deserialize_state(text)
