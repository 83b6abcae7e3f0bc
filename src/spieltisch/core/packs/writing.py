"""Write a pack's data as TOML that people can read and edit."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from spieltisch.core.errors import KeyPath, strip_controls
from spieltisch.core.packs.merging import own_values
from spieltisch.core.packs.model import Pack
from spieltisch.core.packs.shapes import shape_of

WIDTH = 110
HEADING = ("game", "format", "name")


def difference(builtin: Mapping[str, Any], whole: Mapping[str, Any]) -> dict[str, Any]:
    """The extending pack that turns `builtin` into `whole`. Both must be normalized."""
    removed: list[str] = []
    changes = _changes(dict(builtin), dict(whole), "", removed)
    heading = {key: whole[key] for key in HEADING if key in whole} | {"extends": "builtin"}
    return heading | ({"remove": removed} if removed else {}) | changes


def _changes(old: dict[str, Any], new: dict[str, Any], prefix: str, removed: list[str]) -> dict[str, Any]:
    new = {key: value for key, value in new.items() if value is not None}
    kept = _kept_keys(old, new)
    removed += [prefix + key for key in old if key not in kept]
    changes = {}
    if "source" in new and own_values(old) != own_values(new):
        changes["source"] = new["source"]
    for key, value in new.items():
        if key in kept and isinstance(value, dict) and isinstance(old[key], dict):
            if inner := _changes(old[key], value, f"{prefix}{key}.", removed):
                changes[key] = inner
        elif key not in kept or value != old[key]:
            changes[key] = value
    return changes


def _kept_keys(old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    """The keys of `old` that need not be removed and given again.

    The order of components matters in play, and merging appends. So a component that is out of order counts
    as new.
    """
    if not all(isinstance(value, dict) and "source" in value for value in new.values()):
        return old.keys() & new.keys()
    remaining = iter(old)
    return {key for key in new if key in remaining}


def as_toml(data: Mapping[str, Any]) -> str:
    """Write data as TOML. A `None` is left out, since TOML has no null."""
    return "\n".join(_table_lines(data, (), lambda path: "")).strip("\n") + "\n"


def as_commented_toml(schema: type[Pack], data: Mapping[str, Any]) -> str:
    """Write a pack as TOML, with each key's description as a comment where it first appears."""
    shape = shape_of(schema)
    written: set[str] = set()

    def comment(path: KeyPath) -> str:
        model = shape.at(path[:-1]).model
        text = model.model_fields[str(path[-1])].description if model else None
        if not text or text in written:
            return ""
        written.add(text)
        return f"# {text}\n"

    return "\n".join(_table_lines(data, (), comment)).strip("\n") + "\n"


def _table_lines(
    table: Mapping[str, Any], path: tuple[str, ...], comment: Callable[[KeyPath], str]
) -> Iterator[str]:
    sections = {key: value for key, value in table.items() if _is_section(value, path)}
    plain = {key: value for key, value in table.items() if key not in sections and value is not None}
    above = comment(path) if path else ""
    if path and (plain or not sections):
        yield f"\n{above}[{'.'.join(map(_toml_key, path))}]"
    elif above:
        yield f"\n{above.strip()}"
    for key, value in plain.items():
        start = f"{_toml_key(key)} = "
        yield comment((*path, key)) + start + (_multiline_string(value) or _wrap_value(value, "", len(start)))
    for key, value in sections.items():
        yield from _table_lines(value, (*path, key), comment)


def _is_section(value: Any, path: tuple[str, ...]) -> bool:
    """Whether a value gets its own `[heading]`. Small tables inside a component, such as its name, do not."""
    if not isinstance(value, Mapping):
        return False
    holds_more = any(isinstance(item, (Mapping, list, tuple)) for item in value.values())
    return len(path) < 2 or "source" in value or holds_more


def _multiline_string(value: Any) -> str:
    """Write plain text of several lines, such as a map, as a multi-line string. Other values give ""."""
    fits = isinstance(value, str) and "\n" in value and re.fullmatch(r"[\w \n.#-]*", value)
    return f'"""\n{value}"""' if fits else ""


def _wrap_value(value: Any, indent: str, used: int) -> str:
    line = inline_value(value)
    if used + len(line) <= WIDTH:
        return line
    if isinstance(value, (list, tuple)):
        inner = indent + "    "
        items = "".join(f"{inner}{_wrap_value(item, inner, len(inner) + 1)},\n" for item in value)
        return f"[\n{items}{indent}]"
    if isinstance(value, Mapping) and value:
        pairs = ((_toml_key(key), item) for key, item in value.items() if item is not None)
        return (
            "{ " + ", ".join(f"{key} = {_wrap_value(item, indent, used + 20)}" for key, item in pairs) + " }"
        )
    return line


def inline_value(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = [
            f"{_toml_key(key)} = {inline_value(item)}" for key, item in value.items() if item is not None
        ]
        return "{ " + ", ".join(pairs) + " }" if pairs else "{}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(inline_value(item) for item in value if item is not None) + "]"
    text = json.dumps(value, ensure_ascii=False)
    if strip_controls(text) == text:
        return text
    return "".join(
        character if strip_controls(character) == character else f"\\u{ord(character):04x}"
        for character in text
    )


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else inline_value(key)
