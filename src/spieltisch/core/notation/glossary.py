"""List the words of the notation, with their meanings and examples."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.notation.grammar import NAME, Field, Node, Shape
from spieltisch.core.notation.words import Word
from spieltisch.core.notation.writer import Writer


class Entry(NamedTuple):
    kind: str
    """`field`, `effect`, `modifier` or `keyword`."""
    word: str
    also: tuple[str, ...]
    """Its other spellings in this language."""
    meaning: str
    example: str
    key: str
    """Its name in a pack's file. With `kind` and `shape`, it is the same in each language."""
    shape: str


class Glossary:
    """The words of some shapes and of all within them. Examples are the shortest uses in `samples`."""

    def __init__(self, samples: Sequence[tuple[Shape, Mapping[str, Any]]], language: str) -> None:
        self._language, self._writer = language, Writer(language)
        self._shapes: dict[Shape, list[Mapping[str, Any]]] = {}
        for shape, table in samples:
            self._collect(Node("shape", shape_of=shape), table)

    def entries(self, shapes: Sequence[Shape]) -> list[Entry]:
        reached = list(shapes)
        for shape in reached:
            for field in shape.fields.values():
                inner = _innermost(field.node).shape_of
                if inner and field.key != NAME and inner not in reached:
                    reached.append(inner)
        found: dict[tuple[str, ...], Entry] = {}
        for word, entry in (each for shape in reached for each in self._entries(shape)):
            # By its English, so that each language lists the same entries.
            same = entry.kind, str(word), word.meanings[LANGUAGES[0]]
            if same not in found or not found[same].example:
                found[same] = entry
        kinds = ["field", "effect", "modifier", "keyword"]
        return sorted(found.values(), key=lambda entry: kinds.index(entry.kind))

    def _collect(self, node: Node, value: Any) -> None:
        if node.kind == "list":
            for item in value:
                self._collect(node.item, item)
        elif node.kind == "shape":
            self._shapes.setdefault(node.shape, []).append(value)
            for key, field in node.shape.fields.items():
                if key in value:
                    self._collect(field.node, value[key])

    def _entries(self, shape: Shape) -> Iterator[tuple[Word, Entry]]:
        tables = self._shapes.get(shape, [])
        for verb in shape.verbs.values():
            uses = [self._writer.effect(shape, each) for each in tables if shape.verb_of(each) is verb]
            yield self._entry("effect", verb.word, uses, verb.name, shape)
        for key, field in shape.fields.items():
            if key in (NAME, shape.verb_key):
                continue
            having = [each for each in tables if each.get(key)]
            if key not in shape.verbs and not field.bare:
                uses = [self._use(shape, field, each) for each in having]
                yield self._entry("modifier" if shape.verbs else "field", field.word, uses, key, shape)
            for value, word in _innermost(field.node).choices.items():
                uses = [self._use(shape, field, each) for each in having if each[key] in (value, [value])]
                yield self._entry("keyword", word, uses, f"{key}={value}", shape)

    def _use(self, shape: Shape, field: Field, table: Mapping[str, Any]) -> str:
        return (
            self._writer.effect(shape, table) if shape.verbs else self._writer.field(field, table[field.key])
        )

    def _entry(
        self, kind: str, word: Word, uses: Sequence[str], key: str, shape: Shape
    ) -> tuple[Word, Entry]:
        written, *also = word.spellings[self._language]
        example = min(uses, key=len, default="")
        return word, Entry(
            kind, written, tuple(also), word.meanings[self._language], example, key, shape.name
        )


def _innermost(node: Node) -> Node:
    return _innermost(node.item) if node.inner else node
