"""How the components look and read: icons, sentences and faces, all generated from a pack's effects."""

from spieltisch.games.pirates.scene.cards.faces import PACKAGE, Faces, faces_for

__all__ = ["PACKAGE", "Faces", "faces_for"]
