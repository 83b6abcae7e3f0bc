"""The board's hexes and what is drawn on them: balloons, markers of recent moves, and points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spieltisch.core.events import Event
from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.core.scene import SeatView
from spieltisch.games.havalandi.pack.codes import NEUTRAL
from spieltisch.games.havalandi.scene import terms
from spieltisch.games.havalandi.scene.geometry import Layout, Point, Tile
from spieltisch.games.havalandi.scene.targets import HavalandiOffer, HexTarget, hex_id


class Balloon(NamedTuple):
    site: str
    at: Point
    seat: int
    kind: str = "ordinary"
    launched: bool = False
    shared: bool = False
    fresh: bool = False
    """Whether it was placed or launched in the latest turn. Only those balloons are animated."""


@dataclass(frozen=True, eq=False, slots=True)
class Hex:
    """Equal hexes are mostly one cached object, so identity serves as a quick key."""

    name: str
    at: Point
    label: str
    tip: str
    target: HexTarget | None
    in_fleet: bool
    visitors: tuple[int, ...]
    """The seats that have reached a pavilion."""
    rule: str
    """The entry in the rules for a pavilion or a special balloon on it."""


class MoveMarker(NamedTuple):
    id: str
    at: Point
    seat: int
    launch: bool


class PointsPopup(NamedTuple):
    id: str
    at: Point
    seat: int
    points: int


def balloons(layout: Layout, position: dict[str, Any], recent: Sequence[Event]) -> list[Balloon]:
    """All balloons from the top row down, so that a launched one is drawn in front of the row behind it."""
    fresh = {(event.seat, site) for event in _last_turn(recent) for site in _moved_sites(event)}
    shared = {each["site"] for each in position["balloons"] if each["kind"] == "share"}
    found = [
        Balloon(site, layout.by_name[site], NEUTRAL, shared=site in shared) for site in position["neutral"]
    ]
    for each in position["balloons"]:
        site = each["site"]
        found.append(
            Balloon(
                at=layout.by_name[site], shared=site in shared, fresh=(each["seat"], site) in fresh, **each
            )
        )
    return sorted(found, key=lambda balloon: (balloon.at.y, balloon.at.x, balloon.kind == "share"))


def hexes(
    _: Translator,
    layout: Layout,
    position: dict[str, Any],
    names: Sequence[str],
    on_board: Sequence[Balloon],
    offer: HavalandiOffer,
) -> tuple[Hex, ...]:
    board, found = layout.board, []
    held: dict[str, tuple[str, ...]] = {}
    for balloon in on_board:
        held[balloon.site] = (*held.get(balloon.site, ()), _describe_balloon(_, balloon, names))
    specials = {each.site: f"special-{each.kind}" for each in on_board if each.kind in terms.SPECIALS}
    visitors: dict[str, tuple[tuple[int, str], ...]] = {}
    for seat, reached in enumerate(position["pavilions"]):
        for name in reached:
            visitors[name] = (*visitors.get(name, ()), (seat, names[seat]))
    for index, (name, tile, axial) in enumerate(zip(board.names, layout.tiles, board.axial, strict=True)):
        found.append(
            _hex(
                _,
                name,
                tile,
                axial,
                board.pavilion_bonus,
                held.get(name, ()),
                specials.get(name, ""),
                visitors.get(name, ()),
                offer.hex_target(name) if offer.targets else None,
                offer.refusals.get(hex_id(name), "") if offer.refusals else "",
                index in offer.fleet,
            )
        )
    return tuple(found)


@cached
def _hex(
    _: Translator,
    name: str,
    tile: Tile,
    axial: tuple[int, int],
    pavilion_bonus: int,
    held: tuple[str, ...],
    special_rule: str,
    visitors: tuple[tuple[int, str], ...],
    target: HexTarget | None,
    refusal: str,
    in_fleet: bool,
) -> Hex:
    """`held` describes the balloons on it, and `visitors` has the seat and name of each."""
    sentences, (q, r) = [_(terms.TERRAINS[tile.terrain]) + ".", *held], axial
    label = " ".join([_("Row %(row)d, place %(place)d.", row=r + 1, place=q + r + 1), *sentences])
    if tile.terrain == "pavilion":
        sentences.append(_("No balloon goes on it. Your first one beside it scores 3 points."))
        if pavilion_bonus:
            colour = _(terms.PAVILIONS_OF_COLOUR[tile.colour])
            bonus = terms.points_text(_, pavilion_bonus)
            sentences.append(_("Reaching all %(colour)s adds %(bonus)s.", colour=colour, bonus=bonus))
    if visitors:
        sentences.append(_("Reached by %(names)s.", names=_.all_of([player for _seat, player in visitors])))
    if target:
        tip = target.tip
        label = " ".join([f"{target.label}.", label, tip.removeprefix(f"{target.label}. ")])
    else:
        tip = " ".join([*sentences, refusal])
    rule = "pavilions" if tile.terrain == "pavilion" else special_rule
    seats = tuple(seat for seat, _player in visitors)
    return Hex(name, tile.at, label.strip(), tip.strip(), target, in_fleet, seats, rule)


def move_markers(layout: Layout, view: SeatView) -> list[MoveMarker]:
    """Markers on the sites of each other player's latest turn."""
    latest: dict[int, list[Event]] = {}
    for turn in _turns(view.recent):
        latest[turn[0].seat] = turn
    found = []
    for seat, turn in latest.items():
        if seat != view.seat:
            placed = {event.facts["site"] for event in turn if event.kind == "place"}
            for site in dict.fromkeys(site for event in turn for site in _moved_sites(event)):
                found.append(
                    MoveMarker(f"hv-mark-{site}-{seat}", layout.by_name[site], seat, site not in placed)
                )
    return found


def points_popups(layout: Layout, recent: Sequence[Event]) -> list[PointsPopup]:
    """The latest turn's points, each where it was scored."""
    found: list[PointsPopup] = []
    site = ""
    for event in _last_turn(recent):
        if event.kind == "place":
            site = event.facts["site"]
        elif event.points and not event.final and (site or event.kind == "launch"):
            spots = [
                layout.by_name[each] for each in _moved_sites(event) or [event.facts.get("pavilion", site)]
            ]
            at = Point(sum(spot.x for spot in spots) / len(spots), sum(spot.y for spot in spots) / len(spots))
            while any(popup.at == at for popup in found):
                at = Point(at.x, at.y + 32)
            found.append(
                PointsPopup(f"hv-gain-{site}-{event.seat}-{len(found)}", at, event.seat, event.points)
            )
    return found


def _turns(recent: Sequence[Event]) -> list[list[Event]]:
    """The events of each turn in which a balloon has moved."""
    turns: list[list[Event]] = [[]]
    for event in recent:
        if event.kind == "roll":
            turns.append([])
        turns[-1].append(event)
    return [turn for turn in turns if any(_moved_sites(event) for event in turn)]


def _last_turn(recent: Sequence[Event]) -> list[Event]:
    turns = _turns(recent)
    return turns[-1] if turns else []


def _moved_sites(event: Event) -> list[str]:
    if event.kind == "place":
        return [event.facts["site"]]
    return list(event.facts["sites"]) if event.kind == "launch" else []


def _describe_balloon(_: Translator, balloon: Balloon, names: Sequence[str]) -> str:
    if balloon.seat == NEUTRAL:
        return _("A neutral balloon, which counts as a rival's.")
    kind = _("Balloon") if balloon.kind == "ordinary" else _(terms.SPECIALS[balloon.kind].name)
    if balloon.launched:
        return _("%(balloon)s of %(name)s, launched.", balloon=kind, name=names[balloon.seat])
    return _("%(balloon)s of %(name)s, grounded.", balloon=kind, name=names[balloon.seat])
