"""What the pages around the table show: the cover, the settings of a new game, and the rules."""

import contextlib
from typing import cast

from markupsafe import Markup

from spieltisch.core.errors import BadOption
from spieltisch.core.game import Game
from spieltisch.core.i18n import Translator
from spieltisch.core.scene import Choice, Cover, Setting
from spieltisch.games.havalandi import BOX
from spieltisch.games.havalandi.game import Havalandi
from spieltisch.games.havalandi.rules.end_cards import OPEN_CARDS
from spieltisch.games.havalandi.scene import terms
from spieltisch.games.havalandi.scene.diagrams import CARD_DIAGRAMS, RULE_DIAGRAMS
from spieltisch.games.havalandi.scene.geometry import layout_of


def cover(_: Translator) -> Cover:
    return Cover(
        picture=_.render("cover.svg"),
        blurb=_(
            "Follow the airship, lay out your balloons across meadows and tulip fields, "
            "and send whole fleets into the morning sky."
        ),
        stand_ins=_("The two maps are our own designs, as the published ones were not available to us."),
    )


def settings(_: Translator, game: Game) -> tuple[Setting, ...]:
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


def rules_page(_: Translator, game: Game) -> Markup:
    sides = {side: games[0] for side in "AB" if (games := _games_on(side, game))}
    return _.render(
        "rules.html",
        layouts={side: layout_of(each.board) for side, each in sides.items()},
        own=[side for side, each in sides.items() if not _is_builtin(each)],
        diagrams=RULE_DIAGRAMS,
        card_diagrams=CARD_DIAGRAMS,
        terms=terms,
        rules=cast(Havalandi, game).rules,
    )


def _games_on(side: str, game: Game) -> list[Havalandi]:
    """A game for each number of players that this side of the game's pack can seat."""
    games, pack = [], game.pack
    for players in BOX.players:
        with contextlib.suppress(BadOption):
            games.append(cast(Havalandi, BOX.load({"side": side, "players": players}, pack)))
    return games


def _is_builtin(game: Havalandi) -> bool:
    """Whether the game's board has the built-in map and pavilion bonus of its side."""
    board, usual = game.board, cast(Havalandi, BOX.load({"side": game.side})).board
    same_map = list(board.terrain) == list(usual.terrain) and list(board.colour) == list(usual.colour)
    return same_map and board.pavilion_bonus == usual.pavilion_bonus
