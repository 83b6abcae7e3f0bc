"""What the editor of components needs to know about Pirates."""

from spieltisch.games.pirates.editor.editor import PiratesEditor

__all__ = ["PiratesEditor"]
