"""Opponents that know no game."""

from spieltisch.bots.levels import LEVELS, Bot, bot

__all__ = ["LEVELS", "Bot", "bot"]
