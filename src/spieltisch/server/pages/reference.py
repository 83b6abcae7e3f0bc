"""An OpenAPI description, arranged for reading."""

import json
import re
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape

Json = dict[str, Any]

BOUNDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "minLength": "length at least {}",
    "maxLength": "length at most {}",
    "minItems": "length at least {}",
    "maxItems": "length at most {}",
}


@dataclass(frozen=True)
class Entry:
    """A parameter, a key of an object, or a status."""

    name: str
    kind: Markup
    text: Markup
    required: bool = False


@dataclass(frozen=True)
class Call:
    anchor: str
    method: str
    path: str
    summary: str
    text: Markup
    parameters: list[Entry]
    body: Markup
    answers: list[Entry]


@dataclass(frozen=True)
class Shape:
    name: str
    text: Markup
    fields: list[Entry]


def prose(described: Json) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(described.get("description", "")))))


def kind_of(schema: Json) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#shape-{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return Markup(" or ").join(map(kind_of, choices))
    if "enum" in schema or "const" in schema:
        return Markup(" or ").join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    kind = escape(schema.get("type", "any"))
    if kind == "array":
        kind = Markup("list of {}").format(kind_of(schema.get("items", {})))
    notes = [text.format(f"{schema[key]:g}") for key, text in BOUNDS.items() if key in schema]
    if "default" in schema:
        notes.append(f"default {json.dumps(schema['default'])}")
    return Markup("{} ({})").format(kind, ", ".join(notes)) if notes else kind


def _content(carrier: Json) -> Markup:
    return Markup(" or ").join(
        kind_of(form.get("schema", {})) for form in carrier.get("content", {}).values()
    )


def _call(method: str, path: str, operation: Json) -> Call:
    parameters = [
        Entry(
            f"{each['name']} ({each['in']})", kind_of(each["schema"]), prose(each), bool(each.get("required"))
        )
        for each in operation.get("parameters", ())
    ]
    return Call(
        anchor=operation["operationId"],
        method=method.upper(),
        path=path,
        summary=operation.get("summary", "").capitalize(),
        text=prose(operation),
        parameters=parameters,
        body=_content(operation.get("requestBody", {})),
        answers=[
            Entry(status, _content(answer), prose(answer))
            for status, answer in sorted(operation["responses"].items())
        ],
    )


def calls(description: Json) -> list[Call]:
    return [
        _call(method, path, operation)
        for path, operations in description["paths"].items()
        for method, operation in operations.items()
    ]


def shapes(description: Json) -> list[Shape]:
    return [
        Shape(
            name,
            prose(schema),
            [
                Entry(key, kind_of(value), prose(value), key in schema.get("required", ()))
                for key, value in schema.get("properties", {}).items()
            ],
        )
        for name, schema in description.get("components", {}).get("schemas", {}).items()
    ]
