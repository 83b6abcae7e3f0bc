"""Renders the cells of the sea chart from plain values, so that each cell and column can be cached."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import COLOUR_NAMES, NONE, OPEN_SEA, RUM_BARREL, Kind, is_card
from spieltisch.games.pirates.pack.vocabulary import Effect
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import Faces, nouns
from spieltisch.games.pirates.scene.pieces import (
    CUBE,
    EMPTY,
    PartRenderer,
    art_symbol,
    joined,
    seat_mark,
    span,
)
from spieltisch.games.pirates.scene.targets import piece_id

KINDS_AT_A_PLACE = ("place", "value", "market-at")


class FortOnChart(NamedTuple):
    key: str
    tip: str
    badge: str


class Place(NamedTuple):
    """A place for a card, with the rules' codes for what lies on it."""

    name: str
    card: int
    tile: int
    market: int
    market_owner: int
    ships: tuple[int, ...]
    forts: tuple[FortOnChart, ...]
    builders: tuple[int, ...]
    gain: str
    """What the card would give the viewer as its buyer, or what the black market gives its owner."""


class Harbour(NamedTuple):
    name: str
    halves: tuple[str, ...]
    """Those of the track, which set the harbours' effects."""
    ships: tuple[int, ...]
    forts: tuple[FortOnChart, ...]


class Island(NamedTuple):
    colour: str
    cubes: int
    value: int


class Rock(NamedTuple):
    column: int
    height: int


CellContents = Place | Harbour | Island | Rock


class ChartCell(NamedTuple):
    """A card, harbour, island or rock of the chart, with the tokens and ships that are on it."""

    name: str
    """The end of the cell's element id."""
    css_class: str
    piece: Markup
    tokens: tuple[Markup, ...] = ()
    ships: tuple[int, ...] = ()


def render_cells(
    renderer: PartRenderer, game: Pirates, names: tuple[str, ...], column: tuple[CellContents, ...]
) -> tuple[Markup, ...]:
    return tuple(
        [renderer.part(_highlighted(renderer, each), _render_cell, game, names, each) for each in column]
    )


def _highlighted(renderer: PartRenderer, contents: CellContents) -> list[str]:
    """The ids of the cell's pieces that have a highlight."""
    if not renderer.highlights or isinstance(contents, Rock):
        return []
    if isinstance(contents, Island):
        own = [piece_id("island", contents.colour)]
    else:
        own = [piece_id(kind, contents.name) for kind in KINDS_AT_A_PLACE]
        own += [piece_id("fort", fort.key) for fort in contents.forts]
    return [element for element in own if element in renderer.highlights]


def _render_cell(
    renderer: PartRenderer, game: Pirates, names: tuple[str, ...], contents: CellContents
) -> Markup:
    return renderer.translator.render(
        "chart_cell.html", cell=_cell(renderer, game, names, contents), names=names
    )


def _cell(renderer: PartRenderer, game: Pirates, names: tuple[str, ...], contents: CellContents) -> ChartCell:
    match contents:
        case Place():
            return _place_cell(renderer, game, names, contents)
        case Harbour():
            return _harbour_cell(renderer, game, contents)
        case Island():
            return _island_cell(renderer, game, contents)
        case Rock():
            return ChartCell(f"rock-{contents.column}-{contents.height}", "pi-landmark", art_symbol("rock"))


def _place_cell(renderer: PartRenderer, game: Pirates, names: tuple[str, ...], place: Place) -> ChartCell:
    _, name = renderer.translator, place.name
    if not is_card(place.card):
        cash, sea = game.content.numbers.cash, place.card == OPEN_SEA
        text = (
            _("Take %(cash)s", cash=nouns.doubloons(_, cash))
            if sea
            else _("A new card comes when the turn ends.")
        )
        face = renderer.faces.icon("doubloons", cash) if sea else EMPTY
        piece = renderer.piece("place", name, face, _("Open sea"), text, css_class="pi-open-sea")
        return ChartCell(name, "pi-sea", piece, ships=place.ships)
    card = game.content.cards[place.card]
    # The card's key in the id makes a new card a new element, which is dealt with an animation.
    cell_name = f"{name}-{card.key}"
    if card.kind == Kind.LOCATION:
        piece = renderer.component("card", card.key, id_parts=("place", name))
        return ChartCell(cell_name, "pi-location", piece, _tokens(renderer, game, names, place), place.ships)
    markers, tip = EMPTY, place.gain
    if place.builders:
        markers = span("pi-markers", *map(seat_mark, place.builders))
        built = _("Built by %(names)s.", names=_.all_of([names[seat] for seat in place.builders]))
        tip = terms.join_lines(built, tip)
    piece = renderer.component("card", card.key, id_parts=("place", name), overlay=markers, tip=tip)
    return ChartCell(cell_name, "pi-for-sale", piece, ships=place.ships)


def _tokens(
    renderer: PartRenderer, game: Pirates, names: tuple[str, ...], place: Place
) -> tuple[Markup, ...]:
    _, icon, name, tokens = renderer.translator, renderer.faces.icon, place.name, []
    if place.tile == RUM_BARREL:
        cost = nouns.doubloons(_, game.content.numbers.rum_price)
        text = _("Buy 1 rum for %(cost)s, or trade 1 for a scroll.", cost=cost)
        tokens.append(renderer.piece("value", name, icon("rum-market"), _("Rum market"), text))
    elif place.tile != NONE:
        colour = COLOUR_NAMES[place.tile]
        text = _("Adds a cube to %(island)s.", island=_(terms.ISLANDS[colour]))
        tokens.append(renderer.piece("value", name, joined(icon(colour), CUBE), _("Value tile"), text))
    if place.market != NONE:
        owner = place.market_owner
        tokens.append(
            renderer.component(
                "market",
                game.content.markets[place.market].key,
                id_parts=("market-at", name),
                overlay=seat_mark(owner),
                tip=terms.join_lines(_("It belongs to %(name)s.", name=names[owner]), place.gain),
                css_class=f"seat-{owner}",
            )
        )
    return (*tokens, *_forts(renderer, place.forts))


def _forts(renderer: PartRenderer, forts: tuple[FortOnChart, ...]) -> tuple[Markup, ...]:
    return tuple([renderer.component("fort", fort.key, tip=fort.tip, badge=fort.badge) for fort in forts])


def _island_cell(renderer: PartRenderer, game: Pirates, island: Island) -> ChartCell:
    _, icon, (colour, cubes, value) = renderer.translator, renderer.faces.icon, island
    face = _island_face(_, colour, cubes, icon(colour), icon("points", value))
    text = _(
        "Cubes: %(cubes)d. At the end, each treasure of this kind would score %(points)s.",
        cubes=cubes,
        points=nouns.points(_, value),
    )
    values = list(game.content.numbers.treasure_values)
    scale = ", ".join(f"{values.index(worth)}+ → {worth}" for worth in dict.fromkeys(values))
    tip = _("Cubes and points: %(scale)s", scale=scale)
    return ChartCell(
        colour, "pi-landmark", renderer.piece("island", colour, face, _(terms.ISLANDS[colour]), text, tip=tip)
    )


@cached
def _island_face(_: Translator, colour: str, cubes: int, treasure: Markup, worth: Markup) -> Markup:
    return _.render("island.html", colour=colour, cubes=cubes, treasure=treasure, worth=worth)


def _harbour_cell(renderer: PartRenderer, game: Pirates, harbour: Harbour) -> ChartCell:
    _, name = renderer.translator, harbour.name
    face, text = _harbour_face_and_text(_, renderer.faces, game, name, harbour.halves)
    piece = renderer.piece("place", name, face, _(terms.HARBOURS[name]), text, css_class="pi-harbour")
    return ChartCell(name, f"pi-at-{name}", piece, _forts(renderer, harbour.forts), harbour.ships)


@lru_cache(maxsize=96)
def _harbour_face_and_text(
    _: Translator, faces: Faces, game: Pirates, name: str, halves: tuple[str, ...]
) -> tuple[Markup, str]:
    track = next(each for each in game.content.tracks if tuple(each.halves) == halves)
    stages: list[tuple[Effect, ...]] = []
    if name == "gulf":
        stages = [*track.gulf.spec]
    elif name == "maracaibo":
        stages = [tuple(effect for each in stage for effect in each.spec) for stage in track.maracaibo]
    face = _.render("harbour.html", faces=faces, name=name, title=_(terms.HARBOURS[name]), stages=stages)
    text = ("\n" + _("Then:") + " ").join(faces.sentence(stage) for stage in stages)
    return face, text or _("Every round begins here.")
