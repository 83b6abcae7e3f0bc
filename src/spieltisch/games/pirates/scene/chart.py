"""The sea chart: columns of cards and islands, the harbours at its ends, and what lies on them."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.games.pirates.pack.codes import NONE, Kind, Power
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.pack.vocabulary import COLOURS, Effect
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.cards import Faces, nouns
from spieltisch.games.pirates.scene.pieces import (
    CUBE,
    EMPTY,
    PartRenderer,
    PieceRenderer,
    art_symbol,
    die_picture,
    joined,
    printed,
    seat_mark,
    span,
)
from spieltisch.games.pirates.scene.targets import piece_id

ISLAND_LETTERS = {colour[0]: colour for colour in COLOURS}


class ChartCell(NamedTuple):
    """A card, harbour, island or rock of the chart, with the tokens and ships that are on it."""

    name: str
    """The end of the cell's element id."""
    css_class: str
    piece: Markup
    tokens: tuple[Markup, ...] = ()
    ships: tuple[int, ...] = ()


def columns(renderer: PieceRenderer) -> list[tuple[ChartCell, ...]]:
    chart = renderer.context.content.chart
    cells = [
        (chart.column[place], chart.height[place], _card_cell(renderer, place))
        for place in range(chart.places)
    ]
    cells += [
        (column, height, _landmark_cell(renderer, column, height, mark))
        for column, height, mark in chart.landmarks
    ]
    found: dict[int, list[ChartCell]] = {column: [] for column in range(1, chart.column[chart.gulf])}
    for column, _height, cell in sorted(cells, key=itemgetter(0, 1)):
        if column in found:
            found[column].append(cell)
    return list(map(tuple, found.values()))


def near_columns(renderer: PieceRenderer) -> set[int]:
    """The columns that get more room: those with a choice, or else those that the viewer's ship can reach
    next. In the middle of their own turn, the first of these is the column where the ship is.
    """
    context, targets = renderer.context, renderer.offer.targets
    chart = context.content.chart
    if not renderer.offer.tray:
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


def forts_at(renderer: PieceRenderer, site: str) -> tuple[Markup, ...]:
    context, found = renderer.context, []
    if site not in context.view["forts"].values():
        return ()
    for key, where in context.view["forts"].items():
        if where == site:
            fort, open_to_attack = (
                context.index("forts", key),
                piece_id("fort", key) in renderer.offer.targets,
            )
            tip = "" if open_to_attack or context.view["over"] else tips.fort_chance(context, fort)
            near = context.step["step"] == "sail" and piece_id("place", site) in renderer.offer.targets
            found.append(
                renderer.component("fort", key, tip=tip, badge=tips.fort_badge(context, fort) if near else "")
            )
    return tuple(found)


def _card_cell(renderer: PieceRenderer, place: int) -> ChartCell:
    context, _ = renderer.context, renderer.context.translator
    name, kind = context.content.chart.names[place], context.state.kind_at(place)
    place_view, ships = context.view["places"][name], context.ships.get(place, ())
    if kind == NONE:
        cash, sea = context.content.numbers.cash, place_view["open_sea"]
        text = (
            _("Take %(cash)s", cash=nouns.doubloons(_, cash))
            if sea
            else _("A new card comes when the turn ends.")
        )
        face = context.faces.icon("doubloons", cash) if sea else EMPTY
        piece = renderer.piece("place", name, face, _("Open sea"), text, css_class="pi-open-sea")
        return ChartCell(name, "pi-sea", piece, ships=ships)
    card = context.state.card_at(place)
    # The card's key in the id makes a new card a new element, which is dealt with an animation.
    css_class = f"{name}-{card.key}"
    if kind == Kind.LOCATION:
        piece = renderer.component("card", card.key, id_parts=("place", name))
        return ChartCell(css_class, "pi-location", piece, _tokens(renderer, place), ships)
    markers, tip = EMPTY, tips.asset_gain(context, card.asset)
    if owners := context.owners.get(card.asset):
        markers = span("pi-markers", *map(seat_mark, owners))
        built = _("Built by %(names)s.", names=_.all_of([context.names[seat] for seat in owners]))
        tip = terms.join_lines(built, tip)
    piece = renderer.component("card", card.key, id_parts=("place", name), overlay=markers, tip=tip)
    return ChartCell(css_class, "pi-for-sale", piece, ships=ships)


def _tokens(renderer: PieceRenderer, place: int) -> tuple[Markup, ...]:
    context, _ = renderer.context, renderer.context.translator
    name = context.content.chart.names[place]
    place_view, tokens = context.view["places"][name], []
    if place_view["tile"] == "rum":
        cost = nouns.doubloons(_, context.content.numbers.rum_price)
        text = _("Buy 1 rum for %(cost)s, or trade 1 for a scroll.", cost=cost)
        tokens.append(renderer.piece("value", name, context.faces.icon("rum-market"), _("Rum market"), text))
    elif place_view["tile"]:
        text = _("Adds a cube to %(island)s.", island=_(terms.ISLANDS[place_view["tile"]]))
        face = joined(context.faces.icon(place_view["tile"]), CUBE)
        tokens.append(renderer.piece("value", name, face, _("Value tile"), text))
    if place_view["market"]:
        owner, gives = place_view["market_owner"], context.content.markets[context.state.markets[place]].gives
        worth = tips.current_gain(context, [gives], context.state.pirates[owner])
        tip = terms.join_lines(_("It belongs to %(name)s.", name=context.names[owner]), worth)
        id_parts, css_class = ("market-at", name), f"seat-{owner}"
        tokens.append(
            renderer.component(
                "market",
                place_view["market"],
                id_parts=id_parts,
                overlay=seat_mark(owner),
                tip=tip,
                css_class=css_class,
            )
        )
    return (*tokens, *forts_at(renderer, name))


def _landmark_cell(renderer: PieceRenderer, column: int, height: int, mark: str) -> ChartCell:
    context = renderer.context
    if mark not in ISLAND_LETTERS:
        return ChartCell(f"rock-{column}-{height}", "pi-landmark", art_symbol("rock"))
    colour = ISLAND_LETTERS[mark]
    cubes, value = context.view["islands"][colour], context.view["treasure_values"][colour]
    scale = tuple(context.content.numbers.treasure_values)
    return renderer.part(("island",), _island_cell, colour, cubes, value, scale)


def _island_cell(
    renderer: PartRenderer, colour: str, cubes: int, value: int, values: tuple[int, ...]
) -> ChartCell:
    """`values` has the worth of a treasure for each number of cubes."""
    _, icon = renderer.translator, renderer.faces.icon
    face = _island_face(_, colour, cubes, icon(colour), icon("points", value))
    text = _(
        "Cubes: %(cubes)d. At the end, each treasure of this kind would score %(points)s.",
        cubes=cubes,
        points=nouns.points(_, value),
    )
    scale = ", ".join(f"{values.index(worth)}+ → {worth}" for worth in dict.fromkeys(values))
    tip = _("Cubes and points: %(scale)s", scale=scale)
    return ChartCell(
        colour, "pi-landmark", renderer.piece("island", colour, face, _(terms.ISLANDS[colour]), text, tip=tip)
    )


@cached
def _island_face(_: Translator, colour: str, cubes: int, treasure: Markup, worth: Markup) -> Markup:
    return _.render("island.html", colour=colour, cubes=cubes, treasure=treasure, worth=worth)


def stage_effects(stages: list[list[CompiledEffect]]) -> tuple[tuple[Effect, ...], ...]:
    """The pack's effects from which each of Maracaibo's stages was compiled."""
    return tuple(tuple(effect for compiled in stage for effect in compiled.spec) for stage in stages)


def harbours(renderer: PieceRenderer) -> dict[str, ChartCell]:
    context, _ = renderer.context, renderer.context.translator
    chart, track = context.content.chart, context.state.track
    stages = {
        chart.start: (),
        chart.gulf: tuple(track.gulf.spec),
        chart.maracaibo: stage_effects(track.maracaibo),
    }
    found = {}
    for place, effects in stages.items():
        name, title = chart.names[place], tips.place_name(context, place)
        face, text = _harbour_face_and_text(_, context.faces, name, title, effects)
        piece = renderer.piece(
            "place", name, face, title, text or _("Every round begins here."), css_class="pi-harbour"
        )
        found[name] = ChartCell(
            name, f"pi-at-{name}", piece, forts_at(renderer, name), context.ships.get(place, ())
        )
    return found


@lru_cache(maxsize=96)
def _harbour_face_and_text(
    _: Translator, faces: Faces, name: str, title: str, stages: tuple[tuple[Effect, ...], ...]
) -> tuple[Markup, str]:
    face = _.render("harbour.html", faces=faces, name=name, title=title, stages=stages)
    return face, ("\n" + _("Then:") + " ").join(faces.sentence(stage) for stage in stages)


def last_roll(renderer: PieceRenderer) -> Markup:
    """The dice as last rolled. The piece's id holds their values, so that a new roll is animated."""
    context, _ = renderer.context, renderer.context.translator
    rolled = [(colour, value) for colour, value in zip(COLOURS, context.view["dice"], strict=True) if value]
    if not rolled:
        return EMPTY
    face = joined(*(die_picture(_, colour, value) for colour, value in rolled))
    text = ", ".join(f"{_(terms.DICE[colour])}: {value}" for colour, value in rolled)
    return renderer.piece(
        "roll", "".join(str(value) for _colour, value in rolled), face, _("Last roll"), text
    )


def draw_pile(renderer: PieceRenderer) -> Markup:
    context, _ = renderer.context, renderer.context.translator
    left = len(context.view["pile"])
    face = printed(context.faces.back("card"))
    return renderer.piece("deck", "cards", face, _("Draw pile"), terms.cards_left(_, left), badge=str(left))
