"""Pirates of Maracaibo's side of the contract in `core.scene`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from markupsafe import Markup

from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.scene import Cover, Drawing, Scene, SeatView, Setting, moves_json
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.scene import boards, chart, final_scoring, jordan, markets, players, track
from spieltisch.games.pirates.scene.cards import faces_for
from spieltisch.games.pirates.scene.context import viewpoint
from spieltisch.games.pirates.scene.decisions import offer_for
from spieltisch.games.pirates.scene.enlargements import enlargements
from spieltisch.games.pirates.scene.log import Log, source_name
from spieltisch.games.pirates.scene.pages import PACKAGE, cover, rules, rules_for, settings, settings_for
from spieltisch.games.pirates.scene.pieces import Pieces, marks
from spieltisch.games.pirates.scene.targets import Offer


class PiratesScene(Scene):
    package = PACKAGE

    def draw(self, glance: SeatView) -> Drawing:
        at = viewpoint(glance, self.words(glance.language))
        showing = players.showing(at)
        offer = offer_for(at, showing)
        make = Pieces(at, offer, marks(at, showing))
        stage = at.words.render(
            "table.html",
            at=at,
            make=make,
            # A rival's slots and spaces have the same ids as the viewer's, but are never targets.
            make_boards=make if showing == at.me.seat else replace(make, offer=Offer("")),
            tray=offer.tray,
            showing=showing,
            aid=final_scoring,
            boards=boards,
            chart=chart,
            jordan=jordan,
            markets=markets,
            players=players,
            track=track,
            moves_json=moves_json,
        )
        return Drawing(stage, offer.prompt, tuple(offer.buttons))

    def art(self, game: Game, language: str) -> Markup:
        printed = faces_for(game, language)
        return self.words(language).render(
            "art.html", defs=printed.defs(), enlargements=enlargements(cast(Pirates, game), printed)
        )

    def tell(self, game: Game, event: Event, names: Sequence[str], language: str) -> str:
        return Log(faces_for(game, language)).tell(event, names)

    def source_name(self, game: Game, source: str, language: str) -> str:
        return source_name(self.words(language), source)

    def cover(self, language: str) -> Cover:
        return cover(language)

    def settings(self, language: str) -> tuple[Setting, ...]:
        return settings(language)

    def settings_for(self, game: Game, language: str) -> tuple[Setting, ...]:
        return settings_for(game, language)

    def rules_for(self, game: Game, language: str) -> Markup:
        return rules_for(game, language)

    def rules(self, language: str) -> Markup:
        return rules(language)

    def opponents(self, game: Game) -> tuple[str, ...]:
        return (jordan.NAME,) if game.players == 1 else ()
