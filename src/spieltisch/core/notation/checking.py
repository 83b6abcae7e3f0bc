"""Judge what has been read: first by the limits of each value, then by the rules of the pack's own models."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from spieltisch.core import messages as pack_messages
from spieltisch.core.errors import KeyPath
from spieltisch.core.i18n import Message, joined
from spieltisch.core.notation import messages
from spieltisch.core.notation.grammar import NAME, Field, Node, Shape
from spieltisch.core.notation.parser import MOST_MISTAKES, Table
from spieltisch.core.notation.scanner import MOST_CHOICES, Mistake, Span
from spieltisch.core.notation.words import Word, WordList
from spieltisch.core.packs.validation import issues_in


def plain(value: Any) -> Any:
    """A copy in plain lists and dicts."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list) else value


def unsaid(field: Field) -> Any:
    """What a required field holds if the text leaves it out, or `None` if that is a mistake."""
    if field.node.kind == "list" and not field.node.low:
        return []
    return False if field.node.kind == "flag" else None


def missing(field: Field) -> Message:
    node = field.node
    if field.key == NAME:
        return messages.MISSING_NAME()
    if node.holds_effects:
        return messages.MISSING_EFFECT()
    text = (messages.MISSING_NUMBER if node.kind == "number" else messages.MISSING)(word=field.word)
    words = list(node.choices.values())
    return joined(
        text, messages.CHOOSE_FROM(words=WordList(words)) if 0 < len(words) <= MOST_CHOICES else None
    )


def check_table(shape: Shape, table: Table, end: int, path: KeyPath = ()) -> Iterator[Mistake]:
    """Check what was read into the table, and fill in what needs no saying. `end` is where its text ends."""
    fields: Mapping[str, Field] = shape.fields
    words = {}
    if shape.verbs:
        verb = shape.verb_of(table)
        fields = {**verb.modifiers, **({verb.name: verb.value} if verb.value else {})}
        words[verb.name] = verb.word
    for key, field in fields.items():
        if key in table.spans:
            word = words.get(key, field.word)
            yield from check_value(field.node, word, table[key], table.spans[key], (*path, key))
        elif field.required and key not in table:
            if unsaid(field) is None:
                yield Mistake(end, end, missing(field), path=(*path, key))
            else:
                table[key] = unsaid(field)


def check_value(node: Node, word: Word, value: Any, span: Span, path: KeyPath = ()) -> Iterator[Mistake]:
    low, high = node.low, node.high
    if node.kind == "shape":
        yield from check_table(node.shape, value, span[1], path)
    elif node.kind == "number" and low is not None and high is not None and not low <= value <= high:
        yield Mistake(*span, messages.OUT_OF_RANGE(word=word, low=low, high=high), path=path)
    elif node.kind == "list":
        if low and len(value) < low:
            yield Mistake(*span, messages.TOO_FEW(word=word, count=low), path=path)
        elif high is not None and len(value) > high:
            yield Mistake(value.spans[high][0], span[1], messages.TOO_MANY(word=word, count=high), path=path)
        for at, item in enumerate(value):
            yield from check_value(node.item, word, item, value.spans[at], (*path, at))


def check_rules(
    model: type[BaseModel], data: Mapping[str, Any], read: Any, span: Span, path: KeyPath = ()
) -> list[Mistake]:
    """The model's own complaints about `data`, each at the place of its value in `read`."""
    try:
        model.model_validate(data)
    except ValidationError as failure:
        issues, _ = issues_in(model, failure, MOST_MISTAKES)
        return [
            Mistake(*_span_at(read, issue.path, span), _as_message(issue.text), path=(*path, *issue.path))
            for issue in issues
        ]
    return []


def _as_message(text: str) -> Message:
    return text if isinstance(text, Message) else pack_messages.BAD_INPUT().with_detail(text)


def _span_at(value: Any, path: KeyPath, span: Span) -> Span:
    for key in path:
        if key not in getattr(value, "spans", ()):
            break
        value, span = value[key], value.spans[key]
    return span
