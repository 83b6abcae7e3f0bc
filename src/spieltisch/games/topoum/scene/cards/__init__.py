"""How the cards look and read: sentences and diagrams, all generated from a pack's effects."""

from spieltisch.games.topoum.scene.cards.faces import Faces, faces_of

__all__ = ["Faces", "faces_of"]
