"""Implements `core.scene.Scene` for Pirates of Maracaibo."""

from collections.abc import Sequence
from typing import cast

from markupsafe import Markup

from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.scene import Cover, Drawing, Scene, SeatView, Setting, joined_stage
from spieltisch.core.state import State
from spieltisch.core.story import Narrator
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene import (
    boards,
    chart,
    final_scoring,
    jordan,
    jordan_turn,
    markets,
    panes,
    players,
    track,
    tray,
)
from spieltisch.games.pirates.scene.cards import faces_for
from spieltisch.games.pirates.scene.context import draw_context
from spieltisch.games.pirates.scene.decisions import offer_for
from spieltisch.games.pirates.scene.enlargements import enlargements
from spieltisch.games.pirates.scene.log import Log, source_name
from spieltisch.games.pirates.scene.narrator import PiratesNarrator
from spieltisch.games.pirates.scene.pages import PACKAGE, cover, rules, rules_for, settings, settings_for
from spieltisch.games.pirates.scene.pieces import PieceRenderer, last_turn_marks
from spieltisch.games.pirates.scene.purse import purse
from spieltisch.games.pirates.scene.targets import PiratesOffer
from spieltisch.games.pirates.scene.turn_steps import turn_steps


class PiratesScene(Scene):
    package = PACKAGE
    starts_covered = True

    def draw(self, glance: SeatView) -> Drawing:
        context = draw_context(glance, self.words(glance.language))
        shown_seat = players.shown_seat(context)
        offer = offer_for(context, shown_seat)
        marks = last_turn_marks(context, shown_seat)
        renderer = PieceRenderer(context, offer, marks)
        parts = context.translator.render_parts(
            "table.html",
            context=context,
            renderer=renderer,
            # A rival's slots and spaces have the same ids as the viewer's, but are never targets.
            boards_renderer=renderer
            if shown_seat == context.me.seat
            else PieceRenderer(context, PiratesOffer(), marks),
            offer=offer,
            decision_pane=panes.decision_pane(offer),
            shown_seat=shown_seat,
            final_scoring=final_scoring,
            boards=boards,
            chart=chart,
            jordan=jordan,
            jordan_turn=jordan_turn,
            markets=markets,
            players=players,
            track=track,
            tray=tray,
        )
        return Drawing(
            joined_stage(parts),
            offer.prompt,
            tuple(offer.buttons),
            renderer.drawn_targets,
            panes=panes.tabs(context, offer, shown_seat),
            front=panes.front_pane(context, offer, shown_seat),
            purse=purse(context),
            steps=turn_steps(context),
            stage_parts=parts,
        )

    def art(self, game: Game, language: str) -> Markup:
        faces = faces_for(game, language)
        return self.words(language).render(
            "art.html", defs=faces.defs(), enlargements=enlargements(cast(Pirates, game), faces)
        )

    def tell(self, game: Game, event: Event, names: Sequence[str], language: str) -> str:
        return Log(faces_for(game, language), cast(Pirates, game).content).sentence(event, names)

    def narrator(self, opening: State, names: Sequence[str], language: str) -> Narrator:
        tell = super().narrator(opening, names, language).tell
        return PiratesNarrator(tell, cast(PiratesState, opening), names, faces_for(opening.game, language))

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

    def needs_secrets(self, state: State) -> bool:
        return state.view(None)["pending"][0]["step"] in ("keep-quest", "command", "auction", "play-quest")

    def opponents(self, game: Game) -> tuple[str, ...]:
        return (jordan.NAME,) if game.players == 1 else ()
