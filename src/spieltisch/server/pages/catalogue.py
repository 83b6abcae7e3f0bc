"""The games that can be played in the browser."""

import functools
from dataclasses import dataclass
from typing import Any

from spieltisch.core.box import Box
from spieltisch.core.handicap.option import offers_handicap
from spieltisch.core.lessons import Lesson
from spieltisch.core.registry import box_named, game_names
from spieltisch.core.scene import Cover, Scene

FIRST_OPPONENT = "easy"


@functools.cache
def scene_of(box: Box) -> Scene | None:
    return box.scene()


@dataclass(frozen=True)
class CatalogueEntry:
    """A game that has a scene, with what the pages say about it in one language."""

    box: Box
    scene: Scene
    language: str

    @functools.cached_property
    def cover(self) -> Cover:
        return self.scene.cover(self.language)

    @property
    def lessons(self) -> dict[str, Lesson]:
        return self.box.coach().lessons

    @property
    def defaults(self) -> dict[str, Any]:
        return self.box.options_schema()().model_dump(mode="json")

    @property
    def offers_handicap(self) -> bool:
        return offers_handicap(self.box)

    @property
    def usual_players(self) -> int:
        """The number of players to suggest: the smallest that the game allows, but two if possible."""
        return min(max(2, self.box.players[0]), self.box.players[-1])

    @property
    def first_game(self) -> dict[str, Any]:
        """The request for a table with one person and bots."""
        bots = [{"bot": FIRST_OPPONENT}] * (self.usual_players - 1)
        return {"game": self.box.name, "options": {}, "seats": [{"name": ""}, *bots]}


def catalogue_entry(name: str, language: str) -> CatalogueEntry | None:
    """The entry for a game's name, or None if there is no such game or it has no scene."""
    if name not in game_names():
        return None
    box = box_named(name)
    scene = scene_of(box)
    return None if scene is None else CatalogueEntry(box, scene, language)


def catalogue(language: str) -> list[CatalogueEntry]:
    return [found for name in game_names() if (found := catalogue_entry(name, language))]
