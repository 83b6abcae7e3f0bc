"""Pirates of Maracaibo's side of the coach: its lessons, and a turn in plain words."""

from spieltisch.games.pirates.coach.coach import PiratesCoach

__all__ = ["PiratesCoach"]
