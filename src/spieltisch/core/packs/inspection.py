"""The base class of a game's own checks for a pack that has passed its schema."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from spieltisch.core.errors import ValidationIssue

if TYPE_CHECKING:
    from spieltisch.core.box import Box
    from spieltisch.core.game import Game


class Inspection:
    """The checks of one pack. This default finds nothing, and a game subclasses it."""

    def __init__(self, box: Box) -> None:
        self.box = box

    def flaws(self) -> Iterator[ValidationIssue]:
        """Yield the issues that bar the pack from new tables. Records that hold the pack still replay."""
        return iter(())

    def trials(self) -> list[dict[str, Any]]:
        """Sets of options that between them bring every component and player count into play."""
        return self.box.trials()

    def pictures(self, games: Sequence[Game], language: str) -> Iterator[str]:
        """Draw every component as the table, the rules page and the set-up page show it.

        `games` are the trials that can be played with the pack.
        """
        if scene := self.box.scene():
            for game in games:
                yield scene.art(game, language)
            yield scene.rules_for(games[0], language)
            for setting in scene.settings_for(games[0], language):
                yield from (choice.picture for choice in setting.choices if choice.picture)
