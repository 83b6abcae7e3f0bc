"""One value of a pack as the text of a cell: in the game's notation, as plain text, or else as TOML."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from spieltisch.core.editor import Place
from spieltisch.core.errors import BadPack
from spieltisch.core.notation import Notation
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.packs.shapes import Shape
from spieltisch.core.packs.writing import inline_value
from spieltisch.core.workbooks.cells import cell_text, plain_number

TOML = "toml:"
TRUTHS = {"yes": True, "ja": True, "true": True, "wahr": True, "x": True}
TRUTHS |= {"no": False, "nein": False, "false": False, "falsch": False}
# What XML cannot hold, or a spreadsheet does not keep.
UNSTORABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff]")

Read = tuple[Any, Sequence[str]]
"""A value, which is `None` for a key that is left out, and the mistakes in its text."""


@dataclass(frozen=True, eq=False)
class Value:
    """A column of a sheet of components, or a row of the settings."""

    path: tuple[str, ...]
    """From the component, or from the top of the pack."""
    shape: Shape
    info: FieldInfo
    labels: Mapping[str, str]
    """By language."""
    notation: Notation | None = None
    place: Place = ()
    """Where the notation finds the table that holds this value."""

    @property
    def is_required(self) -> bool:
        return self.info.is_required()

    def write(self, value: Any, language: str, pack: Mapping[str, Any]) -> str:
        """A text that reads back as this valid value."""
        if value is None:
            return ""
        if self.notation:
            text = self.notation.write_field(self.place, self.path[-1], value, language)
        else:
            text = _plain_text(value)
        is_kept = not UNSTORABLE.search(text) and cell_text(text) == text
        if is_kept and self._means(text, value, pack):
            return text
        return f"{TOML} {_escaped(inline_value(value))}"

    def read(self, text: str, pack: Mapping[str, Any] | None = None) -> Read:
        """With `pack`, the notation finds other components by their names."""
        if text.lower().startswith(TOML):
            try:
                return parse_pack(f"value = {text[len(TOML) :].strip()}", "TOML")["value"], ()
            except BadPack as failure:
                return None, [mistake.text for mistake in failure.mistakes]
        if not text:
            return ([] if self.is_required and self.shape.kind is tuple else None), ()
        if self.shape.kind in (int, bool):
            text = plain_number(text)
        if self.shape.kind is bool and text.lower() in TRUTHS:
            return TRUTHS[text.lower()], ()
        if self.notation is None:
            return _plain_value(self.shape, text), ()
        value, mistakes = self.notation.read_field(self.place, self.path[-1], text, pack)
        return value, [mistake.message for mistake in mistakes]

    def _means(self, text: str, value: Any, pack: Mapping[str, Any]) -> bool:
        """To leave out a default changes nothing."""
        read, mistakes = self.read(text, pack)
        if mistakes or read == value:
            return not mistakes
        validate = self.shape.adapter.validate_python
        try:
            meant = self.info.get_default(call_default_factory=True) if read is None else validate(read)
            return bool(meant == validate(value))
        except ValidationError:
            return False


def _escaped(toml: str) -> str:
    """The same TOML, in characters that a cell gives back unchanged."""
    signs = UNSTORABLE if cell_text(toml) == toml else re.compile(r"[^ -~]")
    return signs.sub(lambda sign: f"\\U{ord(sign[0]):08x}", toml)


def _plain_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_plain_text, value))
    return value if isinstance(value, str) else inline_value(value)


def _plain_value(shape: Shape, text: str) -> Any:
    """What does not fit its type stays text, for the check of the pack to explain."""
    if shape.kind is tuple and shape.item:
        items = (item.strip() for item in re.split(r"[,;\n]", text))
        return [_plain_value(shape.item, item) for item in items if item]
    if shape.kind is int and re.fullmatch(r"-?[0-9]{1,18}", plain_number(text)):
        return int(plain_number(text))
    if shape.kind is float and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        return float(text)
    return TRUTHS.get(text.lower(), text) if shape.kind is bool else text
