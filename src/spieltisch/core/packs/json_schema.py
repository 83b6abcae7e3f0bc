"""A game's pack as JSON Schema, for forms and for text editors."""

import copy
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from spieltisch.core.box import Box

Json = dict[str, Any]


class _ForToml(GenerateJsonSchema):
    """A schema generator that omits null, which TOML lacks, and keeps the models' order of keys."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        described = super().default_schema(schema)
        return {key: value for key, value in described.items() if value is not None}

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        names = self.generate_inner(schema["keys_schema"])
        described = super().dict_schema(schema)
        for values in described.pop("patternProperties", {}).values():
            described["additionalProperties"] = values
        return described | {"propertyNames": names}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value


def pack_json_schema(box: Box) -> Json:
    """The JSON Schema of a whole, normalized pack, with a description for every key."""
    schema = box.pack_schema().model_json_schema(schema_generator=_ForToml)
    schema["properties"]["game"]["const"] = box.name
    definitions = schema.pop("$defs", {})
    heading = {"$schema": _ForToml.schema_dialect, "title": f"A pack for {box.title}"}
    return heading | schema | heading | {"$defs": definitions}


def file_json_schema(box: Box) -> Json:
    """The JSON Schema of a pack file, which is whole or extends the built-in pack and may leave keys out."""
    whole = pack_json_schema(box)
    definitions = whole.pop("$defs")

    def partial(schema: Json, in_list: bool) -> Json:
        """Make keys optional. A list replaces the built-in one, so its items may omit only `source`."""
        schema = copy.copy(schema)
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            if not in_list or "source" in definitions[name]["properties"]:
                loose = f"{name}{'Item' if in_list else 'Changes'}"
                definitions[loose] = partial(definitions[name], in_list)
                schema["$ref"] = f"#/$defs/{loose}"
        if "properties" in schema:
            schema["properties"] = {key: partial(each, in_list) for key, each in schema["properties"].items()}
            schema["required"] = [key for key in schema.get("required", ()) if in_list and key != "source"]
        if isinstance(schema.get("additionalProperties"), dict):
            schema["additionalProperties"] = partial(schema["additionalProperties"], in_list)
            schema.pop("minProperties", None)
        if "items" in schema:
            schema["items"] = partial(schema["items"], True)
        if "prefixItems" in schema:
            schema["prefixItems"] = [partial(each, True) for each in schema["prefixItems"]]
        return schema

    complete = {"properties": whole["properties"] | {"remove": False}, "required": whole["required"]}
    return partial(whole, False) | {
        "required": ["game"],
        "if": {"not": {"required": ["extends"]}},
        "then": complete,
        "$defs": definitions,
    }
