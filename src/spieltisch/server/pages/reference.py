"""Arrange the OpenAPI description for the API's reference page."""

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
class Row:
    """A parameter, a key of an object, or a status."""

    name: str
    kind: Markup
    text: Markup
    required: bool = False


@dataclass(frozen=True)
class Operation:
    anchor: str
    method: str
    path: str
    summary: str
    text: Markup
    parameters: list[Row]
    body: Markup
    answers: list[Row]


@dataclass(frozen=True)
class Model:
    name: str
    text: Markup
    fields: list[Row]


def description_html(described: Json) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(described.get("description", "")))))


def type_label(schema: Json) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#shape-{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return Markup(" or ").join(map(type_label, choices))
    if "enum" in schema or "const" in schema:
        return Markup(" or ").join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    kind = escape(schema.get("type", "any"))
    if kind == "array":
        kind = Markup("list of {}").format(type_label(schema.get("items", {})))
    notes = [text.format(f"{schema[key]:g}") for key, text in BOUNDS.items() if key in schema]
    if "default" in schema:
        notes.append(f"default {json.dumps(schema['default'])}")
    return Markup("{} ({})").format(kind, ", ".join(notes)) if notes else kind


def _content(carrier: Json) -> Markup:
    return Markup(" or ").join(
        type_label(form.get("schema", {})) for form in carrier.get("content", {}).values()
    )


def _operation(method: str, path: str, operation: Json) -> Operation:
    parameters = [
        Row(
            f"{each['name']} ({each['in']})",
            type_label(each["schema"]),
            description_html(each),
            bool(each.get("required")),
        )
        for each in operation.get("parameters", ())
    ]
    return Operation(
        anchor=operation["operationId"],
        method=method.upper(),
        path=path,
        summary=operation.get("summary", "").capitalize(),
        text=description_html(operation),
        parameters=parameters,
        body=_content(operation.get("requestBody", {})),
        answers=[
            Row(status, _content(answer), description_html(answer))
            for status, answer in sorted(operation["responses"].items())
        ],
    )


def calls(description: Json) -> list[Operation]:
    return [
        _operation(method, path, operation)
        for path, operations in description["paths"].items()
        for method, operation in operations.items()
    ]


def shapes(description: Json) -> list[Model]:
    return [
        Model(
            name,
            description_html(schema),
            [
                Row(key, type_label(value), description_html(value), key in schema.get("required", ()))
                for key, value in schema.get("properties", {}).items()
            ],
        )
        for name, schema in description.get("components", {}).get("schemas", {}).items()
    ]
