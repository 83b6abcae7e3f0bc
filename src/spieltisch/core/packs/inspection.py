"""A game's side of vetting: what it finds wrong with a pack that loads, and what to try it with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from spieltisch.core.errors import ValidationIssue

if TYPE_CHECKING:
    from spieltisch.core.box import Box
    from spieltisch.core.game import Game


class Inspection:
    """Of one pack. This one knows no game, and finds nothing."""

    def __init__(self, box: Box) -> None:
        self.box = box

    def flaws(self) -> Iterator[ValidationIssue]:
        """Why no new table should get the pack. Records that hold it still replay."""
        return iter(())

    def trials(self) -> list[dict[str, Any]]:
        """Sets of options that between them bring every component and player count into play."""
        return self.box.trials()

    def pictures(self, games: Sequence[Game], language: str) -> Iterator[str]:
        """Every component as the table, rules and set-up show it. `games` are the trials that it seats."""
        if scene := self.box.scene():
            for game in games:
                yield scene.art(game, language)
            yield scene.rules_for(games[0], language)
            for setting in scene.settings_for(games[0], language):
                yield from (choice.picture for choice in setting.choices if choice.picture)
