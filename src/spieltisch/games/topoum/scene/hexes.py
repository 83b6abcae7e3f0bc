"""Each hex as it is drawn and described, and why it cannot be chosen."""

from dataclasses import dataclass
from typing import Any

from spieltisch.core.i18n import Translator
from spieltisch.games.topoum.pack.codes import Phase
from spieltisch.games.topoum.rules.cards import card_type
from spieltisch.games.topoum.rules.field import is_protected, touches_tile
from spieltisch.games.topoum.scene.geometry import LEVELS_DRAWN, Layout, Point, tower_rise
from spieltisch.games.topoum.scene.ids import hex_id
from spieltisch.games.topoum.scene.markings import Mole
from spieltisch.games.topoum.scene.previews import FARMER
from spieltisch.games.topoum.scene.targets import TargetBuilder, TopoumOffer, TopoumTarget


@dataclass(frozen=True)
class DrawnHex:
    name: str
    ground: Point
    top: Point
    """The middle of its top tile."""
    levels: list[int | None]
    """The colours of the tiles drawn, from the bottom up. None is neutral."""
    height: int
    ice: bool
    mole: Mole | None
    marks: list[str]
    target: TopoumTarget | None
    label: str
    tip: str


BARE: dict[str, Any] = {"tiles": [], "neutral": False, "ice": False, "mole": None, "marks": []}


def drawn_hexes(
    builder: TargetBuilder, layout: Layout, view: dict[str, Any], offer: TopoumOffer
) -> list[DrawnHex]:
    _, found = builder.translator, []
    for at, (name, (x, y)) in enumerate(layout.places.items()):
        contents, target = view["field"].get(name, BARE), offer.targets.get(hex_id(name))
        levels = [*contents["tiles"][:-1], None] if contents["neutral"] else contents["tiles"]
        about = _describe_contents(_, contents, builder.names, builder.root.state.content.turn_back)
        row, place = layout.numbers[name]
        label = " ".join([_("Row %(row)d, hex %(place)d.", row=row, place=place), about]).strip()
        if target:
            label, tip = f"{label} {target.tip}", target.tip
        else:
            tip = f"{about}\n{_refusal(builder, offer, at, contents)}".strip()
        top, height = (x, y - tower_rise(len(levels))), len(levels)
        pieces = (contents["ice"], contents["mole"], contents["marks"])
        found.append(DrawnHex(name, (x, y), top, levels[-LEVELS_DRAWN:], height, *pieces, target, label, tip))
    return found


def _describe_contents(
    _: Translator, contents: dict[str, Any], names: tuple[str, ...], turn_back: bool
) -> str:
    tiles, mole = contents["tiles"], contents["mole"]
    if not tiles:
        return ""
    parts = []
    if isinstance(mole, int):
        parts.append(_("A mole of %(name)s.", name=names[mole]))
    elif mole:
        parts.append(_("The brown mole.") if mole == "brown" else _("The white mole."))
    parts.append(
        _("A neutral tile.") if contents["neutral"] else _("A base of %(name)s.", name=names[tiles[-1]])
    )
    if turn_back and contents["neutral"] and tiles[-1] is not None:
        parts.append(_("Turned over, it is a base of %(name)s.", name=names[tiles[-1]]))
    if len(tiles) > 1:
        parts.append(_("A tower of %(levels)d levels.", levels=len(tiles)))
    if contents["ice"]:
        parts.append(_("Ice: moles slide across."))
    return " ".join(parts)


def _refusal(builder: TargetBuilder, offer: TopoumOffer, at: int, contents: dict[str, Any]) -> str:
    _, preview = builder.translator, offer.preview
    if preview is None:
        return ""
    state, phase = preview.state, preview.state.phase
    if offer.held == FARMER:
        return ""
    if phase == Phase.ICE:
        return _("Ice needs another tile, with nothing on it.")
    if phase == Phase.TARGET:
        if at == state.active:
            return _("The card acts through this mole.")
        if not offer.has_hex_targets or not contents["tiles"]:
            return ""
        key = card_type(state, state.card).key
        shield = _("The medic protects this mole.") if is_protected(state, at) else ""
        return f"{_('Not a target.')} {shield or builder.faces.text(key)}"
    if preview.steps and not offer.held:
        return ""
    if contents["mole"] == preview.seat and phase != Phase.FOUND:
        if phase in (Phase.ENTERED, Phase.STEPPED) and at == state.active:
            return _("The card acts through this mole.")
        if phase == Phase.ENTERED:
            return _("No mole steps in a turn in which one enters.")
        if "stepped" in contents["marks"]:
            return _("This mole has had its step.")
        if phase == Phase.STEPPED and not preview.turning_does_nothing:
            return _("First play a card or turn the tile.")
        return _("This mole has no tile to step onto.")
    if offer.held:
        return _("A mole steps onto a neighbouring tile without a mole.")
    if contents["tiles"] or phase not in (Phase.FOUND, Phase.START):
        return ""
    if not touches_tile(state, at):
        return _("A new base must touch a tile.")
    return _("You have no tile left.") if state.reserve[preview.seat] else _("You have no mole in reserve.")
