"""What a game supplies so that its packs can be edited in the browser.

Either it has an `OwnEditor`, or it describes its components to the editor that knows no game.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from markupsafe import Markup

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a part of a pack."""


class Editor:
    """The base class of both kinds of pack editor."""

    def findings(self, data: Mapping[str, Any], language: str) -> Any:
        """Extra JSON for the editor's script, sent with each check of a draft as `draft.findings`.

        `data` is the unchecked pack. This runs in a worker process.
        """
        return None


class OwnEditor(Editor, ABC):
    """An editor for which the game supplies its own markup, script and styles.

    The page loads `editor.js` and `editor.css` from `/workshop/GAME/static/`. The script edits the pack
    through `/editors/static/draft.js`.
    """

    package: str
    """The package whose folder `static` holds `editor.js` and `editor.css`."""

    @abstractmethod
    def markup(self, language: str) -> Markup:
        """The HTML below the page's toolbar."""


EACH = "*"
"""In a section's place, any key or index."""


@dataclass(frozen=True)
class Section:
    """One kind of thing in the gallery. It may lie within another, as a scroll does within its board."""

    name: str
    title: str
    one: str
    """What a single one is called."""
    places: tuple[Place, ...]
    option: str | None = None
    """The game's option that "Save and play" sets to the components that the owner's one of these lists."""

    def places_in(self, data: object) -> Iterator[Place]:
        """The place of each of its things in a pack's data."""
        return (place for pattern in self.places for place in _matching(data, pattern))


def _matching(value: object, pattern: Place) -> Iterator[Place]:
    if not pattern:
        yield ()
    elif isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if pattern[0] in (EACH, key):
                yield from ((key, *rest) for rest in _matching(inner, pattern[1:]))


@dataclass(frozen=True)
class Pile:
    """Components that an owner enters in one go. The built-in pack says how many to expect."""

    name: str
    title: str
    section: str
    values: Mapping[str, Any] = field(default_factory=dict)
    """What all of its components have in common, and nobody needs to type. `None` means the key is absent."""
    alike: Sequence[str] = ()
    """The keys in which a component must equal the stand-in that it replaces, to keep the pack playable."""
    in_order: bool = False
    """Whether each has a place of its own on a board, so that the owner is told which comes next."""


@dataclass(frozen=True)
class Face:
    """How a component looks in the editor. Without `small` and `large` pictures, its values are listed."""

    name: str = ""
    text: str = ""
    small: Markup = field(default_factory=Markup)
    large: Markup = field(default_factory=Markup)


Takes = Mapping[str, Sequence[str] | None]
"""The keys that an effect takes, each with the keywords that it allows there, or `None` for all."""


@dataclass(frozen=True)
class Vocabulary:
    """The effects that a list of effects may hold, and the keys of each."""

    effects: Mapping[str, Takes]
    key: str | None = None
    """The key whose value names the effect. Without one, an effect's name is its first key."""
    required: Sequence[str] = ()
    """The lists that may not be empty in an effect that takes them."""
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The effects under each heading of the form's menu. The others follow without a heading."""
    shorthands: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By key, the keywords that the notation lets stand for their effect, as "2 gold" does for treasure."""


class ComponentEditor(Editor, ABC):
    """A game's description of its components, from which the generic editor builds its forms.

    The forms come from the pack's JSON Schema, in which a *shape* is a model's name. The tables here are
    looked up by `Shape.key`, and then by `key` alone. What they lack is taken from the schema, so a new key
    or effect can be edited before it has a label.
    """

    package: str
    """The package whose catalogue translates the sections, labels and hints."""
    sections: Sequence[Section]
    labels: Mapping[str, str]
    """`key[]` labels the items of a list, `key=word` or `=word` a keyword, and `Shape!key` an effect."""
    hints: Mapping[str, str] = MappingProxyType({})
    references: Mapping[str, Sequence[str]] = MappingProxyType({})
    """For a key that refers to other components, the sections to choose them from."""
    only: Mapping[str, Sequence[str]] = MappingProxyType({})
    """The effects to offer in a list that does not take them all."""
    needs: Mapping[str, str] = MappingProxyType({})
    """For a key that makes sense only beside another, that other key."""
    words: Mapping[str, tuple[str, str]] = MappingProxyType({})
    """The notation's English and German for a key, keyword or effect, looked up like `labels`.

    Each is a list of spellings with commas between, of which the first is written. `one/many` gives a plural,
    a leading `#` puts the number first, and a trailing `…` puts a flag before its effect. Without an entry,
    English writes the key and German the label. Both of those are always read.
    """
    bare: Sequence[str] = ()
    """The keys whose keywords the notation writes alone, as "crew" for "kind crew"."""
    piles: Sequence[Pile] = ()

    @abstractmethod
    def vocabularies(self) -> Mapping[str, Vocabulary]:
        """The vocabulary of each shape that is an effect."""

    @abstractmethod
    def pictures(self) -> Mapping[str, Mapping[str, Markup]]:
        """By shape, a thumbnail for each value of `picture`. The other shapes show no picture."""

    def effect_pictures(self, pack: Any) -> Mapping[str, Mapping[str, Markup]]:
        """By shape, a small picture of each effect that has one. `pack` is the built-in one."""
        return {}

    @abstractmethod
    def art(self) -> Markup:
        """The hidden symbols to which faces and thumbnails refer."""

    @abstractmethod
    def faces(self, pack: Any, language: str) -> Callable[[str, Place], Face]:
        """A function that draws a component, given its section's name and its place in the pack.

        Each part of the pack is valid, but the parts need not fit together. The function may raise
        `LookupError`, and the component then has no face.
        """
