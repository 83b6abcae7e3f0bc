"""Topoum's part of the pack editor: its sections, the effects that a card can have, and previews."""

import functools
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, get_args

from markupsafe import Markup
from pydantic import ValidationError

from spieltisch.core.editor import EACH, ComponentEditor, Face, Pile, Place, Section, Takes, Vocabulary
from spieltisch.core.i18n import N_, translator
from spieltisch.games.topoum.editor.labels import HINTS, LABELS
from spieltisch.games.topoum.editor.words import WORDS
from spieltisch.games.topoum.pack.schema import TopoumPack
from spieltisch.games.topoum.pack.vocabulary import TAKES, Effect, Operation, Where
from spieltisch.games.topoum.scene.cards import Faces
from spieltisch.games.topoum.scene.cards.faces import PACKAGE as CARDS_PACKAGE
from spieltisch.games.topoum.scene.cards.pictures import PICTURES

PACKAGE = "spieltisch.games.topoum.editor"

NAMES = {
    "numbers": N_("Set-up and turns"),
    "scoring": N_("Final scoring"),
    "truce": N_("The Christmas truce"),
}
SECTIONS = (
    Section("card", N_("Cards"), N_("Card"), (("types", EACH),)),
    Section("preset", N_("Decks"), N_("Deck"), (("presets", EACH),), option="deck"),
    Section("field", N_("The battlefield"), N_("Board"), (("field",),)),
    Section("numbers", N_("Numbers"), N_("Numbers"), tuple((key,) for key in NAMES)),
)
PILES = (Pile("cards", N_("Card types of the base game"), "card", {"expansion": False}, alike=("category",)),)
GROUPS = {
    N_("Moles"): ("remove", "capture", "push", "swap", "command", "reinforce", "reporter", "red-cross"),
    N_("Movement"): ("step", "go"),
    N_("Tiles and bases"): ("destroy", "lay-base", "lay-neutral", "replace", "stack", "turn"),
    N_("Without a target"): ("score", "drain", "periscope", "dispatch"),
}
THUMBNAIL = Markup('<svg aria-hidden="true"><use href="#tf-picture-{}"/></svg>')


class TopoumEditor(ComponentEditor):
    package = PACKAGE
    sections = SECTIONS
    labels = LABELS
    hints = HINTS
    references = MappingProxyType({"Preset.types": ("card",)})
    words = WORDS
    bare = ("category", "what", "where")
    piles = PILES

    def vocabularies(self) -> Mapping[str, Vocabulary]:
        effects: dict[str, Takes] = {operation: _keys_taken_by(operation) for operation in TAKES}
        return {"Effect": Vocabulary(effects, key="do", groups=GROUPS)}

    def pictures(self) -> Mapping[str, Mapping[str, Markup]]:
        return {"CardType": {name: THUMBNAIL.format(name) for name in sorted(PICTURES)}}

    def effect_pictures(self, pack: TopoumPack) -> Mapping[str, Mapping[str, Markup]]:
        """The picture of a card that begins with each operation."""
        return {
            "Effect": {card.effects[0].do: THUMBNAIL.format(card.picture) for card in pack.types.values()}
        }

    def art(self) -> Markup:
        return translator(CARDS_PACKAGE, "en").render("defs.svg")

    def faces(self, pack: TopoumPack, language: str) -> Callable[[str, Place], Face]:
        return functools.partial(_face, Faces(pack, language))


def _keys_taken_by(operation: Operation) -> Takes:
    """Which keys and values an operation accepts, found by trying each on the vocabulary's own checks."""

    def valid(**keys: Any) -> bool:
        try:
            Effect.model_validate({"do": operation, **keys})
        except ValidationError:
            return False
        return True

    places = [where for where in get_args(Where) if valid(where=where)]
    aim = {"where": places[0]} if places else {}
    takes: dict[str, Any] = {"what": TAKES[operation], "where": places} if places else {}
    for key, field in Effect.model_fields.items():
        unusual = True if field.annotation is bool else 2
        if key not in ("do", "what", "where") and valid(**aim, **{key: unusual}):
            takes[key] = None
    return takes


def _face(faces: Faces, section: str, place: Place) -> Face:
    _, key = translator(PACKAGE, faces.translator.language), str(place[-1])
    if section == "card":
        small = Markup('<div class="frame-tall">{}</div>').format(faces.card(key))
        text = f"{faces.category_name(faces.pack.types[key].category)}: {faces.text(key)}"
        return Face(faces.name(key), text, small, faces.large(key))
    if section == "preset":
        preset = faces.pack.presets[key]
        types = [each for each in preset.types if each in faces.pack.types]
        deck = _.render("preset.html", cards=[faces.card(each) for each in types])
        return Face(preset.name.said_in(_.language), ", ".join(map(faces.name, types)), deck, deck)
    if section == "field":
        field = _.render("field.svg", field=faces.pack.field)
        return Face(_("The battlefield"), "", field, field)
    return Face(_(NAMES[key]))
