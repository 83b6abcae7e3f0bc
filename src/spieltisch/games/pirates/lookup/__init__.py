"""The icons, commanders, figureheads, cards and tiles that a player can look up."""

from collections.abc import Iterable

from spieltisch.core.game import Game
from spieltisch.core.lookup import Entry, Group, Lookup
from spieltisch.games.pirates.scene.cards import Faces, faces_for
from spieltisch.games.pirates.scene.cards.glossary import ICONS, rule_id
from spieltisch.games.pirates.scene.rule_entries import SECTIONS, component_chapters


class PiratesLookup(Lookup):
    def groups(self, game: Game, language: str) -> list[Group]:
        faces = faces_for(game, language)
        _, pack = faces.translator, faces.pack
        listed = [group for chapter in component_chapters(pack).values() for group in chapter]
        return [
            Group(
                _("The icons"),
                [_icon(faces, name) for name in ICONS],
                _("We drew these icons ourselves. Those in your box look different."),
                icons=True,
            ),
            Group(_("The commanders"), _components(faces, "commander", pack.commanders)),
            Group(_("Figureheads"), _components(faces, "figurehead", pack.figureheads)),
            *(Group(_(group.heading), _components(faces, group.kind, group.keys)) for group in listed),
        ]


def _icon(faces: Faces, name: str) -> Entry:
    rule = rule_id("icon", name)
    passages = (rule, SECTIONS[name]) if name in SECTIONS else (rule,)
    return Entry(rule, faces.translator(ICONS[name]), faces.icon(name), "house", passages)


def _components(faces: Faces, kind: str, keys: Iterable[str]) -> list[Entry]:
    rules = {key: rule_id(kind, key) for key in keys}
    return [
        Entry(rule, faces.name(kind, key), faces.small(kind, key), faces.source(kind, key), (rule,))
        for key, rule in rules.items()
    ]
