"""Havalandi's `Scene`. It draws the table, and hands the log and the other pages to their modules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from markupsafe import Markup

from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.scene import Cover, Drawing, Scene, SeatView, Setting, joined_stage
from spieltisch.core.state import CHANCE, State
from spieltisch.core.story import Narrator
from spieltisch.games.havalandi import BOX
from spieltisch.games.havalandi.game import Havalandi
from spieltisch.games.havalandi.rules.phases import ROLLING
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import log, pages, panels, pieces, terms
from spieltisch.games.havalandi.scene.airship import airship_moves
from spieltisch.games.havalandi.scene.diagrams import CARD_DIAGRAMS
from spieltisch.games.havalandi.scene.geometry import layout_of
from spieltisch.games.havalandi.scene.narrator import HavalandiNarrator
from spieltisch.games.havalandi.scene.offers import offer_for


class HavalandiScene(Scene):
    package = "spieltisch.games.havalandi.scene"

    def draw(self, glance: SeatView) -> Drawing:
        _, state = self.words(glance.language), cast(HavalandiState, glance.state)
        layout, position = layout_of(state.board), glance.public_part(State.view, None)
        offer = offer_for(_, state, glance)
        balloons = pieces.balloons(layout, position, glance.recent)
        airship_start, moves = airship_moves(layout, glance.recent, state.airship)
        players = panels.player_panels(_, state.board, position, glance, offer)
        purse = Markup() if glance.seat is None else _.render("supply.html", player=players[glance.seat])
        hexes = pieces.hexes(_, layout, position, glance.names, balloons, offer)
        parts = _.render_parts(
            "table.html",
            layout=layout,
            position=position,
            hexes=hexes,
            glowing=[each for each in hexes if each.target or each.in_fleet],
            balloons=balloons,
            markers=pieces.move_markers(layout, glance),
            popups=pieces.points_popups(layout, glance.recent),
            airship_start=airship_start,
            airship_moves=moves,
            players=players,
            cards=panels.card_panels(_, position, glance.names),
        )
        return replace(
            offer.drawing(joined_stage(parts)), panes=panels.panes(_), purse=purse, stage_parts=parts
        )

    def before_final_scoring(self, state: State, move: str) -> State:
        after = cast(HavalandiState, state.clone())
        for event in after.narrate(move):
            if event.final:
                after.points[event.seat] -= event.points
        after.phase, after.actor = ROLLING, CHANCE
        return after

    def art(self, game: Game, language: str) -> Markup:
        layout = layout_of(cast(Havalandi, game).board)
        return self.words(language).render(
            "art.html", layout=layout, diagrams=CARD_DIAGRAMS, cards=terms.CARDS
        )

    def tell(self, game: Game, event: Event, names: Sequence[str], language: str) -> str:
        return log.sentence(self.words(language), event, names)

    def narrator(self, opening: State, names: Sequence[str], language: str) -> Narrator:
        tell = super().narrator(opening, names, language).tell
        return HavalandiNarrator(tell, cast(Havalandi, opening.game).board, names, self.words(language))

    def source_name(self, game: Game, source: str, language: str) -> str:
        return log.source_name(self.words(language), source)

    def cover(self, language: str) -> Cover:
        return pages.cover(self.words(language))

    def settings(self, language: str) -> tuple[Setting, ...]:
        return self.settings_for(BOX.load({}), language)

    def settings_for(self, game: Game, language: str) -> tuple[Setting, ...]:
        return pages.settings(self.words(language), game)

    def rules(self, language: str) -> Markup:
        return self.rules_for(BOX.load({}), language)

    def rules_for(self, game: Game, language: str) -> Markup:
        return pages.rules_page(self.words(language), game)
