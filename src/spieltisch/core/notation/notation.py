"""One game's notation: write and read the components of each of its editor's sections."""

import functools
import itertools
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from spieltisch.core.box import Box
from spieltisch.core.editor import EACH, ComponentEditor, Place, Section
from spieltisch.core.errors import KeyPath
from spieltisch.core.forms import ORIGIN
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.notation import messages
from spieltisch.core.notation.checking import check_rules, check_table, check_value, missing, plain, unsaid
from spieltisch.core.notation.glossary import Entry, Glossary
from spieltisch.core.notation.grammar import NAME, Field, Shape, shapes_of
from spieltisch.core.notation.missing_colon import missing_colon
from spieltisch.core.notation.parser import (
    MOST_MISTAKES,
    Items,
    Parser,
    References,
    Table,
    name_from,
    name_pattern,
)
from spieltisch.core.notation.scanner import Mistake, Span
from spieltisch.core.notation.words import Lexicon, Word, letters
from spieltisch.core.notation.writer import Writer
from spieltisch.core.packs.shapes import shape_of

LONGEST_TEXT = 20_000
MOST_TYPED = 4
"""The tokens of a word that can still be completed."""

Data = Mapping[str, Any]
_NAME_IN_LINE = re.compile(name_pattern(r",;:\n") + r"([:,;\n]|$)")
_NAME_IN_CELL = re.compile(name_pattern(""))


class Reading(NamedTuple):
    value: Any
    """Plain data, as in a pack's file. With mistakes, it is what could be read."""
    mistakes: Sequence[Mistake] = ()


class Completion(NamedTuple):
    """`word` can take the place of the text from `start` to the caret."""

    start: int
    word: str
    meaning: str


class Notation:
    """A line holds a component's own values: neither its `source`, nor its parts that have a section."""

    def __init__(self, box: Box, editor: ComponentEditor) -> None:
        self.sections: Mapping[str, Section] = {section.name: section for section in editor.sections}
        self._builtin = box.builtin_data()
        self._models = shape_of(box.pack_schema())
        self._shapes = shapes_of(box.pack_schema().model_json_schema(), editor)
        self._line_shapes: dict[Place, Shape] = {}

    def fields(self, place: Place) -> Mapping[str, Field]:
        """The fields of the component at this place in a pack. `EACH` may stand for a key or an index."""
        return self._shape(place).fields

    def write(self, place: Place, component: Data, language: str) -> str:
        """A valid component as a line."""
        return Writer(language).component(self._shape(place), component)

    def write_field(self, place: Place, key: str, value: Any, language: str) -> str:
        """One valid value, without its field's word. `None` gives an empty text."""
        return "" if value is None else Writer(language).cell(self.fields(place)[key], value)

    def read(self, place: Place, text: str, given: Data | None = None, pack: Data | None = None) -> Reading:
        """Read a line in either language.

        `given` holds values that the line may leave out. With `pack`, a reference must name one of its
        components, by key or by name.
        """
        if len(text) > LONGEST_TEXT:
            return _too_long({}, text)
        shape, given = self._shape(place), given or {}
        parser, table = self._parse(shape, text, given, pack)
        table.update({key: value for key, value in given.items() if key in shape.fields and key not in table})
        end, mistakes = len(text.rstrip()), parser.mistakes
        if mistakes and NAME in shape.fields and NAME not in table.spans:
            mistakes[0] = missing_colon(shape, parser, self._references(pack)) or mistakes[0]
        # What seems to be missing may be what could not be read.
        mistakes += [
            each for each in check_table(shape, table, end) if each.start < each.end or not parser.mistakes
        ]
        if not mistakes:
            mistakes = check_rules(self.model(place), self.completed(place, plain(table)), table, (0, end))
        ordered = {key: plain(table[key]) for key in shape.fields if key in table}
        return Reading(ordered, sorted(mistakes, key=lambda each: each.start)[:MOST_MISTAKES])

    def read_field(self, place: Place, key: str, text: str, pack: Data | None = None) -> Reading:
        """Read one value. An empty text gives `None`, to leave the key out, unless the field is required.

        The rules between a component's fields are left to the check of the pack.
        """
        field, span = self.fields(place)[key], (0, len(text))
        if len(text) > LONGEST_TEXT:
            return _too_long(None, text)
        if not text.strip():
            value = unsaid(field) if field.required else None
            return Reading(
                value, [Mistake(*span, missing(field))] if field.required and value is None else []
            )
        parser = Parser(text, self._references(pack))
        value = _name_in_cell(text) if key == NAME else parser.cell(field)
        mistakes = parser.mistakes or list(check_value(field.node, field.word, value, span))
        mistakes = mistakes or list(self._check_tables((*self._sample_place(place), key), value, span))
        return Reading(plain(value), mistakes[:MOST_MISTAKES])

    def complete(
        self, place: Place, text: str, language: str, given: Data | None = None, pack: Data | None = None
    ) -> list[Completion]:
        """The words that can go on from the end of this text. Those of `language` come first."""
        parser, _ = self._parse(self._shape(place), text[:LONGEST_TEXT], given or {}, pack)
        last, found = len(parser.tokens) - 1, dict[str, tuple[bool, Completion]]()
        for at in range(max(0, last - MOST_TYPED), last + 1):
            start = parser.tokens[at].start
            if any(token.kind != "word" for token in parser.tokens[at:last]) or (
                at == last and text[-1:].isalnum()
            ):
                continue
            typed = letters(text[start:])
            for word in parser.expected(at):
                spellings = [*word.spellings[language], *word.every_spelling()]
                spelling = next((each for each in spellings if letters(each).startswith(typed)), None)
                if spelling and not (typed and text[-1].isspace() and " " not in spelling.strip()):
                    foreign = spelling not in word.spellings[language]
                    completion = Completion(start, spelling, word.meanings.get(language, ""))
                    if letters(spelling) != typed or not text[-1].isspace():
                        found.setdefault(spelling, (foreign, completion))
        ranked = sorted(
            found.values(),
            key=lambda each: (each[1].start, each[0], len(each[1].word) * (each[1].start < len(text))),
        )
        return [completion for _, completion in ranked]

    def words(self, language: str, section: str | None = None) -> list[Entry]:
        """The words of one section or of all, with examples from the built-in pack."""
        places = {name: list(each.places_in(self._builtin)) for name, each in self.sections.items()}
        samples = [
            (self._shape(place), _at(self._builtin, place)) for each in places.values() for place in each
        ]
        sections = [self.sections[section]] if section else self.sections.values()
        shapes = dict.fromkeys(self._shape(pattern) for each in sections for pattern in each.places)
        return Glossary(samples, language).entries(list(shapes))

    def completed(self, place: Place, value: Data) -> dict[str, Any]:
        """The value with what its model requires and a line never holds, taken from a built-in component."""
        sample, fields = self.sample(place), self.fields(place)
        return {key: each for key, each in sample.items() if key == ORIGIN or key not in fields} | dict(value)

    def sample(self, place: Place) -> dict[str, Any]:
        """The first built-in component of this place's kind."""
        return dict(_at(self._builtin, self._sample_place(place)))

    def section_of(self, place: Place) -> Section:
        """Raises `LookupError` if no section has such a place."""
        return self._section_and_pattern(place)[0]

    def _section_and_pattern(self, place: Place) -> tuple[Section, Place]:
        for section in self.sections.values():
            for pattern in section.places:
                if len(pattern) == len(place) and _begins_with(pattern, place):
                    return section, pattern
        raise LookupError(place)

    def _sample_place(self, place: Place) -> Place:
        section, pattern = self._section_and_pattern(place)
        return next(each for each in section.places_in(self._builtin) if _begins_with(pattern, each))

    def model(self, place: Place) -> Any:
        """The Pydantic model of the component at this place."""
        return self._models.at(self._sample_place(place)).model

    def _shape(self, place: Place) -> Shape:
        _, pattern = self._section_and_pattern(place)
        if pattern not in self._line_shapes:
            whole = self._shapes[self.model(place).__name__]
            patterns = [each for section in self.sections.values() for each in section.places]
            parts = {
                each[len(pattern)]
                for each in patterns
                if len(each) > len(pattern) and _begins_with(each, pattern)
            }
            own = {key: field for key, field in whole.fields.items() if key not in parts}
            self._line_shapes[pattern] = Shape(whole.name, own)
        return self._line_shapes[pattern]

    def _parse(self, shape: Shape, text: str, given: Data, pack: Data | None) -> tuple[Parser, Table]:
        references = self._references(pack)
        found = _NAME_IN_LINE.match(text) if NAME in shape.fields else None
        if found and not _is_name(shape, found, NAME not in given, references):
            found = None
        parser = Parser(text, references, found.end() if found else 0)
        unfinished = found is not None and not found[3]
        table = Table() if unfinished else parser.component(shape)
        if found:
            table.put(NAME, name_from(found), (found.start(1), found.start(3)))
        return parser, table

    def _references(self, pack: Data | None) -> References:
        @functools.cache
        def lexicon(*sections: str) -> Lexicon[str]:
            places = itertools.chain(*(self.sections[name].places_in(pack) for name in sections))
            return Lexicon((_reference(str(each[-1]), _at(pack, each)), str(each[-1])) for each in places)

        return lambda sections: None if pack is None else lexicon(*sections)

    def _check_tables(self, place: Place, value: Any, span: Span, path: KeyPath = ()) -> Iterator[Mistake]:
        if isinstance(value, Items):
            for at, item in enumerate(value):
                yield from self._check_tables((*place, at), item, value.spans[at], (*path, at))
        elif isinstance(value, Table) and (model := self._models.at(place).model):
            yield from check_rules(model, plain(value), value, span, path)


@functools.cache
def notation_of(box: Box) -> Notation | None:
    """The game's notation, if it has an editor of components."""
    editor = box.editor()
    return Notation(box, editor) if isinstance(editor, ComponentEditor) else None


def _is_name(shape: Shape, found: re.Match[str], needed: bool, references: References) -> bool:
    """What stands before a colon is a name, unless it is a field's word or begins a list of effects.

    Without a colon it is one only if a name is needed and nothing else fits.
    """
    text = found.string[: found.start(3)]
    trial = Parser(text, references)
    trial.component(shape)
    if found[3] != ":":
        return needed and bool(trial.mistakes) and not re.search(r"\d", text)
    field = shape.field_at_start(text)
    if field is None:
        return True
    alone = any(letters(each) == letters(text) for each in field.word.every_spelling())
    return not alone and (bool(trial.mistakes) or not field.node.holds_effects)


def _name_in_cell(text: str) -> Table:
    if found := _NAME_IN_CELL.fullmatch(text):
        return name_from(found)
    name = Table()
    name.put(LANGUAGES[0], text.strip(), (0, len(text)))
    return name


def _reference(key: str, component: Any) -> Word:
    """A component goes by its key, and by its name in each language."""
    given = component.get(NAME) if isinstance(component, dict) else None
    names = (
        {each: name for each, name in given.items() if isinstance(name, str)}
        if isinstance(given, dict)
        else {}
    )
    meanings = {each: names.get(each) or names.get(LANGUAGES[0]) or key for each in LANGUAGES}
    return Word({each: [name, key] for each, name in meanings.items()}, meanings, {})


def _too_long(value: Any, text: str) -> Reading:
    return Reading(value, [Mistake(LONGEST_TEXT, len(text), messages.TOO_LONG(count=LONGEST_TEXT))])


def _begins_with(pattern: Place, place: Place) -> bool:
    return all(part in (EACH, key) for part, key in zip(pattern, place, strict=False))


def _at(data: Any, place: Place) -> Any:
    return functools.reduce(operator.getitem, place, data)
