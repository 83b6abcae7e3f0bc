"""A component as one line of text, in the game's words. It is generated from a game's schema and editor."""

from spieltisch.core.notation.glossary import Entry
from spieltisch.core.notation.notation import Completion, Notation, Reading, notation_of
from spieltisch.core.notation.scanner import Mistake

__all__ = ["Completion", "Entry", "Mistake", "Notation", "Reading", "notation_of"]
