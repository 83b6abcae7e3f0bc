"""Havalandi's coach: the lesson, and turns in plain words."""

from spieltisch.games.havalandi.coach.coach import HavalandiCoach

__all__ = ["HavalandiCoach"]
