"""How the components look and read: icons, sentences and faces, all generated from a pack's effects."""

from spieltisch.games.pirates.scene.cards.drawing import Faces, faces
from spieltisch.games.pirates.scene.cards.pages import cover, rules, rules_for, settings, settings_for

__all__ = ["Faces", "cover", "faces", "rules", "rules_for", "settings", "settings_for"]
