"""The coach for Pirates of Maracaibo: its lessons, and the explanation of a turn."""

from spieltisch.games.pirates.coach.coach import PiratesCoach

__all__ = ["PiratesCoach"]
