"""What differs between two whole packs, component by component, in the reader's language.

Either pack may be a draft with mistakes, so any value must be shown somehow.
"""

import contextlib
import copy
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from spieltisch.core.box import Box
from spieltisch.core.editor import EACH, ComponentEditor, Face, OwnEditor, Place
from spieltisch.core.forms import ORIGIN, PICTURE
from spieltisch.core.i18n import LANGUAGES, N_, translator
from spieltisch.core.notation import notation_of
from spieltisch.core.notation.grammar import NAME, Field, Node
from spieltisch.server.editors.previews import drawer, value_at

PACKAGE = "spieltisch.server.editors"
ABSENT = "–"
LABELS = {NAME: N_("Name"), ORIGIN: N_("Origin"), PICTURE: N_("Picture")}
ORIGINS = {
    "house": N_("Stand-in"),
    "owner": N_("Entered by an owner"),
    "printed": N_("Printed"),
    "reported": N_("Reported"),
}

Table = dict[Any, Any]


class Difference(NamedTuple):
    """The keys of one table that differ. A side is `None` if its pack lacks the table."""

    place: Place
    keys: list[Any]
    left: Table | None
    right: Table | None


def differences(box: Box, left: Table, right: Table, language: str) -> list[dict[str, Any]]:
    """For each component that differs: its `name` and `kind`, and each side's values with their labels."""
    comparison = _Comparison(box, left, right, language)
    return [comparison.row(each) for each in comparison.walk((), left, right)]


class _Comparison:
    def __init__(self, box: Box, left: Table, right: Table, language: str) -> None:
        self._box, self._packs, self._language = box, (left, right), language
        self._editor, self._notation = box.editor(), notation_of(box)
        sections = self._notation.sections.values() if self._notation else ()
        self._patterns = [pattern for section in sections for pattern in section.places]
        self._drawers: dict[int, Callable[[Place], Face | None]] = {}
        self._ = translator(PACKAGE, language)

    def walk(self, place: Place, left: Table | None, right: Table | None) -> Iterator[Difference]:
        one, other, fields = left or {}, right or {}, self._fields(place)
        own, inner = list[Any](), list[Any]()
        for key in dict.fromkeys([*fields, *one, *other]):
            values = [_value(side, key, fields.get(key)) for side in (one, other)]
            if values[0] != values[1]:
                holds = any(self._holds_components((*place, key), value) for value in values)
                (inner if holds else own).append(key)
        if own:
            yield Difference(place, own, left, right)
        for key in inner:
            yield from self.walk((*place, key), _as_table(one.get(key)), _as_table(other.get(key)))

    def row(self, difference: Difference) -> dict[str, Any]:
        place, keys, *sides = difference
        left, right = (
            None
            if side is None
            else [[self._label(place, key), self._text(at, place, side, key)] for key in keys]
            for at, side in enumerate(sides)
        )
        name, kind = self._title(0 if difference.left is not None else 1, place)
        return {"name": name, "kind": kind, "left": left, "right": right}

    def _holds_components(self, place: Place, value: Any) -> bool:
        leads_to_one = any(_leads_to(place, pattern) for pattern in self._patterns)
        return _as_table(value) is not None and (leads_to_one or _has_origin(value))

    def _kind(self, place: Place) -> str | None:
        """What the editor calls the component at this place, if there is one."""
        with contextlib.suppress(LookupError):
            if self._notation:
                return self._in_games_words(self._notation.section_of(place).one)
        return None

    def _fields(self, place: Place) -> Mapping[str, Field]:
        return self._notation.fields(place) if self._notation and self._kind(place) else {}

    def _title(self, side: int, place: Place) -> tuple[str, str]:
        if not place:
            return self._("Pack"), ""
        name = self._name(value_at(self._packs[side], place))
        if kind := self._kind(place):
            return name or self._other_name(side, place, kind), kind
        path = " › ".join(str(step + 1) if isinstance(step, int) else self._heading(step) for step in place)
        return name or path, path

    def _name(self, component: Any) -> str:
        name = component.get(NAME) if isinstance(component, dict) else None
        if isinstance(name, dict):
            name = name.get(self._language) or name.get(LANGUAGES[0])
        return name.strip() if isinstance(name, str) else ""

    def _other_name(self, side: int, place: Place, kind: str) -> str:
        """For a component without a name: what the gallery calls it, or else its number among its kind."""
        assert isinstance(self._editor, ComponentEditor)
        assert self._notation
        pack = self._packs[side]
        if side not in self._drawers:
            self._drawers[side] = drawer(self._box, self._editor, copy.deepcopy(pack), self._language)
        if (face := self._drawers[side](place)) and face.name not in ("", kind):
            return face.name
        return f"{kind} {list(self._notation.section_of(place).places_in(pack)).index(place) + 1}"

    def _label(self, place: Place, key: Any) -> str:
        if key in LABELS:
            return self._(LABELS[key])
        field = self._fields(place).get(key)
        return field.label(self._language) if field else self._heading(str(key))

    def _heading(self, key: str) -> str:
        """As a workbook has it for a key without a label."""
        return self._in_games_words(key.replace("_", " ").capitalize())

    def _in_games_words(self, text: str) -> str:
        if text and isinstance(self._editor, (ComponentEditor, OwnEditor)):
            return translator(self._editor.package, self._language)(text)
        return text

    def _text(self, side: int, place: Place, component: Table, key: Any) -> str:
        field = self._fields(place).get(key)
        if (value := component.get(key, field and field.default)) in (None, "", [], {}):
            return ABSENT
        if key == ORIGIN and str(value) in ORIGINS:
            return self._(ORIGINS[value])
        # The notation writes only valid values.
        with contextlib.suppress(LookupError, TypeError, ValueError, AttributeError, StopIteration):
            if self._notation and field:
                named = self._with_names(side, field.node, value)
                if (field.node.inner or field.node).kind == "reference":
                    return self._plain(named)
                return self._notation.write_field(place, key, named, self._language) or ABSENT
        return self._plain(value)

    def _with_names(self, side: int, node: Node, value: Any) -> Any:
        """The value with the names of the components to which it refers, in place of their keys."""
        if node.kind == "list":
            return [self._with_names(side, node.item, each) for each in value]
        if node.kind == "shape":
            fields = node.shape.fields
            return {
                key: self._with_names(side, fields[key].node, each)
                for key, each in value.items()
                if each is not None
            }
        if node.kind != "reference" or not self._notation:
            return value
        pack, sections = self._packs[side], (self._notation.sections[name] for name in node.sections)
        places = (place for section in sections for place in section.places_in(pack) if place[-1] == value)
        return next((self._name(value_at(pack, place)) for place in places), "") or value

    def _plain(self, value: Any, nested: bool = False) -> str:
        if isinstance(value, bool):
            return self._("yes") if value else self._("no")
        if isinstance(value, dict):
            text = ", ".join(f"{self._heading(key)} {self._plain(each, True)}" for key, each in value.items())
        elif isinstance(value, list):
            text = ", ".join(self._plain(each, True) for each in value)
        else:
            return ABSENT if value in (None, "") else str(value)
        return f"({text})" if nested else text or ABSENT


def _value(table: Table, key: Any, field: Field | None) -> Any:
    """None for a value that is left out, or could be: its field's default, or an empty one."""
    value = table.get(key)
    return None if value in ("", [], {}, field and field.default) else value


def _as_table(value: Any) -> Table | None:
    return dict(enumerate(value)) if isinstance(value, list) else value if isinstance(value, dict) else None


def _has_origin(value: Any) -> bool:
    table = _as_table(value) or {}
    return ORIGIN in table or any(map(_has_origin, table.values()))


def _leads_to(place: Place, pattern: Place) -> bool:
    return len(place) <= len(pattern) and all(
        part in (EACH, key) for key, part in zip(place, pattern, strict=False)
    )
