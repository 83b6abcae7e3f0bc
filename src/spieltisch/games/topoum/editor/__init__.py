"""What the editor of components needs to know about Topoum."""

from spieltisch.games.topoum.editor.editor import TopoumEditor

__all__ = ["TopoumEditor"]
