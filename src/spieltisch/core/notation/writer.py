"""Write valid data as text that the parser reads back the same."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from spieltisch.core.forms import PICTURE
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.notation.grammar import NAME, Field, Node, Shape, Verb
from spieltisch.core.notation.words import NO, YES, Word, in_quotes, tokens_of

Data = Mapping[str, Any]


class Writer:
    def __init__(self, language: str) -> None:
        self._language = language

    def component(self, shape: Shape, value: Data) -> str:
        body = self._body(shape, value)
        if NAME not in shape.fields or NAME not in value:
            return body
        names = [
            in_quotes(name) if shape.field_at_start(name) else _name(name, ",;:")
            for name in _names(value[NAME])
        ]
        return f"{' / '.join(names)}: {body}".rstrip()

    def cell(self, field: Field, value: Any) -> str:
        if field.key == NAME:
            return " / ".join(_name(name, "") for name in _names(value))
        if field.node.kind == "shape":
            return self._body(field.node.shape, value)
        return self._value(field.node, value)

    def _say(self, word: Word, count: int = 1) -> str:
        return word.said_in(self._language, count)

    def _body(self, shape: Shape, table: Data) -> str:
        """The plain values with commas between them, and then each list after a semicolon."""
        fields = [each for key, each in shape.fields.items() if key != NAME and _is_said(table.get(key))]
        lists = [each for each in fields if each.node.kind == "list"]
        head = [
            self.field(each, table[each.key]) for each in fields if each not in lists and each.key != PICTURE
        ]
        clauses = [", ".join(head), *(self._clause(shape, each, table[each.key]) for each in lists)]
        clauses += [self.field(each, table[PICTURE]) for each in fields if each.key == PICTURE]
        return "; ".join(filter(None, clauses))

    def _clause(self, shape: Shape, field: Field, items: Sequence[Any]) -> str:
        """The first list needs no word, unless it begins like a field, as "2 points" does."""
        if [field] == shape.implied_lists[:1]:
            text = self._value(field.node, items)
            tokens = tokens_of(text)
            if not shape.lexicon.find(tokens, int(tokens[0].kind == "number")):
                return text
        return self.field(field, items)

    def field(self, field: Field, value: Any) -> str:
        node = field.node
        if node.kind == "flag":
            return self._say(field.word)
        if node.kind == "number":
            return self._numbered(field.word, value)
        return (
            self._value(node, value) if field.bare else f"{self._say(field.word)} {self._value(node, value)}"
        )

    def _numbered(self, word: Word, number: int) -> str:
        return f"{number} {self._say(word, number)}" if word.number_first else f"{self._say(word)} {number}"

    def _value(self, node: Node, value: Any) -> str:
        match node.kind:
            case "flag" | "yes":
                return self._say(YES if value else NO)
            case "number":
                return str(value)
            case "choice":
                return self._say(node.choices[value])
            case "shape":
                return (
                    self.effect(node.shape, value)
                    if node.shape.verbs
                    else f"({self._body(node.shape, value)})"
                )
            case "list":
                inner = node.item
                return ", ".join(
                    (self._group if inner.kind == "list" else self._value)(inner, each) for each in value
                )
        return (
            str(value)
            if re.fullmatch(r"[\w.#][\w.#-]*", value, re.ASCII) and value[0] != "_"
            else in_quotes(value)
        )

    def _group(self, node: Node, items: Sequence[Any], inside_effect: bool = False) -> str:
        """An inner list. A single effect needs brackets only if it could swallow what follows."""
        text = self._value(node, items)
        if not node.holds_effects or len(items) != 1:
            return f"({text})"
        verb = node.item.shape.verb_of(items[0])
        has_lists = verb.is_infix or any(each.node.kind == "list" for each in verb.modifiers.values())
        return f"({text})" if inside_effect and has_lists else text

    def effect(self, shape: Shape, effect: Data) -> str:
        effect = {key: value for key, value in effect.items() if value is not None and value is not False}
        verb = shape.verb_of(effect)
        if verb.value and verb.is_infix:
            branches = (self._group(verb.value.node.item, each, True) for each in effect[verb.name])
            return f" {self._say(verb.word)} ".join(branches)
        left = {key: effect[key] for key in verb.modifiers if key in effect}
        words = [self._verb(verb, effect, left)]
        for key, field in sorted(verb.modifiers.items(), key=lambda each: each[1].node.kind == "list"):
            if key not in left:
                continue
            value, lot = left[key], verb.lot_of(key)
            if field.node.kind == "list":
                words += [self._say(field.word), self._group(field.node, value, True)]
            elif lot and lot.key in left:
                count = left.pop(lot.key)
                words += [self._say(field.word), str(count), self._say(field.node.choices[value], count)]
            else:
                words.insert(0 if field.word.leading else len(words), self.field(field, value))
        return " ".join(words)

    def _verb(self, verb: Verb, effect: Data, left: dict[str, Any]) -> str:
        """The verb with its value. A shorthand takes its modifier out of `left`."""
        if verb.value is None or verb.value.node.kind == "yes":
            return self._say(verb.word)
        value = effect[verb.name]
        if verb.value.node.kind != "number":
            return f"{self._say(verb.word)} {self._value(verb.value.node, value)}"
        for field, keyword in verb.shorthands:
            if left.get(field.key) == keyword:
                return f"{value} {self._say(field.node.choices[left.pop(field.key)], value)}"
        return self._numbered(verb.word, value) if value else self._say(verb.word)


def _is_said(value: Any) -> bool:
    return value is not False and value not in (None, "", [], ())


def _names(name: Data) -> list[str]:
    return [name[language] for language in LANGUAGES if name.get(language)]


def _name(name: str, stops: str) -> str:
    return in_quotes(name) if name != name.strip() or re.search(f'[{stops}/"“„\n]', name) else name
