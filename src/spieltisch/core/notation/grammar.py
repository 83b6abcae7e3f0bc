"""The parts of a game's components with their words, made from the model of its forms."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spieltisch.core.editor import ComponentEditor
from spieltisch.core.forms import PICTURE, Json, form_model
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.notation.words import Lexicon, Word, tokens_of

NAME = "name"


@dataclass(frozen=True, eq=False)
class Node:
    """The type of a value."""

    kind: str
    """`number`, `flag`, `yes`, `choice`, `text`, `reference`, `list`, `shape` or `table`."""
    low: int | None = None
    high: int | None = None
    """The limits of a number, or of a list's length."""
    inner: Node | None = None
    shape_of: Shape | None = None
    choices: Mapping[Any, Word] = field(default_factory=dict)
    sections: Sequence[str] = ()

    @property
    def item(self) -> Node:
        assert self.inner
        return self.inner

    @property
    def shape(self) -> Shape:
        assert self.shape_of
        return self.shape_of

    @property
    def holds_effects(self) -> bool:
        return self.kind == "list" and self.item.kind == "shape" and bool(self.item.shape.verbs)

    @functools.cached_property
    def lexicon(self) -> Lexicon[Any]:
        return Lexicon((word, value) for value, word in self.choices.items())


@dataclass(frozen=True, eq=False)
class Field:
    key: str
    node: Node
    word: Word
    required: bool = False
    default: Any = None
    bare: bool = False
    only: Sequence[str] | None = None
    needs: str | None = None

    def label(self, language: str) -> str:
        return self.word.meanings.get(language, self.key)


Keyed = tuple[Field, Any]
"""What a word means among fields: a field, with its keyword if the word is one that stands alone."""


def _field_lexicon(fields: Sequence[Field]) -> Lexicon[Keyed]:
    keywords = [
        (word, (each, value)) for each in fields if each.bare for value, word in each.node.choices.items()
    ]
    return Lexicon([*((each.word, (each, None)) for each in fields), *keywords])


@dataclass(frozen=True, eq=False)
class Verb:
    """One effect of a vocabulary."""

    name: str
    word: Word
    value: Field | None
    """The field that has the verb's own name, unless the vocabulary names its effects by a key."""
    modifiers: Mapping[str, Field]
    shorthands: Sequence[Keyed]

    @property
    def is_infix(self) -> bool:
        """Whether it joins lists of effects, and so stands between them."""
        return self.value is not None and self.value.node.kind == "list"

    @functools.cached_property
    def own_word(self) -> Lexicon[bool]:
        return Lexicon([(self.word, True)])

    @functools.cached_property
    def unit(self) -> Lexicon[bool]:
        """What may follow its number, as in "explore 2 steps"."""
        return Lexicon([(self.value.word, True)] if self.value else [])

    @functools.cached_property
    def lexicon(self) -> Lexicon[Keyed]:
        return _field_lexicon(list(self.modifiers.values()))

    def lot_of(self, key: str) -> Field | None:
        """The modifier whose number may stand inside that of `key`, as the 2 in "per 2 cannons"."""
        return next((each for each in self.modifiers.values() if each.needs == key), None)


@dataclass(eq=False)
class Shape:
    """A table of the pack: a component, a part of one, or an effect."""

    name: str
    fields: dict[str, Field] = field(default_factory=dict)
    verbs: dict[str, Verb] = field(default_factory=dict)
    verb_key: str | None = None

    def verb_of(self, effect: Mapping[str, Any]) -> Verb:
        name = effect[self.verb_key] if self.verb_key else next(key for key in effect if key in self.verbs)
        return self.verbs[name]

    @functools.cached_property
    def lexicon(self) -> Lexicon[Keyed]:
        return _field_lexicon([each for each in self.fields.values() if each.key != NAME])

    def field_at_start(self, text: str) -> Field | None:
        """The field whose own word begins the text."""
        found = self.lexicon.find(tokens_of(text), 0)
        return found[0][0] if found and found[0][1] is None else None

    @functools.cached_property
    def verb_lexicon(self) -> Lexicon[tuple[Verb, Keyed | None]]:
        verbs = [verb for verb in self.verbs.values() if not verb.is_infix]
        short = [
            (key.node.choices[value], (verb, (key, value)))
            for verb in verbs
            for key, value in verb.shorthands
        ]
        return Lexicon([*((verb.word, (verb, None)) for verb in verbs), *short])

    @functools.cached_property
    def leading_flags(self) -> Lexicon[Field]:
        return Lexicon((each.word, each) for each in self.fields.values() if each.word.leading)

    @functools.cached_property
    def infixes(self) -> list[Verb]:
        """From the one that binds loosest."""
        return [verb for verb in reversed(self.verbs.values()) if verb.is_infix]

    @functools.cached_property
    def implied_lists(self) -> list[Field]:
        """The lists that take an effect with no list's word before it: the first of each vocabulary."""
        lists = [each for each in self.fields.values() if each.node.kind == "list"]
        first: dict[Shape, Field] = {}
        for each in lists if lists and lists[0].node.holds_effects else ():
            if each.node.holds_effects:
                first.setdefault(each.node.item.shape, each)
        return list(first.values())


def shapes_of(schema: Json, editor: ComponentEditor) -> dict[str, Shape]:
    """Every shape of a pack's JSON Schema, by name."""
    return _Builder(schema, editor).shapes


class _Builder:
    """Each method takes a part of the forms' model once for each language."""

    def __init__(self, schema: Json, editor: ComponentEditor) -> None:
        self._editor, self._vocabularies = editor, editor.vocabularies()
        models = [form_model(schema, editor, language)["shapes"] for language in LANGUAGES]
        self.shapes = {name: Shape(name) for name in models[0]}
        for name, shape in self.shapes.items():
            forms = [model[name] for model in models]
            for field_forms in zip(*(form["fields"] for form in forms), strict=True):
                shape.fields[field_forms[0]["key"]] = self._field(name, field_forms)
            # A form leaves the picture out where the game has none to choose from.
            if PICTURE in schema.get("$defs", {}).get(name, {}).get("properties", ()):
                word = self._word([PICTURE], PICTURE, [{"label": PICTURE}] * len(LANGUAGES))
                shape.fields.setdefault(PICTURE, Field(PICTURE, Node("text"), word, default=""))
            shape.verb_key = forms[0].get("effectKey")
            for effects in zip(*(form.get("effects", ()) for form in forms), strict=True):
                shape.verbs[effects[0]["value"]] = self._verb(shape, effects)

    def _word(self, names: Sequence[str], key: object, forms: Sequence[Json]) -> Word:
        labels = [form["label"] for form in forms]
        plain = [re.sub(r"[-_]", " ", str(key)), *(" ".join(re.findall(r"[\w’]+", each)) for each in labels)]
        words = self._editor.words
        entry = next((words[name] for name in names if name in words), (plain[0], *plain[2:]))
        return Word.spelt(entry, dict(zip(LANGUAGES, labels, strict=True)), plain)

    def _field(self, shape: str, forms: Sequence[Json]) -> Field:
        form, key = forms[0], forms[0]["key"]
        node = self._node(shape, key, [each["node"] for each in forms])
        word = self._word([f"{shape}.{key}", key], key, forms)
        bare = key in self._editor.bare
        return Field(key, node, word, form["required"], form["default"], bare, form["only"], form["needs"])

    def _node(self, shape: str, key: str, forms: Sequence[Json]) -> Node:
        form = forms[0]
        choices = {}
        for choice in zip(*(each.get("choices", ()) for each in forms), strict=True):
            value = choice[0]["value"]
            choices[value] = self._word(
                [f"{shape}.{key}={value}", f"{key}={value}", f"={value}"], value, choice
            )
        return Node(
            "text" if form["type"] == "pictures" else form["type"],
            form.get("min"),
            form.get("max"),
            self._node(shape, key, [each["item"] for each in forms]) if "item" in form else None,
            self.shapes.get(form.get("shape", "")),
            choices,
            form.get("sections", ()),
        )

    def _verb(self, shape: Shape, forms: Sequence[Json]) -> Verb:
        name = forms[0]["value"]
        modifiers = {key: _narrowed(shape.fields[key], allowed) for key, allowed in forms[0]["takes"].items()}
        value = None if shape.verb_key else modifiers.pop(name)
        shorthands = [
            (modifiers[key], keyword)
            for key, keywords in self._vocabularies[shape.name].shorthands.items()
            if key in modifiers
            for keyword in keywords
        ]
        return Verb(name, self._word([f"{shape.name}!{name}"], name, forms), value, modifiers, shorthands)


def _narrowed(whole: Field, allowed: Sequence[str] | None) -> Field:
    """The field with only these keywords. It is required if they rule out its default."""
    if allowed is None:
        return whole
    node = replace(whole.node, choices={value: whole.node.choices[value] for value in allowed})
    return replace(whole, node=node, required=whole.required or whole.default not in (None, *allowed))
