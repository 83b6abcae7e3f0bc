"""How the cards look and read: sentences and diagrams, all generated from a pack's effects."""

from spieltisch.games.topoum.scene.cards.drawing import Faces, faces
from spieltisch.games.topoum.scene.cards.pages import cover, rules, rules_for, settings, settings_for

__all__ = ["Faces", "cover", "faces", "rules", "rules_for", "settings", "settings_for"]
