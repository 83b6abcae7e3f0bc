"""Opponents that know no game."""

from spieltisch.bots.ladder import LEVELS, Bot, bot

__all__ = ["LEVELS", "Bot", "bot"]
