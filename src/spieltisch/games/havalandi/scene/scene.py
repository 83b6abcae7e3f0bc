"""Havalandi's side of the contract in `core.scene`."""

import contextlib
from collections.abc import Sequence
from typing import cast

from markupsafe import Markup

from spieltisch.core.errors import BadOption
from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.scene import Choice, Cover, Drawing, Scene, SeatView, Setting
from spieltisch.games.havalandi import BOX
from spieltisch.games.havalandi.game import Havalandi
from spieltisch.games.havalandi.rules.end_cards import OPEN_CARDS
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import log, panels, pieces, terms
from spieltisch.games.havalandi.scene.airship import journeys
from spieltisch.games.havalandi.scene.diagrams import CARD_DIAGRAMS, RULE_DIAGRAMS
from spieltisch.games.havalandi.scene.geometry import layout_of
from spieltisch.games.havalandi.scene.offers import offer_for


class HavalandiScene(Scene):
    package = "spieltisch.games.havalandi.scene"

    def draw(self, glance: SeatView) -> Drawing:
        _, state = self.words(glance.language), cast(HavalandiState, glance.state)
        layout, view = layout_of(state.board), state.view(glance.seat)
        offer = offer_for(_, state, glance)
        balloons = pieces.balloons(layout, view, glance.recent)
        harbour, voyage = journeys(layout, glance.recent, state.airship)
        stage = _.render(
            "table.html",
            layout=layout,
            view=view,
            hexes=pieces.hexes(_, layout, view, glance.names, balloons, offer),
            balloons=balloons,
            marks=pieces.marks(layout, glance),
            gains=pieces.gains(layout, glance.recent),
            harbour=harbour,
            journeys=voyage,
            players=panels.players(_, state.board, view, glance, offer),
            cards=panels.cards(_, view, glance.names),
        )
        return offer.drawing(stage)

    def art(self, game: Game, language: str) -> Markup:
        layout = layout_of(cast(Havalandi, game).board)
        return self.words(language).render("art.svg", layout=layout, diagrams=CARD_DIAGRAMS)

    def tell(self, game: Game, event: Event, names: Sequence[str], language: str) -> str:
        return log.sentence(self.words(language), event, names)

    def source_name(self, game: Game, source: str, language: str) -> str:
        return log.source_name(self.words(language), source)

    def cover(self, language: str) -> Cover:
        _ = self.words(language)
        return Cover(
            picture=_.render("cover.svg"),
            blurb=_(
                "Follow the airship, lay out your balloons across meadows and tulip fields, "
                "and send whole fleets into the morning sky."
            ),
            stand_ins=_("The two maps are our own designs, as the published ones were not available to us."),
        )

    def settings(self, language: str) -> tuple[Setting, ...]:
        return self.settings_for(BOX.load({}), language)

    def settings_for(self, game: Game, language: str) -> tuple[Setting, ...]:
        _ = self.words(language)
        about = {
            "A": _("One path with two sides, and seven pavilions. Best for a first game."),
            "B": _("A forked path with three sides, and pavilions in three colours."),
        }
        sides = tuple(
            Choice(
                side,
                _("Side %(side)s", side=side),
                text if _is_builtin(games[0]) else "",
                _.render("map.svg", p=f"hv-side-{side}", layout=layout_of(games[0].board)),
                tuple(each.players for each in games),
            )
            for side, text in about.items()
            if (games := _games_on(side, game))
        )
        cards = tuple(
            Choice(
                kind,
                _(card.name),
                _(card.text),
                _.render("card.svg", p=f"hv-choice-{kind}", diagram=CARD_DIAGRAMS[kind]),
            )
            for kind, card in terms.CARDS.items()
        )
        advice = _("Choose two, or none to have them drawn.")
        return (
            Setting("side", _("Board"), "one", sides),
            Setting("cards", _("End cards"), "some", cards, OPEN_CARDS, advice),
        )

    def rules(self, language: str) -> Markup:
        return self.rules_for(BOX.load({}), language)

    def rules_for(self, game: Game, language: str) -> Markup:
        sides = {side: games[0] for side in "AB" if (games := _games_on(side, game))}
        return self.words(language).render(
            "rules.html",
            layouts={side: layout_of(each.board) for side, each in sides.items()},
            own=[side for side, each in sides.items() if not _is_builtin(each)],
            diagrams=RULE_DIAGRAMS,
            card_diagrams=CARD_DIAGRAMS,
            terms=terms,
        )


def _games_on(side: str, game: Game) -> list[Havalandi]:
    """One for each number of players that this side of the game's pack can seat."""
    games, pack = [], game.pack
    for players in BOX.players:
        with contextlib.suppress(BadOption):
            games.append(cast(Havalandi, BOX.load({"side": side, "players": players}, pack)))
    return games


def _is_builtin(game: Havalandi) -> bool:
    """Whether it is played on the built-in map of its side, with its bonus."""
    board, usual = game.board, cast(Havalandi, BOX.load({"side": game.side})).board
    same_map = list(board.terrain) == list(usual.terrain) and list(board.colour) == list(usual.colour)
    return same_map and board.pavilion_bonus == usual.pavilion_bonus
