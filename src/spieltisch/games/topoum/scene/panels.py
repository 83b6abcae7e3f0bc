"""What lies round the field: the players' things, the row and the hand."""

from dataclasses import dataclass
from typing import Any

from spieltisch.games.topoum.pack.codes import Do
from spieltisch.games.topoum.pack.schema import CATEGORIES
from spieltisch.games.topoum.rules import scoring
from spieltisch.games.topoum.rules.cards import card_type
from spieltisch.games.topoum.scene.ids import card_id
from spieltisch.games.topoum.scene.targets import Adviser, TopoumOffer, TopoumTarget

VISITORS = {"brown": Do.REPORTER, "white": Do.RED_CROSS}


@dataclass(frozen=True)
class Pile:
    """A player's played cards of one category."""

    category: str
    cards: int
    points: int
    tip: str


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    piles: list[Pile]
    sets: int
    prisoners: list[int]
    """Their owners."""
    pending: int
    """The sight lines of the turn so far."""


@dataclass(frozen=True)
class Card:
    id: str
    key: str | None
    target: TopoumTarget | None
    tip: str


def players(adviser: Adviser, view: dict[str, Any]) -> list[Player]:
    root = adviser.root
    return [
        Player(
            seat=seat,
            name=name,
            piles=[_pile(adviser, view, seat, at) for at in range(len(CATEGORIES))],
            sets=scoring.complete_sets(root.state, seat),
            prisoners=[owner for owner, count in enumerate(view["captives"][seat]) for _ in range(count)],
            pending=root.line_points if seat == root.seat else 0,
        )
        for seat, name in enumerate(adviser.names)
    ]


def _pile(adviser: Adviser, view: dict[str, Any], seat: int, at: int) -> Pile:
    _, state, category = adviser.words, adviser.root.state, CATEGORIES[at]
    cards, points = view["categories"][seat][category], scoring.majority_points(state, seat, at)
    keys = {kind.key for kind in state.content.types if kind.category == at}
    tip = [f"{adviser.faces.category_name(category)}: {cards}"]
    tip += [
        f"{n} \N{MULTIPLICATION SIGN} {adviser.faces.name(key)}"
        for key, n in view["played"][seat].items()
        if key in keys
    ]
    if points:
        tip.append(_("Nobody has more: %(points)d points at the end.", points=points))
    return Pile(category, cards, points, "\n".join(tip))


def visitors(adviser: Adviser, view: dict[str, Any]) -> dict[str, str]:
    """The brown and the white mole with their tips, while they wait for a card of this deck (T8, T19)."""
    _, state = adviser.words, adviser.root.state
    types = [card_type(state, slot) for slot in range(len(state.types))]
    on_field, waiting = {held["mole"] for held in view["field"].values()}, {}
    for mole, operation in VISITORS.items():
        keys = [each.key for each in types if any(effect.operation == operation for effect in each.effects)]
        if keys and mole not in on_field:
            who = _("The brown mole.") if mole == "brown" else _("The white mole.")
            cards = _.all_of([adviser.faces.name(key) for key in keys])
            waiting[mole] = " ".join([who, _("It waits beside the field for %(cards)s.", cards=cards)])
    return waiting


def row(adviser: Adviser, view: dict[str, Any], offer: TopoumOffer) -> list[Card]:
    return _cards(adviser, "row", view["row"], offer)


def hand(adviser: Adviser, view: dict[str, Any], offer: TopoumOffer) -> list[Card]:
    return _cards(adviser, "hand", view["hand"] or [], offer)


def _cards(adviser: Adviser, area: str, keys: list[str | None], offer: TopoumOffer) -> list[Card]:
    cards = []
    for place, key in enumerate(keys):
        element = card_id(area, keys, place)
        target = offer.targets.get(element)
        tip = target.tip if target else _refusal(adviser, offer)
        cards.append(Card(element, key, target, tip))
    return cards


def _refusal(adviser: Adviser, offer: TopoumOffer) -> str:
    _, root = adviser.words, adviser.root
    if offer.plan is None:
        return ""
    if root.aiming:
        return _("First finish the card that you are playing.")
    if root.options("take") or root.options("play"):
        return _("You have too few points to pay for this card.")
    return _("First move a mole or bring one in. Then play a card with it.")
