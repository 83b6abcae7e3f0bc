"""Each hex as it is drawn and described, and why it cannot be chosen."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.games.topoum.pack.codes import Phase
from spieltisch.games.topoum.rules.cards import card_type
from spieltisch.games.topoum.rules.field import is_protected, touches_tile
from spieltisch.games.topoum.scene.geometry import LEVELS_DRAWN, Layout, Point, tower_rise
from spieltisch.games.topoum.scene.ids import hex_id
from spieltisch.games.topoum.scene.markings import Mole
from spieltisch.games.topoum.scene.previews import FARMER
from spieltisch.games.topoum.scene.targets import TargetBuilder, TopoumOffer, TopoumTarget


class Contents(NamedTuple):
    """A hex of the view's field."""

    tiles: tuple[int | None, ...] = ()
    neutral: bool = False
    ice: bool = False
    mole: Mole | None = None
    marks: tuple[str, ...] = ()


BARE = Contents()


@dataclass(frozen=True, eq=False, slots=True)
class DrawnHex:
    """Equal hexes are mostly one cached object, so identity serves as a quick key."""

    name: str
    element: str
    contents: Contents
    ground: Point
    top: Point
    """The middle of its top tile."""
    levels: tuple[int | None, ...]
    """The colours of the tiles drawn, from the bottom up. None is neutral."""
    height: int
    ice: bool
    mole: Mole | None
    marks: tuple[str, ...]
    target: TopoumTarget | None
    label: str
    tip: str


class DrawnField:
    """All hexes. Without targets, equal fields are mostly one cached object, and so a quick key."""

    def __init__(self, hexes: list[DrawnHex]) -> None:
        self.hexes = tuple(hexes)
        self.tiled = tuple([each for each in hexes if each.levels])
        self.occupied = tuple([each for each in self.tiled if each.mole is not None])
        self.offered = tuple([each for each in hexes if each.target])
        self.tops = {each.name: each.top for each in hexes}


def plain_field(
    _: Translator, layout: Layout, view: dict[str, Any], names: tuple[str, ...], turn_back: bool
) -> DrawnField:
    """The field as one who may not act sees it."""
    held = [
        (
            name,
            Contents(tuple(each["tiles"]), each["neutral"], each["ice"], each["mole"], tuple(each["marks"])),
        )
        for name, each in view["field"].items()
    ]
    return _plain_field(_, layout, tuple(held), names, turn_back)


def with_offer(builder: TargetBuilder, layout: Layout, plain: DrawnField, offer: TopoumOffer) -> DrawnField:
    """The field with the offer's targets, and with the reason why each other hex is none."""
    if offer.preview is None:
        return plain
    _, hexes = builder.translator, list(plain.hexes)
    for at, each in enumerate(hexes):
        target = offer.targets.get(each.element)
        refusal = "" if target else _refusal(builder, offer, at, each.contents)
        if target or refusal:
            hexes[at] = _offered_hex(_, layout, each, target, refusal)
    return DrawnField(hexes)


@cached
def _plain_field(
    _: Translator,
    layout: Layout,
    held: tuple[tuple[str, Contents], ...],
    names: tuple[str, ...],
    turn_back: bool,
) -> DrawnField:
    by_name = dict(held)
    return DrawnField(
        [_plain_hex(_, layout, name, by_name.get(name, BARE), names, turn_back) for name in layout.places]
    )


@cached
def _offered_hex(
    _: Translator, layout: Layout, plain: DrawnHex, target: TopoumTarget | None, refusal: str
) -> DrawnHex:
    return _drawn_hex(_, layout, plain.name, plain.contents, plain.tip, target, refusal)


@cached
def _plain_hex(
    _: Translator, layout: Layout, name: str, contents: Contents, names: tuple[str, ...], turn_back: bool
) -> DrawnHex:
    about = _describe_contents(_, contents, names, turn_back) if contents.tiles else ""
    return _drawn_hex(_, layout, name, contents, about, None, "")


def _drawn_hex(
    _: Translator,
    layout: Layout,
    name: str,
    contents: Contents,
    about: str,
    target: TopoumTarget | None,
    refusal: str,
) -> DrawnHex:
    ground, numbers = layout.places[name], layout.numbers[name]
    levels = (*contents.tiles[:-1], None) if contents.neutral else contents.tiles
    label = " ".join([_("Row %(row)d, hex %(place)d.", row=numbers[0], place=numbers[1]), about]).strip()
    if target:
        label, tip = f"{label} {target.tip}", target.tip
    else:
        tip = f"{about}\n{refusal}".strip()
    top, height = (ground[0], ground[1] - tower_rise(len(levels))), len(levels)
    pieces = (contents.ice, contents.mole, contents.marks)
    return DrawnHex(
        name, hex_id(name), contents, ground, top, levels[-LEVELS_DRAWN:], height, *pieces, target, label, tip
    )


def _describe_contents(_: Translator, contents: Contents, names: tuple[str, ...], turn_back: bool) -> str:
    tiles, mole = contents.tiles, contents.mole
    parts = []
    if isinstance(mole, int):
        parts.append(_("A mole of %(name)s.", name=names[mole]))
    elif mole:
        parts.append(_("The brown mole.") if mole == "brown" else _("The white mole."))
    owner = tiles[-1]
    if contents.neutral or owner is None:
        parts.append(_("A neutral tile."))
    else:
        parts.append(_("A base of %(name)s.", name=names[owner]))
    if turn_back and contents.neutral and owner is not None:
        parts.append(_("Turned over, it is a base of %(name)s.", name=names[owner]))
    if len(tiles) > 1:
        parts.append(_("A tower of %(levels)d levels.", levels=len(tiles)))
    if contents.ice:
        parts.append(_("Ice: moles slide across."))
    return " ".join(parts)


def _refusal(builder: TargetBuilder, offer: TopoumOffer, at: int, contents: Contents) -> str:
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
        if not offer.has_hex_targets or not contents.tiles:
            return ""
        key = card_type(state, state.card).key
        shield = _("The medic protects this mole.") if is_protected(state, at) else ""
        return f"{_('Not a target.')} {shield or builder.faces.text(key)}"
    if preview.steps and not offer.held:
        return ""
    if contents.mole == preview.seat and phase != Phase.FOUND:
        if phase in (Phase.ENTERED, Phase.STEPPED) and at == state.active:
            return _("The card acts through this mole.")
        if phase == Phase.ENTERED:
            return _("No mole steps in a turn in which one enters.")
        if "stepped" in contents.marks:
            return _("This mole has had its step.")
        if phase == Phase.STEPPED and not preview.turning_does_nothing:
            return _("First play a card or turn the tile.")
        return _("This mole has no tile to step onto.")
    if offer.held:
        return _("A mole steps onto a neighbouring tile without a mole.")
    if contents.tiles or phase not in (Phase.FOUND, Phase.START):
        return ""
    if not touches_tile(state, at):
        return _("A new base must touch a tile.")
    return _("You have no tile left.") if state.reserve[preview.seat] else _("You have no mole in reserve.")
