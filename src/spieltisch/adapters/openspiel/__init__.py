"""Importing this registers each installed game with OpenSpiel, as `spieltisch_NAME`."""

import warnings

from spieltisch.core.registry import game_names
from spieltisch.core.util.extras import requires_extra

with requires_extra("research", "The OpenSpiel adapter"):
    from spieltisch.adapters.openspiel.bots import SpielBot, guard_native_bots
    from spieltisch.adapters.openspiel.games import SpielGame, load, register
    from spieltisch.adapters.openspiel.states import SpielState

__all__ = ["SpielBot", "SpielGame", "SpielState", "load", "register"]

guard_native_bots()
for _name in game_names():
    try:
        register(_name)
    except Exception as failure:  # Another package's broken game must not take the rest with it.
        warnings.warn(f"The game {_name} is not registered with OpenSpiel: {failure!r}", stacklevel=2)
