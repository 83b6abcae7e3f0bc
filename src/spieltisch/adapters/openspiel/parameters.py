"""Options as OpenSpiel's parameters, which are numbers, flags or text that its parser can read back."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption, quoted
from spieltisch.core.handicap.option import HANDICAP, offers_handicap
from spieltisch.core.registry import RULES

PACK = "pack"
AS_IMPERFECT = "as_imperfect"
SEPARATOR = ";"
# The parser splits at the first four, a serialised state at line ends, and lists at the separator.
RESERVED = re.compile(r"[,()=%;\r\n]")
# The parser would give these another type than text, and `_option` would take the last two for JSON.
LOOKS_LIKE_OTHER_TYPE = re.compile(r"(?:[-+.0-9]+|[Tt]rue|[Ff]alse)\Z|[\[{]")

Parameter = bool | int | float | str


def defaults(box: Box) -> dict[str, Parameter]:
    """Each parameter's default, which also tells OpenSpiel its type."""
    options = box.options_schema()().model_dump(mode="json")
    parameters = {name: _parameter(value) for name, value in options.items()} | {PACK: ""}
    if offers_handicap(box):
        parameters[HANDICAP] = ""
    parameters.setdefault(RULES, box.revision)
    return parameters if box.secrets else parameters | {AS_IMPERFECT: False}


def as_parameters(box: Box, options: Mapping[str, Any]) -> dict[str, Parameter]:
    """Convert options to parameters. `options` are JSON data that has passed the game's checks."""
    return {
        name: _parameter(options.get(name, default), as_text=isinstance(default, str))
        for name, default in defaults(box).items()
        if name != HANDICAP or name in options
    }


def as_options(box: Box, parameters: Mapping[str, Parameter]) -> dict[str, Any]:
    """The keywords for `spieltisch.load`. Empty text leaves an option at its default."""
    schemas = box.options_schema().model_json_schema()["properties"]
    return {
        name: _path(str(value)) if name == PACK else _option(name, value, schemas.get(name, {}))
        for name, value in parameters.items()
        if value != "" and name != AS_IMPERFECT
    }


def _parameter(value: Any, as_text: bool = False) -> Parameter:
    if value is None:
        return ""
    if isinstance(value, (bool, int, float)) and not as_text:
        return value
    if isinstance(value, list) and len(value) > 1 and all(isinstance(item, (str, int)) for item in value):
        return SEPARATOR.join(_escape(str(item)) for item in value)
    if isinstance(value, (list, dict)):
        return _escape(json.dumps(value, separators=(",", ":")))
    text = _escape(str(value))
    return f"%{ord(text[0]):02X}{text[1:]}" if LOOKS_LIKE_OTHER_TYPE.match(text) else text


def _escape(text: str) -> str:
    return RESERVED.sub(lambda found: quote(found[0]), text)


def _path(text: str) -> str:
    """Unescape a pack's path, unless a file of exactly that name exists: it may hold a percent sign."""
    return text if os.path.isfile(text) else unquote(text)  # noqa: PTH113 (Path raises for a long name)


def _option(name: str, value: Parameter, schema: Mapping[str, Any]) -> Any:
    if not isinstance(value, str):
        return value
    if value[0] in "[{":
        try:
            return json.loads(unquote(value))
        except (ValueError, RecursionError):
            raise BadOption(f"`{name}` is a list such as one{SEPARATOR}two, not {quoted(value)}.") from None
    types = {kind.get("type") for kind in schema.get("anyOf", [schema])}
    if "array" in types and (SEPARATOR in value or "string" not in types):
        return [unquote(item.strip()) for item in value.split(SEPARATOR)]
    return unquote(value)
