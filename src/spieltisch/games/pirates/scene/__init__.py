"""The table of Pirates of Maracaibo in the browser."""

from spieltisch.games.pirates.scene.scene import PiratesScene

__all__ = ["PiratesScene"]
