"""What lies beside the board: each player's supply, and the end cards with the standings on them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spieltisch.core.i18n import Translator
from spieltisch.core.scene import SeatView, Target
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.scene import terms
from spieltisch.games.havalandi.scene.targets import HavalandiOffer, preview_of, special_id


class Special(NamedTuple):
    id: str
    kind: str
    name: str
    tip: str
    used: bool
    in_hand: bool
    target: Target | None


class Pavilion(NamedTuple):
    colour: int
    reached: bool


class Player(NamedTuple):
    seat: int
    name: str
    score: int
    left: int
    on_turn: bool
    specials: list[Special]
    pavilions: list[Pavilion]
    reached: int
    unreached: str
    """The preview of the pavilions that would still score."""


class Standing(NamedTuple):
    seat: int
    points: int
    tip: str
    preview: str


class Card(NamedTuple):
    kind: str
    name: str
    text: str
    standings: list[Standing]


def players(
    _: Translator, board: Board, view: dict[str, Any], glance: SeatView, offer: HavalandiOffer
) -> list[Player]:
    pavilions = sorted((board.colour[each], board.names[each]) for each in board.pavilions)
    found = []
    for seat, reached in enumerate(view["pavilions"]):
        own = offer if seat == glance.seat else HavalandiOffer()
        row = [Pavilion(colour, name in reached) for colour, name in pavilions]
        found.append(
            Player(
                seat=seat,
                name=glance.names[seat],
                score=view["scores"][seat],
                left=view["left"][seat],
                on_turn=seat == view["turn"] and view["phase"] != "over",
                specials=[
                    _special(_, kind, kind not in view["specials"][seat], seat, own)
                    for kind in terms.SPECIALS
                ],
                pavilions=sorted(row, key=lambda pavilion: (pavilion.colour, not pavilion.reached)),
                reached=len(reached),
                unreached=preview_of(name for _colour, name in pavilions if name not in reached),
            )
        )
    return found


def cards(_: Translator, view: dict[str, Any], names: Sequence[str]) -> list[Card]:
    found = []
    for kind, standings in view["standings"].items():
        row = []
        for seat, standing in enumerate(standings):
            # Babel would take the call below for one without a plural if it held a bare `_`.
            points = terms.points(_, standing["points"])
            tip = _.ngettext(
                "%(name)s: %(points)s, with %(num)d balloon that counts.",
                "%(name)s: %(points)s, with %(num)d balloons that count.",
                len(standing["sites"]),
                name=names[seat],
                points=points,
            )
            row.append(Standing(seat, standing["points"], tip, preview_of(standing["sites"])))
        found.append(Card(kind, _(terms.CARDS[kind].name), _(terms.CARDS[kind].text), row))
    return found


def _special(_: Translator, kind: str, used: bool, seat: int, offer: HavalandiOffer) -> Special:
    name, text = (_(each) for each in terms.SPECIALS[kind])
    target = offer.targets.get(special_id(kind, seat, "button"))
    element = special_id(kind, seat, "button" if target else "span")
    refusal = _("Already used.") if used else offer.refusals.get(element, "")
    tip = f"{name}. {text} {refusal}".strip()
    return Special(element, kind, name, tip, used, kind == offer.in_hand, target)
