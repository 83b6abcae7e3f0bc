"""What lies beside the board: each player's supply, and the end cards with the standings on them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.core.scene import Pane, SeatView, Target
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.scene import terms
from spieltisch.games.havalandi.scene.targets import HavalandiOffer, preview_of, special_id


class SpecialBalloon(NamedTuple):
    id: str
    kind: str
    name: str
    tip: str
    used: bool
    in_hand: bool
    target: Target | None


class PavilionIcon(NamedTuple):
    colour: int
    reached: bool


class PlayerPanel(NamedTuple):
    seat: int
    name: str
    left: int
    is_viewer: bool
    """The viewer's balloons are in the purse, and not in their panel."""
    specials: tuple[SpecialBalloon, ...]
    pavilions: tuple[PavilionIcon, ...]
    reached: int
    unreached: str
    """The preview of the pavilions that would still score."""


class CardStanding(NamedTuple):
    seat: int
    points: int
    tip: str
    preview: str


class CardPanel(NamedTuple):
    kind: str
    name: str
    text: str
    standings: tuple[CardStanding, ...]


@cached
def panes(_: Translator) -> tuple[Pane, ...]:
    icon = Markup('<svg viewBox="{}" aria-hidden="true"><use href="#{}"/></svg>')
    return (
        Pane("board", _("Board"), icon.format("-32 -32 64 64", "hv-meadow")),
        Pane("players", _("Players"), icon.format("-28 -29 56 56", "hv-risen-4")),
        Pane("scoring", _("Scoring"), icon.format("-25 -29 50 50", "hv-house-1")),
    )


def player_panels(
    _: Translator, board: Board, position: dict[str, Any], view: SeatView, offer: HavalandiOffer
) -> list[PlayerPanel]:
    pavilions = sorted((board.colour[each], board.names[each]) for each in board.pavilions)
    found = []
    for seat, reached in enumerate(position["pavilions"]):
        own = offer if seat == view.seat else HavalandiOffer()
        row = [PavilionIcon(colour, name in reached) for colour, name in pavilions]
        found.append(
            PlayerPanel(
                seat=seat,
                name=view.names[seat],
                left=position["left"][seat],
                is_viewer=seat == view.seat,
                specials=tuple(
                    _special(_, kind, kind not in position["specials"][seat], seat, own)
                    for kind in terms.SPECIALS
                ),
                pavilions=tuple(sorted(row, key=lambda pavilion: (pavilion.colour, not pavilion.reached))),
                reached=len(reached),
                unreached=preview_of(name for _colour, name in pavilions if name not in reached),
            )
        )
    return found


def card_panels(_: Translator, position: dict[str, Any], names: Sequence[str]) -> list[CardPanel]:
    found = []
    for kind, standings in position["standings"].items():
        row = []
        for seat, standing in enumerate(standings):
            # Babel would take the call below for one without a plural if it held a bare `_`.
            points = terms.points_text(_, standing["points"])
            tip = _.ngettext(
                "%(name)s: %(points)s, with %(num)d balloon that counts.",
                "%(name)s: %(points)s, with %(num)d balloons that count.",
                len(standing["sites"]),
                name=names[seat],
                points=points,
            )
            row.append(CardStanding(seat, standing["points"], tip, preview_of(standing["sites"])))
        found.append(CardPanel(kind, _(terms.CARDS[kind].name), _(terms.CARDS[kind].text), tuple(row)))
    return found


def _special(_: Translator, kind: str, used: bool, seat: int, offer: HavalandiOffer) -> SpecialBalloon:
    name, text = (_(each) for each in terms.SPECIALS[kind])
    target = offer.targets.get(special_id(kind, seat, "button"))
    element = special_id(kind, seat, "button" if target else "span")
    refusal = _("Already used.") if used else offer.refusals.get(element, "")
    tip = f"{name}. {text} {refusal}".strip()
    return SpecialBalloon(element, kind, name, tip, used, kind == offer.in_hand, target)
