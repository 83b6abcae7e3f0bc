"""Which sheets and columns a game's workbook has. They follow from its pack's schema and its editor."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic.fields import FieldInfo

from spieltisch.core.box import Box
from spieltisch.core.editor import EACH, ComponentEditor, OwnEditor, Place, Section
from spieltisch.core.forms import ORIGIN, PICTURE
from spieltisch.core.i18n import LANGUAGES, N_, translator
from spieltisch.core.notation import Notation, notation_of
from spieltisch.core.packs.shapes import Shape, shape_of
from spieltisch.core.packs.validation import TOP_KEYS
from spieltisch.core.workbooks.cells import folded
from spieltisch.core.workbooks.values import Value

PACKAGE = "spieltisch.core.workbooks"
LONGEST_TITLE = 28
"""A sheet's name has up to 31 characters, and may need a number."""

SETTINGS, GUIDE = N_("Settings"), N_("Notation")
KEY, POSITION, HOLDER = N_("Key"), N_("No."), N_("Belongs to")
SETTING, VALUE, MEANING = N_("Setting"), N_("Value"), N_("Meaning")
ORIGIN_LABEL, PICTURE_LABEL = N_("Origin"), N_("Picture")

Column = Value | str
"""A value of each row's component, or one of `KEY`, `POSITION` and `HOLDER`, which say where that lies."""


@dataclass(frozen=True)
class Title:
    """The name of a sheet or the heading of a column."""

    by_language: Mapping[str, str]
    spellings: frozenset[str]
    """All that is read as this title, folded."""

    def __str__(self) -> str:
        return self.said_in(LANGUAGES[0])

    def said_in(self, language: str) -> str:
        return self.by_language[language]


class Titles:
    """Makes titles of which no two can be taken for each other."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def add(self, labels: Mapping[str, str], *others: str) -> Title:
        written = dict(labels)
        for language, label in labels.items():
            number = 1
            while folded(written[language]) in self._taken:
                number += 1
                written[language] = f"{label} {number}"
        spellings = frozenset(map(folded, [*written.values(), *others])) - self._taken
        self._taken |= spellings
        return Title(written, spellings)


def translated(text: str, package: str = PACKAGE) -> dict[str, str]:
    return {language: translator(package, language)(text) for language in LANGUAGES}


def settings_titles() -> tuple[Title, dict[Column, Title]]:
    """The name of the sheet of settings, and the headings that are read in it. No game changes them."""
    headings = Titles()
    return Titles().add(translated(SETTINGS)), {
        each: headings.add(translated(each)) for each in (SETTING, VALUE)
    }


def places_matching(data: object, pattern: Place) -> Iterator[Place]:
    return Section("", "", "", (pattern,)).places_in(data)


def value_at(data: Any, path: Place) -> Any:
    """`None` if the data has nothing there."""
    try:
        return functools.reduce(lambda inner, key: inner[key], path, data)
    except (LookupError, TypeError):
        return None


def _stem(pattern: Place) -> Place:
    """The list or table that holds a pattern's components, or else the one component itself."""
    return pattern[:-1] if pattern[-1] == EACH else pattern


@dataclass(frozen=True, eq=False)
class Kind:
    """A sheet with one component in each row."""

    section: Section
    title: Title
    columns: Mapping[Column, Title]
    usual: Mapping[Value, Any]
    """For each required number or keyword, the commonest in the built-in pack. A new row may leave it out."""

    @property
    def values(self) -> list[Value]:
        return [column for column in self.columns if isinstance(column, Value)]

    def holders(self, data: object) -> dict[Place, Place]:
        """Each place in the data that can take this sheet's rows, with its pattern."""
        found: dict[Place, Place] = {}
        for pattern in self.section.places:
            stem = _stem(pattern)
            known = max((at + 1 for at, step in enumerate(stem) if step == EACH), default=0)
            found |= {(*place, *stem[known:]): pattern for place in places_matching(data, stem[:known])}
        return found

    def holder_name(self, holder: Place) -> str:
        """A holder without the steps that all have in common, as in `kraken-khan back 2`."""
        stems = [_stem(pattern) for pattern in self.section.places]
        start = next(
            (at for at, steps in enumerate(zip(*stems, strict=False)) if _differ(steps)), len(holder)
        )
        steps = holder[start : None if _differ([stem[-1] for stem in stems]) else -1]
        return " ".join(str(step + 1) if isinstance(step, int) else step for step in steps)


def _differ(steps: Sequence[str | int]) -> bool:
    return EACH in steps or len(set(steps)) > 1


class Layout:
    def __init__(self, box: Box) -> None:
        self.shape = shape_of(box.pack_schema())
        self.notation = notation_of(box)
        self._builtin = box.builtin_data()
        editor = box.editor()
        self._package = editor.package if isinstance(editor, (ComponentEditor, OwnEditor)) else PACKAGE
        described = editor.sections if isinstance(editor, ComponentEditor) else ()
        sections = [each for each in described if all(EACH in pattern for pattern in each.places)]
        sections += self._other_sections({pattern[0] for each in described for pattern in each.places})
        self._stems = {_stem(pattern) for section in sections for pattern in section.places}
        titles = Titles()
        self.settings_title, self.guide_title = (titles.add(translated(each)) for each in (SETTINGS, GUIDE))
        self.kinds = [
            self._kind(each, titles.add(_sheet_names(translated(each.title, self._package))))
            for each in sections
        ]
        self.settings = [each for each in self._values((), ()) if each.path[0] not in TOP_KEYS]

    def _other_sections(self, described: set[str | int]) -> Iterator[Section]:
        """One for each table of tables at the top of the pack, unless the editor describes it."""
        for key, shape in self.shape.fields.items():
            info = _info(self.shape, key)
            has_rows = shape.key and shape.key.kind is str and shape.item and shape.item.model
            can_be_empty = info.is_required() or info.get_default(call_default_factory=True) == {}
            if has_rows and can_be_empty and key not in described:
                yield Section(key, _label(key), key, ((key, EACH),))

    def _kind(self, section: Section, title: Title) -> Kind:
        values = list(self._values(section.places[0], ()))
        values.sort(key=lambda each: (each.path[0] != "name", each.path[-1] in (PICTURE, ORIGIN)))
        holders = {self.shape.at(each[:-1]).kind for each in section.places if each[-1] == EACH}
        needed = {
            HOLDER: len(section.places) > 1 or EACH in _stem(section.places[0]),
            KEY: dict in holders,
            POSITION: tuple in holders,
        }
        titles = Titles()
        columns: dict[Column, Title] = {each: titles.add(translated(each)) for each in needed if needed[each]}
        columns |= {each: titles.add(each.labels, " ".join(each.path)) for each in values}
        samples = [value_at(self._builtin, place) for place in section.places_in(self._builtin)]
        usual = {
            each: Counter(value_at(sample, each.path) for sample in samples).most_common(1)[0][0]
            for each in values
            if samples
            and each.is_required
            and each.path[-1] != ORIGIN
            and (each.shape.kind in (int, bool) or each.shape.words)
        }
        return Kind(section, title, columns, usual)

    def _values(self, start: Place, path: tuple[str, ...]) -> Iterator[Value]:
        """The values of the table at `path` below `start`, without those that have a sheet of their own."""
        place = (*start, *path)
        table, notation = self.shape.at(place), self._notation_at(place)
        fields = notation.fields(place) if notation else {}
        for key in dict.fromkeys([*fields, *table.fields]):
            shape, info, inner = table.fields[key], _info(table, key), (*place, key)
            if inner in self._stems:
                continue
            holds_sheet = any(stem[: len(inner)] == inner for stem in self._stems)
            if key in fields and fields[key].node.kind != "table" and not holds_sheet:
                labels = {language: fields[key].label(language) for language in LANGUAGES}
                labels = translated(PICTURE_LABEL) if key == PICTURE else labels
                yield Value((*path, key), shape, info, labels, notation, place)
            elif shape.model and (info.is_required() or holds_sheet):
                yield from self._values(start, (*path, key))
            else:
                plain = translated(_label(" ".join((*path, key))), self._package)
                labels = translated(ORIGIN_LABEL) if key == ORIGIN and not (start and path) else plain
                yield Value((*path, key), shape, info, labels)

    def _notation_at(self, place: Place) -> Notation | None:
        with suppress(LookupError):
            if self.notation and self.notation.section_of(place):
                return self.notation
        return None


@functools.cache
def layout_of(box: Box) -> Layout:
    return Layout(box)


def _info(table: Shape, key: str) -> FieldInfo:
    assert table.model
    return next(info for name, info in table.model.model_fields.items() if (info.alias or name) == key)


def _label(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _sheet_names(titles: Mapping[str, str]) -> dict[str, str]:
    """Cut at the end of a word, and without the signs that a sheet's name may not have."""
    plain = {language: re.sub(r"[][:*?/\\']", " ", title).strip() for language, title in titles.items()}
    return {
        language: title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE + 1].rsplit(" ", 1)[0]
        for language, title in plain.items()
    }
