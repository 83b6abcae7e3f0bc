"""Topoum on the table: its field, targets and panels."""

from spieltisch.games.topoum.scene.scene import TopoumScene

__all__ = ["TopoumScene"]
