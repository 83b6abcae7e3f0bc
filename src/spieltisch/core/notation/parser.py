"""Read a line into plain data, and keep the span of each value. `checking.py` then judges the values."""

import functools
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.notation import messages
from spieltisch.core.notation.grammar import Field, Keyed, Node, Shape, Verb
from spieltisch.core.notation.scanner import Mistake, NoMatch, Result, Scanner, Span
from spieltisch.core.notation.words import FILLERS, FOR, NOTHING, QUOTED, TRUTH, Lexicon, unquoted

MOST_MISTAKES = 10
MOST_NESTED = 32

References = Callable[[Sequence[str]], Lexicon[str] | None]
"""For some sections, the keys of their components by their words, if those are known."""


class Table(dict[str, Any]):
    def __init__(self) -> None:
        self.spans: dict[Any, Span] = {}

    def put(self, key: str, value: Any, span: Span) -> None:
        self[key], self.spans[key] = value, span


class Items(list[Any]):
    def __init__(self) -> None:
        self.spans: dict[Any, Span] = {}

    def add(self, value: Any, span: Span) -> None:
        self.spans[len(self)] = span
        self.append(value)

    def add_all(self, other: "Items") -> None:
        for at, value in enumerate(other):
            self.add(value, other.spans[at])


class _Item(NamedTuple):
    field: Field
    value: Any
    """`None` for the word that opens a list of effects."""


@dataclass
class _Clause:
    """What has been read since the last semicolon."""

    opened: Field | None = None
    has_effects: bool = False


def name_pattern(stops: str) -> str:
    """A name, or the English and the German one with a slash between. Unquoted, it holds none of `stops`."""
    part = rf'\s*+({QUOTED}|[^{stops}/"]++)[^\S\n]*+'
    return rf"{part}(?:/{part})?"


def name_from(found: re.Match[str]) -> Table:
    name = Table()
    for group, language in enumerate(LANGUAGES, 1):
        if found[group]:
            name.put(language, unquoted(found[group].strip()), found.span(group))
    return name


class Parser(Scanner):
    def __init__(self, text: str, references: References, start: int = 0) -> None:
        super().__init__(text, start)
        self.mistakes: list[Mistake] = []
        self._references = references
        self._depth = 0
        self._numberless: dict[int, Span] = {}
        """The effects that take no number, by the index of the token after them."""

    def component(self, shape: Shape) -> Table:
        """Read to the end. After a mistake, go on at the next separator."""
        table, clause = Table(), _Clause()
        while self.token.kind != "end" and len(self.mistakes) < MOST_MISTAKES:
            if self.semicolon():
                clause = _Clause()
            elif not self.comma():
                self._or_mistake(functools.partial(self._item, shape, table, clause))
        if self.token.kind == "end" and (not clause.has_effects or self.tokens[self.at - 1].kind == "sign"):
            # This fails at the end, and so notes what could come next.
            with suppress(NoMatch):
                self._item(shape, table, clause)
        return table

    def cell(self, field: Field) -> Any:
        """Read the whole text as one field's value."""
        node, items = field.node, Items()
        if node.kind != "list":
            self._or_mistake(lambda: items.append(self._whole_value(field)))
            return items[0] if items else None
        if node.item.kind not in ("text", "reference"):
            self.skip(NOTHING)
        while self.token.kind != "end" and len(self.mistakes) < MOST_MISTAKES:
            if not (self.semicolon() or self.comma()):
                self._or_mistake(functools.partial(self._list_item, node, field, items))
        return items

    def _whole_value(self, field: Field) -> Any:
        unbracketed = field.node.kind == "shape" and self.token.folded != "("
        value = self._body(field.node.shape) if unbracketed else self._value(field.node, field)
        if self.token.kind != "end":
            raise NoMatch(self.at)
        return value

    def _or_mistake(self, read: Callable[[], None]) -> None:
        start = self.at
        try:
            read()
        except NoMatch as failure:
            self.mistakes.append(self.mistake(failure))
            self.at, brackets = start, 0
            while self.token.kind != "end" and (
                self.at == start or self.at < failure.at or brackets > 0 or self.token.folded not in ",;\n"
            ):
                brackets += (self.token.folded == "(") - (self.token.folded == ")")
                self.at += 1

    # Tables

    def _body(self, shape: Shape) -> Table:
        """The inside of a table within a component."""
        table, clause = Table(), _Clause()
        while not self.at_close():
            if self.semicolon():
                clause = _Clause()
            elif not (self.comma() or self.sign("/") or self.skip(FOR)):
                self._item(shape, table, clause, positional=True)
        return table

    def _table(self, shape: Shape) -> Table:
        """In brackets, or without them up to its last required value."""
        if self.token.folded == "(":
            return self._bracketed(lambda: self._body(shape))
        table = Table()
        while True:
            self._item(shape, table, _Clause(), positional=True)
            if all(key in table for key, each in shape.fields.items() if each.required):
                return table
            _ = self.sign("/,") or self.skip(FOR)

    def _item(self, shape: Shape, table: Table, clause: _Clause, positional: bool = False) -> None:
        """Read a field, the word of a list, or an effect. Where two fit, effects follow effects."""
        start = self.at
        lists = [clause.opened] if clause.opened else shape.implied_lists
        effects = [functools.partial(self._effects_of, each) for each in lists]
        fields = [functools.partial(self._field, shape, table)]
        if positional:
            fields.append(functools.partial(self._next_number, shape, table))
        best = self.longest(effects + fields if clause.opened or clause.has_effects else fields + effects)
        unused = (item for item in best if item.field.node.holds_effects or item.field.key not in table)
        field, value = next(unused, best[0])
        span = self.span_from(start)
        if not field.node.holds_effects:
            if field.key in table:
                raise NoMatch(start, messages.TWICE(word=field.word), span)
            table.put(field.key, value, span)
        elif value is None:
            clause.opened = field
            if self.at_separator() and not self.token.folded.startswith("+"):
                self._effects_of(field)
        else:
            clause.has_effects = True
            table.put(
                field.key, table.get(field.key, Items()), (table.spans.get(field.key, span)[0], span[1])
            )
            table[field.key].add_all(value)
            self._end_of_effect(field.node.item.shape, shape)

    def _field(self, shape: Shape, table: Table) -> _Item:
        field, value = self._keyed(shape.lexicon, table)
        if value is None and not field.node.holds_effects:
            value = self._value(field.node, field)
        return _Item(field, value)

    def _keyed(self, lexicon: Lexicon[Keyed], table: Table) -> Keyed:
        """Read a field's word. Its value comes too if that is a number before it, or the word itself."""
        start, number = self.at, self.number()

        def fits(keyed: Keyed) -> bool:
            return number is None or keyed[0].node.kind == "number"

        def offered(keyed: Keyed) -> bool:
            field, keyword = keyed
            unsaid = field.bare and keyword is None
            return fits(keyed) and field.key not in table and not unsaid and field.needs in (None, *table)

        keyed = self.word(lexicon, offered)
        if keyed is None:
            raise self.no_match()
        if not fits(keyed):
            raise NoMatch(start)
        if number is not None:
            return keyed[0], number
        if keyed[1] is None:
            self.sign(":=")
        return keyed

    def _next_number(self, shape: Shape, table: Table) -> _Item:
        """A number without a word is the first that the table still lacks."""
        field = next((each for key, each in shape.fields.items() if each.required and key not in table), None)
        if field is None or field.node.kind != "number" or self.token.kind != "number":
            raise NoMatch(self.at)
        return _Item(field, self.number())

    # Values

    def _value(self, node: Node, field: Field) -> Any:
        value: Any
        match node.kind:
            case "yes":
                return True
            case "flag":
                # A number after a flag belongs to what follows, unless it is all that a cell holds.
                return (self.token.kind == "number" and self.at > 0) or self._truth()
            case "number":
                if (value := self.number()) is None:
                    raise NoMatch(self.at, messages.NEEDS_NUMBER())
            case "choice":
                value = self.word(node.lexicon)
            case "shape":
                return self._table(node.shape)
            case "list":
                return self._list(node, field)
            case _:
                value = self._text(node)
        if value is None:
            raise self.no_match()
        return value

    def _truth(self) -> bool:
        found = TRUTH.find(self.tokens, self.at)
        truth, self.at = found or (True, self.at)
        return truth

    def _text(self, node: Node) -> str | None:
        known = self._references(node.sections) if node.kind == "reference" else None
        if known is None:
            return self.plain_text()
        start, text = self.at, self.plain_text()
        if any(text == key for _, key in known.entries) and self.at_separator():
            return text
        self.at = start
        return self.word(known)

    def _list(self, node: Node, field: Field) -> Items:
        """A list that is no list of effects. It ends before the first thing that cannot be an item."""
        items = Items()
        if node.item.kind not in ("text", "reference") and self.skip(NOTHING):
            return items
        self._list_item(node, field, items)
        while True:
            before, _ = self.at, self.comma()
            start = self.at
            try:
                self._list_item(node, field, items)
            except NoMatch as failure:
                if failure.at > start + 1 or failure.span:
                    raise
                self.at = before
                return items

    def _list_item(self, node: Node, field: Field, items: Items) -> None:
        start, inner = self.at, node.item
        if node.holds_effects:
            items.add_all(self._chain(inner.shape, field.only))
            return self._end_of_effect(inner.shape)
        if inner.holds_effects:
            value = self._chain(inner.item.shape, field.only)
            self._end_of_effect(inner.item.shape)
        elif inner.kind == "list":
            value = self._bracketed(lambda: self._list(inner, field))
        else:
            value = self._value(inner, field)
        return items.add(value, self.span_from(start))

    def _bracketed(self, read: Callable[[], Result]) -> Result:
        bracket = self.token
        if not self.sign("("):
            raise NoMatch(self.at)
        value = read()
        if self.token.kind == "end":
            raise NoMatch(self.at, messages.OPEN_BRACKET(), (bracket.start, bracket.end))
        if not self.sign(")"):
            raise NoMatch(self.at)
        return value

    # Effects

    def _effects_of(self, field: Field) -> _Item:
        return _Item(field, self._chain(field.node.item.shape, field.only))

    def _end_of_effect(self, shape: Shape, holder: Shape | None = None) -> None:
        """Without a comma, "raid 1 cannon" could mean two things."""
        if self.at_separator():
            return
        lexicons: list[Lexicon[Any]] = [shape.verb_lexicon, *([holder.lexicon] if holder else [])]
        is_number = self.token.kind == "number"
        word_follows = any(each.find(self.tokens, self.at + is_number) for each in lexicons)
        if is_number and not word_follows and (effect := self._numberless.get(self.at)):
            raise NoMatch(self.at, messages.NO_NUMBER_AFTER(text=self.shown(effect)))
        if is_number or word_follows:
            raise NoMatch(self.at, messages.NEEDS_COMMA(text=self.shown((self.token.start, self.token.end))))
        raise self.no_match()

    def _chain(self, shape: Shape, only: Sequence[str] | None, level: int = 0) -> Items:
        """One effect, effects in brackets, or several of those with words such as "or" between them."""
        if level == len(shape.infixes):
            return self._operand(shape, only)
        verb, first, branches = shape.infixes[level], self.at, Items()
        slash = "/" if verb is shape.infixes[-1] else ""
        while (
            not branches
            or self.word(verb.own_word, lambda _: not only or verb.name in only)
            or self.sign(slash)
        ):
            start = self.at
            branches.add(self._chain(shape, only, level + 1), self.span_from(start))
        if len(branches) == 1:
            return branches[0]  # type: ignore[no-any-return]
        effect, items = Table(), Items()
        effect.put(verb.name, branches, self.span_from(first))
        items.add(effect, self.span_from(first))
        return items

    def _operand(self, shape: Shape, only: Sequence[str] | None) -> Items:
        start, items = self.at, Items()
        if self._depth >= MOST_NESTED:
            raise NoMatch(self.at, messages.TOO_DEEP(count=MOST_NESTED))

        def group() -> None:
            while not self.at_close():
                if not (self.semicolon() or self.comma()):
                    items.add_all(self._chain(shape, only))
                    self._end_of_effect(shape)

        self._depth += 1
        try:
            if self.token.folded == "(":
                self._bracketed(group)
            else:
                items.add(self._effect(shape, only), self.span_from(start))
        finally:
            self._depth -= 1
        return items

    def _effect(self, shape: Shape, only: Sequence[str] | None) -> Table:
        start, flags = self.at, Table()
        while flag := self.word(shape.leading_flags):
            flags.put(flag.key, True, self.span_from(start))
        number = self._number_after_fillers()
        found = self.word(shape.verb_lexicon, lambda meaning: not only or meaning[0].name in only)
        if found is None:
            raise self.no_match()
        (verb, shorthand), effect = found, Table()
        if shorthand:
            self.skip(verb.own_word)
        value = self._verb_value(verb, number, start)
        effect.put(shape.verb_key or verb.name, value, self.span_from(start))
        if shorthand:
            effect.put(shorthand[0].key, shorthand[1], self.span_from(start))
        while self._modifier(verb, effect):
            pass
        for key, span in flags.spans.items():
            effect.put(key, True, span)
        if not any(type(each) is int for each in effect.values()):
            self._numberless[self.at] = self.span_from(start)
        return effect

    def _number_after_fillers(self) -> int | None:
        """The 2 of "gain 2 doubloons"."""
        start = self.at
        while self.skip(FILLERS):
            pass
        number = self.number()
        if number is None:
            self.at = start
        return number

    def _verb_value(self, verb: Verb, number: int | None, start: int) -> Any:
        """A number may stand before or after its verb. Left out, it is the least that the verb takes."""
        if verb.value and verb.value.node.kind == "number":
            if number is None and (number := self.number()) is not None:
                self.skip(verb.unit)
            return max(verb.value.node.low or 0, 0) if number is None else number
        if number is not None:
            raise NoMatch(self.at - 1, messages.NO_NUMBER(word=verb.word), self.span_from(start))
        return self._value(verb.value.node, verb.value) if verb.value else verb.name

    def _modifier(self, verb: Verb, effect: Table) -> bool:
        start = self.at
        lists = [each for each in verb.modifiers.values() if each.node.holds_effects]
        try:
            field, value = (lists[0], None) if lists and self.sign(":") else self._keyed(verb.lexicon, effect)
        except NoMatch:
            self.at = start
            return False
        if field.key in effect:
            raise NoMatch(self.at - 1, messages.TWICE(word=field.word), self.span_from(start))
        if value is None and (lot := verb.lot_of(field.key)) and self.token.kind == "number":
            effect.put(lot.key, self.number(), self.span_from(self.at - 1))
        if value is None:
            value = (
                self._effects_of(field).value if field.node.holds_effects else self._value(field.node, field)
            )
        effect.put(field.key, value, self.span_from(start))
        return True
