"""The games that can be played in the browser."""

import functools
from dataclasses import dataclass
from typing import Any

from spieltisch.core.box import Box
from spieltisch.core.lessons import Lesson
from spieltisch.core.registry import box_named, game_names
from spieltisch.core.scene import Cover, Scene

FIRST_OPPONENT = "easy"


@functools.cache
def scene_of(box: Box) -> Scene | None:
    return box.scene()


@dataclass(frozen=True)
class Offer:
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
    def usual_players(self) -> int:
        """The smallest table at which there is someone to play against."""
        return min(max(2, self.box.players[0]), self.box.players[-1])

    @property
    def first_game(self) -> dict[str, Any]:
        """The request for a table with one person and bots."""
        bots = [{"bot": FIRST_OPPONENT}] * (self.usual_players - 1)
        return {"game": self.box.name, "options": {}, "seats": [{"name": ""}, *bots]}


def offer(name: str, language: str) -> Offer | None:
    if name not in game_names():
        return None
    box = box_named(name)
    scene = scene_of(box)
    return None if scene is None else Offer(box, scene, language)


def offers(language: str) -> list[Offer]:
    return [found for name in game_names() if (found := offer(name, language))]
