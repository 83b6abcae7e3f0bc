"""Havalandi on the table: its art, targets and words."""

from spieltisch.games.havalandi.scene.scene import HavalandiScene

__all__ = ["HavalandiScene"]
