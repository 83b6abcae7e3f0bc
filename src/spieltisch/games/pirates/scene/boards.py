"""One seat's own things: ship, hideout, burial spaces, commander boards, tiles, quests and cards."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup, escape

from spieltisch.core.render_cache import cached
from spieltisch.core.util.bits import bits_of, has_all, has_bit
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import FRONT_SCROLLS, SCROLLS, SCROLLS_IN_ROW, Kind, Per, Source
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.scrolls import row_of
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.pieces import (
    CUBE,
    EMPTY,
    PartRenderer,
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


Block = tuple[tuple[Markup, ...], ...]
"""Rows of pieces."""


def ship(renderer: PieceRenderer, pirate: Pirate) -> tuple[ShipSection, ...]:
    """The ship's sections. Cannons are drawn on the oldest upgrades, since the rules do not care which."""
    cubes, cannons, game = pirate.tally[Per.UPGRADE], pirate.tally[Per.CANNON], renderer.context.game
    assets = game.content.assets
    upgrades = tuple([asset for asset in pirate.assets if assets[asset].source == Source.SHIP])
    return renderer.part(renderer.highlighted("slot"), _ship, game, upgrades, cubes, cannons)


def _ship(
    renderer: PartRenderer, game: Pirates, upgrades: tuple[int, ...], cubes: int, cannons: int
) -> tuple[ShipSection, ...]:
    _, sections, cubes_needed = renderer.translator, [], attrgetter("cubes_needed")
    for needed, group in groupby(sorted(game.content.slots, key=cubes_needed), key=cubes_needed):
        pieces = []
        for slot in group:
            if slot.asset not in upgrades:
                pieces.append(renderer.component("slot", slot.key))
                continue
            armed = upgrades.index(slot.asset) < cannons
            overlay = span("pi-socket", renderer.faces.icon("cannon") if armed else CUBE)
            tip = _("Upgraded, with a cannon.") if armed else _("Upgraded.")
            pieces.append(
                renderer.component("slot", slot.key, overlay=overlay, tip=tip, css_class="pi-upgraded")
            )
        sections.append(ShipSection(needed, needed <= cubes, tuple(pieces)))
    return tuple(sections)


def hideout_spaces(renderer: PieceRenderer, pirate: Pirate) -> tuple[Block, ...]:
    """First the single spaces, then the rows that fill from the left."""
    covers = renderer.context.view["pirates"][pirate.seat]["covers"]
    return renderer.part(
        renderer.highlighted("hideout"), _hideout_spaces, pirate.hideout, tuple(covers.items())
    )


def _hideout_spaces(
    renderer: PartRenderer, spaces: int, covers: tuple[tuple[str, str], ...]
) -> tuple[Block, ...]:
    _, colours, rows = renderer.translator, dict(covers), dict[str | None, list[Markup]]()
    for number, (key, spot) in enumerate(renderer.faces.pack.hideout.items()):
        if has_bit(spaces, number):
            colour = colours.get(key)
            overlay = span("pi-cover", renderer.faces.icon(colour)) if colour else EMPTY
            tip = _("A treasure lies here: %(kind)s.", kind=_(terms.TREASURES[colour])) if colour else ""
            rows.setdefault(spot.row, []).append(renderer.component("hideout", key, overlay=overlay, tip=tip))
    plain = rows.pop(None, [])
    return _blocks(_in_three_rows(plain), list(rows.values()))


def _blocks(*blocks: list[list[Markup]]) -> tuple[Block, ...]:
    return tuple(tuple(map(tuple, rows)) for rows in blocks if rows)


def _in_three_rows(pieces: list[Markup]) -> list[list[Markup]]:
    width = -(-len(pieces) // 3)
    return [pieces[start : start + width] for start in range(0, len(pieces), width or 1)]


def loose_treasures(renderer: PieceRenderer, pirate: Pirate) -> tuple[Markup, ...]:
    loose = renderer.context.view["pirates"][pirate.seat]["loose"]
    return renderer.part(renderer.highlighted("loose"), _loose_treasures, tuple(loose.items()))


def _loose_treasures(renderer: PartRenderer, counts: tuple[tuple[str, int], ...]) -> tuple[Markup, ...]:
    _ = renderer.translator
    return tuple(
        renderer.piece(
            "loose",
            colour,
            renderer.faces.icon(colour),
            _(terms.TREASURES[colour]),
            _("Loose in the hideout: %(count)d.", count=count),
            css_class="" if count else "pi-none",
            badge=str(count) if count else "",
        )
        for colour, count in counts
    )


def burial_spaces(renderer: PieceRenderer, pirate: Pirate) -> tuple[Block, ...]:
    """First a row for each kind of treasure, then the spaces for any kind."""
    return renderer.part(renderer.highlighted("burial"), _burial_spaces, pirate.burial, pirate.buried)


def _burial_spaces(renderer: PartRenderer, spaces: int, buried: int) -> tuple[Block, ...]:
    _, rows = renderer.translator, dict[str, list[Markup]]()
    for number, (key, spot) in enumerate(renderer.faces.pack.burial.items()):
        if has_bit(spaces, number):
            used = has_bit(buried, number)
            overlay = span("pi-cover", art_symbol("cross")) if used else EMPTY
            tip = _("A treasure is buried here.") if used else ""
            rows.setdefault(spot.kind, []).append(renderer.component("burial", key, overlay=overlay, tip=tip))
    anything = rows.pop("any", [])
    return _blocks(list(rows.values()), _in_three_rows(anything))


def commander(renderer: PieceRenderer, pirate: Pirate) -> tuple[Markup, Block] | None:
    """The commander's piece, and three rows that each have a scroll, the row's bonus and a scroll. None if
    the pirate has no boards, or they are still secret.
    """
    view = renderer.context.view
    boards = view["pirates"][pirate.seat]["boards"]
    if not view["boards_shown"] or not boards:
        return None
    return renderer.part(
        renderer.highlighted("commander", "scroll", "bonus"), _commander, tuple(boards), pirate.scrolls
    )


def _commander(renderer: PartRenderer, boards: tuple[str, ...], active: int) -> tuple[Markup, Block]:
    _, faces, rows = renderer.translator, renderer.faces, []
    for first in range(0, SCROLLS, SCROLLS_IN_ROW):
        row = range(first, first + SCROLLS_IN_ROW)
        key = boards[first >= FRONT_SCROLLS]
        board, scrolls = faces.pack.commanders[key], []
        for scroll in row:
            is_open = has_bit(active, scroll)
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
        bonus, won = board.rows[row_of(first)].bonus, has_all(active, bits_of(row))
        name, css_class = _("Bonus for both scrolls of this row"), "pi-opened" if won else ""
        between = renderer.piece(
            "bonus",
            first,
            fitted_icons(faces, bonus, 44, 36),
            name,
            faces.sentence(bonus),
            css_class=css_class,
        )
        rows.append((scrolls[0], between, scrolls[1]))
    return renderer.component("commander", boards[0]), tuple(rows)


def market_tiles(renderer: PieceRenderer, pirate: Pirate) -> tuple[Markup, ...]:
    """The black market tiles not yet placed."""
    context, markets = renderer.context, renderer.context.content.markets
    tiles = [
        (markets[side].key, tips.market_gain(context, side, pirate))
        for side in context.state.sides
        if not has_bit(pirate.tiles, markets[side].tile)
    ]
    return renderer.part(renderer.highlighted("tile"), _market_tiles, tuple(tiles))


def _market_tiles(renderer: PartRenderer, tiles: tuple[tuple[str, str], ...]) -> tuple[Markup, ...]:
    return tuple(renderer.component("market", key, id_parts=("tile", key), tip=tip) for key, tip in tiles)


def quests(renderer: PieceRenderer, pirate: Pirate) -> list[Markup]:
    context, _, found = renderer.context, renderer.context.translator, []
    for number, held in enumerate(context.view["pirates"][pirate.seat]["quests"]):
        if held["quest"] is None:
            face = printed(context.faces.back("quest"))
            found.append(renderer.piece("secret", number, face, _("A secret quest")))
        elif pirate.seat == context.content.jordan:
            found.append(renderer.component("quest", held["quest"]))
        else:
            progress, points, tip = tips.quest_status(context, held["quest"], pirate)
            overlay = span(
                "pi-progress", escape(progress), context.faces.icon("points", points) if points else EMPTY
            )
            tip = terms.join_lines(tip, _("It has been played.") if held["played"] else "")
            found.append(
                renderer.component(
                    "quest", held["quest"], overlay=overlay, tip=tip, css_class="pi-met" if points else ""
                )
            )
    return found


def cards(renderer: PieceRenderer, pirate: Pirate) -> tuple[Markup, ...]:
    """The pirate's figureheads, then their Improvements by kind, then their Residences."""
    context, owned = renderer.context, tuple(pirate.assets)
    figureheads, held = _figureheads_and_cards(context.game, owned)
    is_jordan = pirate.seat == context.content.jordan
    with_tips = [(key, "" if is_jordan else tips.asset_gain(context, asset, pirate)) for key, asset in held]
    return renderer.part(renderer.highlighted("figurehead", "owned"), _cards, figureheads, tuple(with_tips))


@cached
def _figureheads_and_cards(
    game: Pirates, owned: tuple[int, ...]
) -> tuple[tuple[str, ...], tuple[tuple[str, int], ...]]:
    """The keys of the figureheads among these assets, and the key and asset of each card."""
    content = game.content
    held = [card for card in content.cards if card.asset in owned and card.kind != Kind.LOCATION]
    held.sort(key=lambda card: (card.kind, owned.index(card.asset)))
    figureheads = tuple(content.assets[asset].key for asset in owned if asset in content.figureheads)
    return figureheads, tuple((card.key, card.asset) for card in held)


def _cards(
    renderer: PartRenderer, figureheads: tuple[str, ...], held: tuple[tuple[str, str], ...]
) -> tuple[Markup, ...]:
    return (
        *(renderer.component("figurehead", key) for key in figureheads),
        *(renderer.component("card", key, id_parts=("owned", key), tip=tip) for key, tip in held),
    )
