"""How Havalandi looks and reads: the table, the log and the rules page."""

from spieltisch.games.havalandi.scene.scene import HavalandiScene

__all__ = ["HavalandiScene"]
