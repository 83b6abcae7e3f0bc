"""Topoum's side of the coach: its lessons, and its turns in plain words."""

from spieltisch.games.topoum.coach.coach import TopoumCoach

__all__ = ["TopoumCoach"]
