"""One seat's own things: ship, hideout, burial spaces, commander boards, tiles, quests and cards."""

from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from spieltisch.core.util.bits import bits_of, has_all, has_bit
from spieltisch.games.pirates.pack.codes import FRONT_SCROLLS, SCROLLS, SCROLLS_IN_ROW, Kind, Per, Source
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.scrolls import row_of
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.pieces import (
    CUBE,
    EMPTY,
    PieceRenderer,
    art_symbol,
    fitted_icons,
    printed,
    span,
)


class ShipSection(NamedTuple):
    """The slots of the ship that become available with the same number of upgrades."""

    cubes_needed: int
    crossed: bool
    slots: tuple[Markup, ...]


def ship(renderer: PieceRenderer, pirate: Pirate) -> list[ShipSection]:
    """The ship's sections. Cannons are drawn on the oldest upgrades, since the rules do not care which."""
    context, _ = renderer.context, renderer.context.translator
    upgrades = [asset for asset in pirate.assets if context.content.assets[asset].source == Source.SHIP]
    sections = []
    by_line = sorted(context.content.slots, key=lambda slot: slot.cubes_needed)
    for needed, group in groupby(by_line, key=lambda slot: slot.cubes_needed):
        slots = []
        for slot in group:
            if slot.asset not in upgrades:
                slots.append(renderer.component("slot", slot.key))
                continue
            armed = upgrades.index(slot.asset) < pirate.tally[Per.CANNON]
            overlay = span("pi-socket", context.faces.icon("cannon") if armed else CUBE)
            tip = _("Upgraded, with a cannon.") if armed else _("Upgraded.")
            slots.append(
                renderer.component("slot", slot.key, overlay=overlay, tip=tip, css_class="pi-upgraded")
            )
        sections.append(ShipSection(needed, needed <= pirate.tally[Per.UPGRADE], tuple(slots)))
    return sections


def hideout_spaces(renderer: PieceRenderer, pirate: Pirate) -> list[list[list[Markup]]]:
    """The spaces as blocks of rows: first the single spaces, then the rows that fill from the left."""
    context, _ = renderer.context, renderer.context.translator
    covers, rows = context.view["pirates"][pirate.seat]["covers"], dict[str | None, list[Markup]]()
    for number, (key, spot) in enumerate(context.pack.hideout.items()):
        if has_bit(pirate.hideout, number):
            colour = covers.get(key)
            overlay = span("pi-cover", context.faces.icon(colour)) if colour else EMPTY
            tip = _("A treasure lies here: %(kind)s.", kind=_(terms.TREASURES[colour])) if colour else ""
            rows.setdefault(spot.row, []).append(renderer.component("hideout", key, overlay=overlay, tip=tip))
    plain = rows.pop(None, [])
    return [block for block in (_in_three_rows(plain), list(rows.values())) if block]


def _in_three_rows(pieces: list[Markup]) -> list[list[Markup]]:
    width = -(-len(pieces) // 3)
    return [pieces[start : start + width] for start in range(0, len(pieces), width or 1)]


def loose_treasures(renderer: PieceRenderer, pirate: Pirate) -> list[Markup]:
    context, _ = renderer.context, renderer.context.translator
    return [
        renderer.piece(
            "loose",
            colour,
            context.faces.icon(colour),
            _(terms.TREASURES[colour]),
            _("Loose in the hideout: %(count)d.", count=count),
            css_class="" if count else "pi-none",
            badge=str(count) if count else "",
        )
        for colour, count in context.view["pirates"][pirate.seat]["loose"].items()
    ]


def burial_spaces(renderer: PieceRenderer, pirate: Pirate) -> list[list[list[Markup]]]:
    """The spaces as blocks of rows: first a row for each kind of treasure, then those for any kind."""
    context, _ = renderer.context, renderer.context.translator
    rows: dict[str, list[Markup]] = {}
    for number, (key, spot) in enumerate(context.pack.burial.items()):
        if has_bit(pirate.burial, number):
            used = has_bit(pirate.buried, number)
            overlay = span("pi-cover", art_symbol("cross")) if used else EMPTY
            tip = _("A treasure is buried here.") if used else ""
            rows.setdefault(spot.kind, []).append(renderer.component("burial", key, overlay=overlay, tip=tip))
    anything = rows.pop("any", [])
    return [block for block in (list(rows.values()), _in_three_rows(anything)) if block]


def commander(renderer: PieceRenderer, pirate: Pirate) -> tuple[Markup, list[list[Markup]]] | None:
    """The commander's piece, and three rows that each have a scroll, the row's bonus and a scroll. None if
    the pirate has no boards, or they are still secret.
    """
    context, _ = renderer.context, renderer.context.translator
    boards = context.view["pirates"][pirate.seat]["boards"]
    if not context.view["boards_shown"] or not boards:
        return None
    rows = []
    for first in range(0, SCROLLS, SCROLLS_IN_ROW):
        row = range(first, first + SCROLLS_IN_ROW)
        key = boards[first >= FRONT_SCROLLS]
        board, scrolls = context.pack.commanders[key], []
        for scroll in row:
            is_open = has_bit(pirate.scrolls, scroll)
            scrolls.append(
                renderer.component(
                    "scroll",
                    f"{key}-{scroll + 1}",
                    id_parts=("scroll", scroll + 1),
                    overlay=span("pi-socket", art_symbol("tick")) if is_open else EMPTY,
                    tip=_("It is active.") if is_open else "",
                    css_class="pi-opened" if is_open else "",
                )
            )
        bonus, won = board.rows[row_of(first)].bonus, has_all(pirate.scrolls, bits_of(row))
        name, css_class = _("Bonus for both scrolls of this row"), "pi-opened" if won else ""
        between = renderer.piece(
            "bonus",
            first,
            fitted_icons(context.faces, bonus, 44, 36),
            name,
            context.faces.sentence(bonus),
            css_class=css_class,
        )
        rows.append([scrolls[0], between, scrolls[1]])
    return renderer.component("commander", boards[0]), rows


def market_tiles(renderer: PieceRenderer, pirate: Pirate) -> list[Markup]:
    """The black market tiles not yet placed."""
    context = renderer.context
    return [
        renderer.component(
            "market",
            market.key,
            id_parts=("tile", market.key),
            tip=tips.current_gain(context, [market.gives], pirate),
        )
        for market in (context.content.markets[side] for side in context.state.sides)
        if not has_bit(pirate.tiles, market.tile)
    ]


def quests(renderer: PieceRenderer, pirate: Pirate) -> list[Markup]:
    context, _, found = renderer.context, renderer.context.translator, []
    for number, held in enumerate(context.view["pirates"][pirate.seat]["quests"]):
        if held["quest"] is None:
            face = printed(context.faces.back("quest"), EMPTY)
            found.append(renderer.piece("secret", number, face, _("A secret quest")))
        elif pirate.seat == context.content.jordan:
            found.append(renderer.component("quest", held["quest"]))
        else:
            progress, points, tip = tips.quest_status(context, held["quest"], pirate)
            overlay = Markup('<span class="pi-progress">{}{}</span>').format(
                progress, context.faces.icon("points", points) if points else ""
            )
            tip = terms.join_lines(tip, _("It has been played.") if held["played"] else "")
            found.append(
                renderer.component(
                    "quest", held["quest"], overlay=overlay, tip=tip, css_class="pi-met" if points else ""
                )
            )
    return found


def cards(renderer: PieceRenderer, pirate: Pirate) -> list[Markup]:
    """The pirate's figureheads, then their Improvements by kind, then their Residences."""
    context, owned = renderer.context, list(pirate.assets)
    found = [
        renderer.component("figurehead", context.content.assets[asset].key)
        for asset in owned
        if asset in context.content.figureheads
    ]
    held = [card for card in context.content.cards if card.kind != Kind.LOCATION and card.asset in owned]
    for card in sorted(held, key=lambda card: (card.kind, owned.index(card.asset))):
        tip = "" if pirate.seat == context.content.jordan else tips.asset_gain(context, card.asset, pirate)
        found.append(renderer.component("card", card.key, id_parts=("owned", card.key), tip=tip))
    return found
