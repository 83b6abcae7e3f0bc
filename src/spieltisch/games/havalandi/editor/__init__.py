"""The board editor: an owner paints a map, or traces it from a photo."""

from spieltisch.games.havalandi.editor.editor import BoardEditor

__all__ = ["BoardEditor"]
