"""Topoum's coach: its lessons, and explanations of turns in plain words."""

from spieltisch.games.topoum.coach.coach import TopoumCoach

__all__ = ["TopoumCoach"]
