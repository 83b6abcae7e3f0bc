"""The sea chart: columns of cards and islands, the harbours at its ends, and what lies on them."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import NONE, Kind, Power, is_card
from spieltisch.games.pirates.pack.vocabulary import COLOURS
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.chart_cells import (
    KINDS_AT_A_PLACE,
    CellContents,
    FortOnChart,
    Harbour,
    Island,
    Place,
    Rock,
    render_cells,
)
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.panes import decision_pane
from spieltisch.games.pirates.scene.pieces import EMPTY, PieceRenderer, die_picture, joined, printed
from spieltisch.games.pirates.scene.targets import piece_id

ISLAND_LETTERS = {colour[0]: colour for colour in COLOURS}


class Column(NamedTuple):
    cells: tuple[str | Rock, ...]
    """From the top: the name of a place, the colour of an island, or a rock."""
    elements: frozenset[str]
    """The ids of all pieces that can lie in it."""


def columns(renderer: PieceRenderer) -> list[tuple[Markup, ...]]:
    """The cells of each column. The first has the start, and the last the Gulf and Maracaibo."""
    context, contents = renderer.context, _contents(renderer)
    return [
        renderer.part(
            sorted(renderer.highlights.keys() & elements),
            render_cells,
            context.game,
            context.names,
            tuple([cell if isinstance(cell, Rock) else contents[cell] for cell in cells]),
        )
        for cells, elements in _layout(context.game)
    ]


@lru_cache(maxsize=32)
def _layout(game: Pirates) -> tuple[Column, ...]:
    chart = game.content.chart
    last = chart.column[chart.gulf]
    cells: list[tuple[int, int, str | Rock]] = [
        (min(chart.column[place], last), chart.height[place], name) for place, name in enumerate(chart.names)
    ]
    cells += [
        (column, height, ISLAND_LETTERS.get(mark) or Rock(column, height))
        for column, height, mark in chart.landmarks
    ]
    cells.sort(key=itemgetter(0, 1))
    forts, layout = {piece_id("fort", key) for key in game.content.moves.names["forts"]}, []
    for number in range(last + 1):
        own = tuple(cell for column, _height, cell in cells if column == number)
        kinds = (*KINDS_AT_A_PLACE, "island")
        elements = {piece_id(kind, cell) for kind in kinds for cell in own if isinstance(cell, str)}
        layout.append(Column(own, frozenset(elements | forts)))
    return tuple(layout)


def _contents(renderer: PieceRenderer) -> dict[str, CellContents]:
    """By the name of a place, or the colour of an island."""
    context, forts = renderer.context, _forts(renderer)
    state, content, ships, owners = context.state, context.content, _ships(context), _owners(context)
    chart, cards, found = content.chart, content.cards, dict[str, CellContents]()
    places = zip(chart.names, state.cards, state.tiles, state.markets, state.market_owners, strict=False)
    for at, (name, card, tile, market, owner) in enumerate(places):
        builders: tuple[int, ...] = ()
        if is_card(card) and cards[card].kind != Kind.LOCATION:
            builders, gain = owners.get(cards[card].asset, ()), tips.asset_gain(context, cards[card].asset)
        else:
            gain = "" if market == NONE else tips.market_gain(context, market, state.pirates[owner])
        lying = (name, card, tile, market, owner, ships.get(at, ()), forts.get(name, ()), builders, gain)
        found[name] = Place._make(lying)
    for at in (chart.start, chart.gulf, chart.maracaibo):
        name = chart.names[at]
        found[name] = Harbour(name, tuple(state.track.halves), ships.get(at, ()), forts.get(name, ()))
    for colour, cubes in context.view["islands"].items():
        found[colour] = Island(colour, cubes, context.view["treasure_values"][colour])
    return found


def _ships(context: DrawContext) -> dict[int, tuple[int, ...]]:
    """The seats whose ships are at each place that has any."""
    seats: dict[int, tuple[int, ...]] = {}
    for pirate in context.state.pirates:
        seats[pirate.ship] = (*seats.get(pirate.ship, ()), pirate.seat)
    return seats


def _owners(context: DrawContext) -> dict[int, tuple[int, ...]]:
    """The seats that have each asset that anyone has."""
    seats: dict[int, tuple[int, ...]] = {}
    for pirate in context.state.pirates:
        for asset in set(pirate.assets):
            seats[asset] = (*seats.get(asset, ()), pirate.seat)
    return seats


def _forts(renderer: PieceRenderer) -> dict[str, tuple[FortOnChart, ...]]:
    """The forts at each place that has any, with the viewer's chances."""
    context, found = renderer.context, dict[str, tuple[FortOnChart, ...]]()
    for key, site in context.view["forts"].items():
        if site in context.content.chart.names:
            fort = context.index("forts", key)
            tip = (
                ""
                if renderer.is_target("fort", key) or context.view["over"]
                else tips.fort_chance(context, fort)
            )
            near = renderer.is_target("place", site) and context.step["step"] == "sail"
            on_chart = FortOnChart(key, tip, tips.fort_badge(context, fort) if near else "")
            found[site] = (*found.get(site, ()), on_chart)
    return found


def near_columns(renderer: PieceRenderer) -> set[int]:
    """The columns that get more room: those with a choice, or else those that the viewer's ship can reach
    next. In the middle of their own turn, the first of these is the column where the ship is.
    """
    context, targets = renderer.context, renderer.offer.targets
    chart = context.content.chart
    if decision_pane(renderer.offer) == "chart":
        chosen = {
            chart.column[at] for at, name in enumerate(chart.names) if piece_id("place", name) in targets
        }
        chosen |= {
            column
            for column, _height, mark in chart.landmarks
            if piece_id("island", ISLAND_LETTERS.get(mark)) in targets
        }
        if chosen:
            return chosen
    has_arrived = context.view["turn"] == context.me.seat and context.step["step"] != "sail"
    first = chart.column[context.me.ship] + (0 if has_arrived and context.me.ship != chart.start else 1)
    return set(range(first, first + context.content.numbers.sailing + context.me.powers[Power.SAILING]))


def last_roll(renderer: PieceRenderer) -> Markup:
    """The dice as last rolled. The piece's id holds their values, so that a new roll is animated."""
    rolled = _roll(renderer.translator, tuple(renderer.context.view["dice"]))
    return renderer.piece("roll", *rolled) if rolled else EMPTY


@cached
def _roll(_: Translator, dice: tuple[int, ...]) -> tuple[str, Markup, str, str] | tuple[()]:
    """The key, face, name and text of the piece, if any die is rolled."""
    rolled = [(colour, value) for colour, value in zip(COLOURS, dice, strict=True) if value]
    if not rolled:
        return ()
    face = joined(*(die_picture(_, colour, value) for colour, value in rolled))
    text = ", ".join(f"{_(terms.DICE[colour])}: {value}" for colour, value in rolled)
    return "".join(str(value) for _colour, value in rolled), face, _("Last roll"), text


def draw_pile(renderer: PieceRenderer) -> Markup:
    context, _ = renderer.context, renderer.context.translator
    left = len(context.view["pile"])
    face = printed(context.faces.back("card"))
    return renderer.piece("deck", "cards", face, _("Draw pile"), terms.cards_left(_, left), badge=str(left))
