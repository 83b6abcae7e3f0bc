"""The panels around the field: the players' pieces and cards, the row and the hand."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.core.scene import Pane
from spieltisch.games.topoum.game import Topoum
from spieltisch.games.topoum.pack.codes import Do
from spieltisch.games.topoum.pack.schema import CATEGORIES
from spieltisch.games.topoum.rules import scoring
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene.card_offers import hand_keys
from spieltisch.games.topoum.scene.cards import Faces
from spieltisch.games.topoum.scene.ids import card_id
from spieltisch.games.topoum.scene.targets import TargetBuilder, TopoumOffer, TopoumTarget

VISITORS = {"brown": Do.REPORTER, "white": Do.RED_CROSS}


class Pile(NamedTuple):
    """A player's played cards of one category."""

    icon: Markup
    cards: int
    points: int
    tip: str


class PlayerPanel(NamedTuple):
    seat: int
    name: str
    piles: tuple[Pile, ...]
    sets: int
    prisoners: tuple[int, ...]
    """The owner of each mole that this player holds captive."""
    reserve: int
    supply: int
    bases: int
    hand_size: int
    card_points: int


class CardSlot(NamedTuple):
    id: str
    key: str | None
    target: TopoumTarget | None
    tip: str


@cached
def panes(_: Translator) -> tuple[Pane, ...]:
    icon = Markup('<svg viewBox="{}" aria-hidden="true"><use href="#{}"/></svg>')
    return (
        Pane("field", _("Field"), icon.format("-40 -40 80 80", "tp-turf")),
        Pane("players", _("Players"), icon.format("0 0 100 100", "tf-mole-enemy")),
        Pane("reference", _("Overview"), icon.format("0 0 24 24", "tp-two-cards")),
    )


def players(
    _: Translator, faces: Faces, state: TopoumState, view: dict[str, Any], names: tuple[str, ...]
) -> list[PlayerPanel]:
    return [
        PlayerPanel(
            seat=seat,
            name=name,
            piles=_piles(
                _,
                faces,
                tuple(view["played"][seat].items()),
                tuple(view["categories"][seat].values()),
                tuple([scoring.majority_points(state, seat, at) for at in range(len(CATEGORIES))]),
            ),
            sets=scoring.complete_sets(state, seat),
            prisoners=tuple(
                [owner for owner, count in enumerate(view["captives"][seat]) for _ in range(count)]
            ),
            reserve=view["reserve"][seat],
            supply=view["supply"][seat],
            bases=view["bases"][seat],
            hand_size=view["hand_sizes"][seat],
            card_points=view["card_points"][seat],
        )
        for seat, name in enumerate(names)
    ]


@cached
def _piles(
    _: Translator,
    faces: Faces,
    played: tuple[tuple[str, int], ...],
    counts: tuple[int, ...],
    majorities: tuple[int, ...],
) -> tuple[Pile, ...]:
    """`played` counts the cards by type. The last two have each category's cards and points."""
    piles = []
    for category, cards, points in zip(CATEGORIES, counts, majorities, strict=True):
        tip = [f"{faces.category_name(category)}: {cards}"]
        tip += [
            f"{n} \N{MULTIPLICATION SIGN} {faces.name(key)}"
            for key, n in played
            if faces.pack.types[key].category == category
        ]
        if points:
            tip.append(_("Nobody has more: %(points)d points at the end.", points=points))
        piles.append(Pile(faces.category_icon(category), cards, points, "\n".join(tip)))
    return tuple(piles)


@cached
def card_types(faces: Faces, keys: tuple[str, ...]) -> tuple[tuple[str, Markup, str], ...]:
    """The key, the category's icon and the name of each of these types of card."""
    return tuple((key, faces.category_icon(faces.pack.types[key].category), faces.name(key)) for key in keys)


def visitors(
    _: Translator, faces: Faces, state: TopoumState, view: dict[str, Any]
) -> tuple[tuple[str, str], ...]:
    """The brown and the white mole with their tips, while they wait for a card of this deck (T8, T19)."""
    in_deck = _visitors_in_deck(_, faces, cast(Topoum, state.game), tuple(state.types))
    on_field = {held["mole"] for held in view["field"].values()} if in_deck else ()
    return tuple([(mole, tip) for mole, tip in in_deck if mole not in on_field])


@cached
def _visitors_in_deck(
    _: Translator, faces: Faces, game: Topoum, type_numbers: tuple[int, ...]
) -> tuple[tuple[str, str], ...]:
    types, found = [game.content.types[number] for number in type_numbers], []
    for mole, operation in VISITORS.items():
        keys = [each.key for each in types if any(effect.operation == operation for effect in each.effects)]
        if keys:
            who = _("The brown mole.") if mole == "brown" else _("The white mole.")
            cards = _.all_of([faces.name(key) for key in keys])
            found.append((mole, f"{who} " + _("It waits beside the field for %(cards)s.", cards=cards)))
    return tuple(found)


def row(builder: TargetBuilder, view: dict[str, Any], offer: TopoumOffer) -> tuple[CardSlot, ...]:
    return _cards(builder, "row", view["row"], offer)


def hand(builder: TargetBuilder, seat: int | None, offer: TopoumOffer) -> tuple[CardSlot, ...] | None:
    """None if the viewer may see no hand."""
    return None if seat is None else _cards(builder, "hand", hand_keys(builder.root.state, seat), offer)


def _cards(
    builder: TargetBuilder, area: str, keys: Sequence[str | None], offer: TopoumOffer
) -> tuple[CardSlot, ...]:
    cards, refusal = [], _refusal(builder, offer)
    for place, key in enumerate(keys):
        element = card_id(area, keys, place)
        target = offer.targets.get(element)
        tip = target.tip if target else refusal
        cards.append(CardSlot(element, key, target, tip))
    return tuple(cards)


def _refusal(builder: TargetBuilder, offer: TopoumOffer) -> str:
    _, root = builder.translator, builder.root
    if offer.preview is None:
        return ""
    if root.aiming:
        return _("First finish the card that you are playing.")
    if root.moves_with("take") or root.moves_with("play"):
        return _("You have too few points to pay for this card.")
    return _("First move a mole or bring one in. Then play a card with it.")
