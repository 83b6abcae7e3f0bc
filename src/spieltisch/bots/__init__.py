"""Bots that can play any game."""

from spieltisch.bots.levels import LEVELS, Bot, bot

__all__ = ["LEVELS", "Bot", "bot"]
