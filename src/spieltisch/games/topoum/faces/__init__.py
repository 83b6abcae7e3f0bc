"""How the cards look and read: sentences and diagrams, all generated from a pack's effects."""

from spieltisch.games.topoum.faces.drawing import Faces, faces
from spieltisch.games.topoum.faces.pages import cover, rules, settings

__all__ = ["Faces", "cover", "faces", "rules", "settings"]
