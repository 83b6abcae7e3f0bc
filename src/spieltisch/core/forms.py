"""Turn a pack's JSON Schema into the translated model on which the forms and the notation are built."""

import dataclasses
from collections.abc import Mapping
from typing import Any, TypeVar

from spieltisch.core.editor import ComponentEditor, Vocabulary
from spieltisch.core.i18n import translator

Json = dict[str, Any]
Entry = TypeVar("Entry")

ORIGIN, PICTURE = "source", "picture"
FIELD_ORDER = {"flag": 1, "pictures": 2, "list": 3}
"""Fields are sorted by type: the name first, then plain values, flags, pictures and lists."""


def form_model(schema: Json, editor: ComponentEditor, language: str) -> Json:
    """The model of all forms.

    `shapes` holds the schema's object types by name, and `root` names the pack's own.
    """
    forms = _Forms(schema, editor, language)
    _ = forms.translate
    return {
        "root": schema["title"],
        "shapes": {name: forms.shape(name) for name, each in forms.known.items() if "properties" in each},
        "sections": [
            dataclasses.asdict(section) | {"title": _(section.title), "one": _(section.one)}
            for section in editor.sections
        ],
        "piles": [dataclasses.asdict(pile) | {"title": _(pile.title)} for pile in editor.piles],
    }


class _Forms:
    def __init__(self, schema: Json, editor: ComponentEditor, language: str) -> None:
        self.known: Json = {schema["title"]: schema, **schema.get("$defs", {})}
        self.translate = translator(editor.package, language)
        self._editor = editor
        self._vocabularies = editor.vocabularies()
        self._pictures = editor.pictures()

    def shape(self, name: str) -> Json:
        keys = self.known[name]["properties"]
        shown = [key for key in keys if key != ORIGIN and (key != PICTURE or name in self._pictures)]
        fields = [self._field(name, key) for key in shown]
        fields.sort(key=lambda field: (field["key"] != "name", FIELD_ORDER.get(field["node"]["type"], 0)))
        shape: Json = {"fields": fields, "sourced": ORIGIN in keys}
        if vocabulary := self._vocabularies.get(name):
            for field in fields:
                if field["key"] in vocabulary.required:
                    field |= {"required": True, "node": field["node"] | {"min": 1}}
            shape |= {"effectKey": vocabulary.key, "effects": self._effects(name, vocabulary)}
        return shape

    def _effects(self, shape: str, vocabulary: Vocabulary) -> list[Json]:
        groups = {name: self.translate(title) for title, names in vocabulary.groups.items() for name in names}
        return [
            {
                "value": name,
                "label": self._label(f"{shape}!{name}") or _label_from_key(name),
                "takes": takes,
                "group": groups.get(name, ""),
            }
            for name, takes in vocabulary.effects.items()
        ]

    def _field(self, shape: str, key: str) -> Json:
        schema = self.known[shape]["properties"][key]
        label = self._label(f"{shape}.{key}", key)
        hint = _entry(self._editor.hints, shape, key)
        return {
            "key": key,
            "label": label or _label_from_key(key),
            "hint": self.translate(hint) if hint else "" if label else schema.get("description", ""),
            "required": key in self.known[shape].get("required", ()),
            "default": schema.get("default"),
            "needs": _entry(self._editor.needs, shape, key),
            "only": _entry(self._editor.only, shape, key),
            "node": self._node(schema, shape, key),
        }

    def _node(self, schema: Json, shape: str, key: str, depth: int = 0) -> Json:
        if reference := schema.get("$ref"):
            name = reference.rpartition("/")[2]
            if "properties" in self.known[name]:
                return {"type": "shape", "shape": name}
            return self._node(self.known[name], shape, key, depth)
        options = [each for each in schema.get("anyOf", [schema]) if each.get("type") != "null"]
        keywords = [word for each in options for word in _keywords(each)]
        if keywords == [True] and keywords[0] is True:
            return {"type": "yes"}
        if keywords:
            return {"type": "choice", "choices": [self._choice(shape, key, word) for word in keywords]}
        if "anyOf" in schema:
            return self._node(options[0], shape, key, depth)
        match schema.get("type"):
            case "boolean":
                return {"type": "flag"}
            case "integer" | "number":
                return {"type": "number", "min": schema.get("minimum"), "max": schema.get("maximum")}
            case "array":
                return self._list(schema, shape, key, depth)
            case "object":
                values = schema.get("patternProperties", {"": schema.get("additionalProperties")})
                return {
                    "type": "table",
                    "item": self._node(next(iter(values.values())), shape, key, depth + 1),
                    "fixed": bool(_keywords(schema.get("propertyNames", {}))),
                    "max": schema.get("maxProperties"),
                }
        return self._text(schema, shape, key)

    def _list(self, schema: Json, shape: str, key: str, depth: int) -> Json:
        item = schema["prefixItems"][0] if "prefixItems" in schema else schema["items"]
        items = key + "[]" * (depth + 1)
        return {
            "type": "list",
            "item": self._node(item, shape, key, depth + 1),
            "label": self._label(f"{shape}.{items}", items),
            "min": schema.get("minItems", 0),
            "max": schema.get("maxItems"),
        }

    def _text(self, schema: Json, shape: str, key: str) -> Json:
        if key == PICTURE:
            return {"type": "pictures", "pictures": self._pictures[shape]}
        if sections := _entry(self._editor.references, shape, key):
            return {"type": "reference", "sections": sections}
        return {"type": "text", "max": schema.get("maxLength")}

    def _choice(self, shape: str, key: str, word: str | int) -> Json:
        label = self._label(f"{shape}.{key}={word}", f"{key}={word}", f"={word}")
        return {"value": word, "label": label or _label_from_key(str(word))}

    def _label(self, *names: str) -> str:
        labels = self._editor.labels
        return next((self.translate(labels[name]) for name in names if name in labels), "")


def _entry(table: Mapping[str, Entry], shape: str, key: str) -> Entry | None:
    return table.get(f"{shape}.{key}", table.get(key))


def _keywords(schema: Json) -> list[Any]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


def _label_from_key(word: str) -> str:
    return word.replace("_", " ").replace("-", " ").capitalize()
