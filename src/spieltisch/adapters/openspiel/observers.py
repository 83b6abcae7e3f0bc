"""What a player sees and remembers, through OpenSpiel's observer protocol."""

from typing import Any

import numpy as np
import pyspiel

from spieltisch.adapters.openspiel.history import compact_json
from spieltisch.adapters.openspiel.states import SpielState
from spieltisch.core.ai.observer import extent
from spieltisch.core.errors import BadOption
from spieltisch.core.game import Game


class SpielObserver:
    """Gives a string for every kind of observation, and a tensor for a player's own one without recall."""

    def __init__(self, game: Game, kind: pyspiel.IIGObservationType) -> None:
        private = kind.private_info if game.box.secrets else pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not kind.public_info or private == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise BadOption("An observation holds all public information, and one player's secrets or none.")
        self._recalls = kind.perfect_recall
        self._watches = private == pyspiel.PrivateInfoType.NONE
        self._observer = None if self._recalls or self._watches else game.box.observer(game)
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}
        if self._observer:
            self.tensor = np.zeros(self._observer.size, np.float32)
            for field in self._observer.fields:
                part = self.tensor[field.offset : field.offset + extent(field)]
                self.dict[field.name] = part.reshape(field.shape or (1,))

    def set_from(self, state: SpielState, player: int) -> None:
        if self._observer:
            self.tensor[:] = memoryview(self._observer.observe(state.trail.state, player))  # type: ignore[arg-type, unused-ignore]

    def string_from(self, state: SpielState, player: int) -> str:
        seat, position = None if self._watches else player, state.trail.state
        if self._recalls:
            return state.trail.recalled(seat)
        return compact_json({"seat": seat, "actor": position.actor, "view": position.view(seat)})
