"""Pirates of Maracaibo's side of the contract in `core.scene`."""

from collections.abc import Sequence

from markupsafe import Markup

from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.scene import Cover, Drawing, Glance, Scene, Setting


class PiratesScene(Scene):
    package = "spieltisch.games.pirates.scene"

    def draw(self, glance: Glance) -> Drawing:
        return Drawing(Markup(), "")

    def art(self, game: Game, language: str) -> Markup:
        return Markup()

    def tell(self, game: Game, event: Event, names: Sequence[str], language: str) -> str:
        return ""

    def source_name(self, game: Game, source: str, language: str) -> str:
        return source

    def cover(self, language: str) -> Cover:
        return Cover(Markup(), "", "")

    def settings(self, language: str) -> tuple[Setting, ...]:
        return ()

    def rules(self, language: str) -> Markup:
        return Markup()
