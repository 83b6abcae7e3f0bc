"""What a player can look up at the real table: an index to the entries of a game's rules page."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markupsafe import Markup

    from spieltisch.core.game import Game
    from spieltisch.core.packs.model import Source


@dataclass(frozen=True)
class Entry:
    """A component or an icon. It has no text of its own: the rules say what it does."""

    key: str
    """Unique in its game, and the same in each language. A link names the entry by it."""
    name: str
    picture: Markup
    """It fills a small box, and may use the SVG definitions of the rules page."""
    origin: Source
    passages: tuple[str, ...]
    """The ids of the elements of `Scene.rules_for` that explain it. A heading stands for its section."""


@dataclass(frozen=True)
class Group:
    heading: str
    entries: Sequence[Entry]
    note: str = ""
    """What is ours about these entries, where their origin does not say it."""
    icons: bool = False
    """Whether its entries are known by their look. They are shown without their names, many in a row."""


class Lookup(ABC):
    @abstractmethod
    def groups(self, game: Game, language: str) -> Sequence[Group]:
        """All entries of the game's pack, whatever its options. Those most often needed come first."""
