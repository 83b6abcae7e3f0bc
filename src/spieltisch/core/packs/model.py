"""The models and field types that the packs of all games share."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from spieltisch.core import messages
from spieltisch.core.errors import BadPack, KeyPath, NewerPack, ValidationIssue, quoted, strip_controls
from spieltisch.core.packs.validation import MultipleIssues
from spieltisch.core.schema import Schema, checked
from spieltisch.core.util.files import MEGABYTE

FORMAT = 1
LARGEST_PACK = MEGABYTE
LONGEST_KEY = 40
LONGEST_LABEL = 80
KEY_PATTERN = "^[a-z0-9]+(-[a-z0-9]+)*$"
MOST_REMOVALS = 5000
MOST_LISTED = 500

Source = Literal["printed", "reported", "house", "owner"]


def _clean_label(text: str) -> str:
    return strip_controls(text).strip() or strip_controls(text)


def _check_key(word: str) -> str:
    key = word.strip().lower()
    if len(key) > LONGEST_KEY or not re.fullmatch(KEY_PATTERN, key):
        raise ValueError(messages.BAD_KEY(longest=LONGEST_KEY, key=quoted(word)))
    return key


Label = Annotated[str, Field(min_length=1, max_length=LONGEST_LABEL), AfterValidator(_clean_label)]
Word = Annotated[str, AfterValidator(lambda word: strip_controls(word).strip().lower())]
HexName = Annotated[str, AfterValidator(lambda name: name.strip().upper())]
Key = Annotated[
    str,
    AfterValidator(_check_key),
    Field(json_schema_extra={"pattern": KEY_PATTERN, "maxLength": LONGEST_KEY}),
]
"""A component's name in moves and in the pack."""

Check = Callable[[Any], Iterable[ValidationIssue]]


def issue_at(text: str, *path: str | int) -> ValidationIssue:
    """A validation issue with this text, at a path below the part that is being checked."""
    return ValidationIssue(path, text)


def enum_descriptions(keywords: Any, texts: Mapping[Any, str]) -> dict[str, Any]:
    """What each word of a `Literal` means, as editors expect it in a JSON Schema."""
    return {"enumDescriptions": [texts[word] for word in get_args(keywords)]}


class Part(Schema):
    """A table of a pack. Each method named `check_…` yields what is wrong between its values."""

    @classmethod
    def checks(cls) -> tuple[Check, ...]:
        return _check_methods(cls)

    @model_validator(mode="after")
    def _checked(self) -> Self:
        issues = (issue for check in self.checks() for issue in check(self))
        if found := list(itertools.islice(issues, MOST_LISTED)):
            raise MultipleIssues(found)
        return self

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # Pydantic's own runs a failed property again, which doubles the time at each level of nesting.
            raise AttributeError(f"{type(self).__name__} has no {name!r}")


@functools.cache
def _check_methods(model: type) -> tuple[Check, ...]:
    names = (name for base in reversed(model.__mro__) for name in vars(base) if name.startswith("check_"))
    return tuple(getattr(model, name) for name in dict.fromkeys(names))


class Component(Part):
    source: Source = Field(
        description="Where its values come from: a rulebook, players' reports, our own design, or your box."
    )


class Name(Part):
    en: Label = Field(description="In English.")
    de: Label | None = Field(None, description="In German. Without it, the English name is shown.")

    @model_validator(mode="before")
    @classmethod
    def _not_bare(cls, data: Any) -> Any:
        if isinstance(data, str):
            raise ValueError(messages.BARE_NAME(value=quoted(data)))
        return data

    def said_in(self, language: str) -> str:
        """The name in this language, or in English if the pack gives none."""
        return vars(self).get(language) or self.en


class Named(Component):
    name: Name = Field(description="What players see.")
    picture: Annotated[Word, Field(max_length=40)] = Field(
        "", description="One of the table's motifs. Any other word gets a fitting one; it is never a file."
    )


class Pack(Part):
    game: Word = Field(description="The game that the pack is for.")
    format: Annotated[int, Field(ge=1, le=FORMAT)] = Field(description="The version of the pack format.")
    name: Label = Field(description="What the pack is called.")
    extends: Literal["builtin"] | None = Field(
        None, description="The pack holds only what differs from the built-in one."
    )
    remove: Annotated[tuple[str, ...], Field(max_length=MOST_REMOVALS)] = Field(
        (), description="With `extends`: the built-in components or keys to leave out, as dotted paths."
    )

    def in_play(self, options: Mapping[str, Any], path: KeyPath) -> bool:
        """Whether a game with these options can use the component at `path`."""
        return True


def top_level_value(data: Mapping[str, Any], key: str) -> Any:
    """A value at the top of unchecked data, whatever the letter case of its key."""
    return next((value for each, value in data.items() if str(each).strip().lower() == key), None)


def check_game_and_format(game: str, data: object, what: str) -> None:
    """Refuse a pack for another game or a later release early, since it would fail on every key."""
    if not isinstance(data, Mapping):
        raise BadPack(messages.NO_PACK(what=what, value=quoted(data)))
    named, version = top_level_value(data, "game"), top_level_value(data, "format")
    if isinstance(named, str) and named.strip().lower() != game:
        raise BadPack(messages.OTHER_GAME(what=what, named=quoted(named), game=game))
    if isinstance(version, int) and version > FORMAT:
        raise NewerPack(messages.LATER_FORMAT(what=what, format=quoted(version), latest=FORMAT))


def checked_pack(game: str, schema: type[Pack], data: Mapping[str, Any], what: str) -> Pack:
    """Validate a whole pack into its model. For one that extends another, use `Box.whole_pack`."""
    check_game_and_format(game, data, what)
    return checked(schema, data, BadPack, what)


def parts(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Schema]]:
    """Every table in a checked pack or in a part of one, with its path."""
    if isinstance(value, Schema):
        yield path, value
        value = vars(value)
    if isinstance(value, (dict, tuple)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if item:
                yield from parts(item, (*path, key))
