"""The sea chart: columns of cards and islands, the harbours at its ends, and what lies on them."""

from dataclasses import dataclass, field

from markupsafe import Markup

from spieltisch.games.pirates.pack.codes import NONE, Kind
from spieltisch.games.pirates.pack.vocabulary import COLOURS
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.pieces import NOTHING, Pieces, die, drawn, seat_mark
from spieltisch.games.pirates.scene.targets import piece_id

MOST_CUBES_DRAWN = 12
ISLAND_LETTERS = {colour[0]: colour for colour in COLOURS}


@dataclass(frozen=True)
class Berth:
    """One place of the chart. Its tokens lie on the piece, but are pieces of their own."""

    name: str
    look: str
    piece: Markup
    tokens: list[Markup] = field(default_factory=list)
    ships: list[int] = field(default_factory=list)


def columns(make: Pieces) -> list[list[Berth]]:
    chart = make.at.content.chart
    laid = [(chart.column[place], chart.height[place], _card(make, place)) for place in range(chart.places)]
    laid += [
        (column, height, _landmark(make, column, height, mark)) for column, height, mark in chart.landmarks
    ]
    laid.sort(key=lambda each: each[:2])
    return [[berth for at, _, berth in laid if at == column] for column in range(1, chart.column[chart.gulf])]


def _ships(make: Pieces, place: int) -> list[int]:
    return [pirate.seat for pirate in make.at.state.pirates if pirate.ship == place]


def forts_at(make: Pieces, site: str) -> list[Markup]:
    at, found = make.at, []
    for key, where in at.view["forts"].items():
        if where == site:
            fort, open_to_attack = at.index("forts", key), piece_id("fort", key) in make.offer.targets
            tip = "" if open_to_attack or at.view["over"] else tips.fort_chance(at, fort)
            near = at.step["step"] == "sail" and piece_id("place", site) in make.offer.targets
            found.append(
                make.component("fort", key, tip=tip, badge=tips.fort_badge(at, fort) if near else "")
            )
    return found


def _card(make: Pieces, place: int) -> Berth:
    at, _ = make.at, make.at.words
    name, kind = at.content.chart.names[place], at.state.kind_at(place)
    lying, ships = at.view["places"][name], _ships(make, place)
    if kind == NONE:
        cash, sea = at.content.numbers.cash, lying["open_sea"]
        text = (
            _("Take %(cash)s", cash=terms.doubloons(_, cash))
            if sea
            else _("A new card comes when the turn ends.")
        )
        face = at.faces.icon("doubloons", cash) if sea else NOTHING
        piece = make.piece("place", name, face, _("Open sea"), text, look="pi-open-sea")
        return Berth(name, "pi-sea", piece, ships=ships)
    card = at.state.card_at(place)
    # The card's key in the id makes a new card a new element, which is dealt with an animation.
    look = f"{name}-{card.key}"
    if kind == Kind.LOCATION:
        piece = make.component("card", card.key, named=("place", name))
        return Berth(look, "pi-location", piece, _tokens(make, place), ships)
    owners = [pirate.seat for pirate in at.state.pirates if card.asset in pirate.assets]
    markers = Markup('<span class="pi-markers">{}</span>').format(NOTHING.join(map(seat_mark, owners)))
    built = _("Built by %(names)s.", names=_.all_of([at.names[seat] for seat in owners])) if owners else ""
    tip = terms.lines(built, tips.asset_worth(at, card.asset))
    piece = make.component(
        "card", card.key, named=("place", name), over=markers if owners else NOTHING, tip=tip
    )
    return Berth(look, "pi-for-sale", piece, ships=ships)


def _tokens(make: Pieces, place: int) -> list[Markup]:
    at, _ = make.at, make.at.words
    name = at.content.chart.names[place]
    lying, tokens = at.view["places"][name], []
    if lying["tile"] == "rum":
        cost = terms.doubloons(_, at.content.numbers.rum_price)
        text = _("Buy 1 rum for %(cost)s, or trade 1 for a scroll.", cost=cost)
        tokens.append(make.piece("value", name, at.faces.icon("rum-market"), _("Rum market"), text))
    elif lying["tile"]:
        text = _("Adds a cube to %(island)s.", island=_(terms.ISLANDS[lying["tile"]]))
        face = at.faces.icon(lying["tile"]) + Markup('<i class="pi-cube"></i>')
        tokens.append(make.piece("value", name, face, _("Value tile"), text))
    if lying["market"]:
        owner, gives = lying["market_owner"], at.content.markets[at.state.markets[place]].gives
        worth = tips.worth(at, [gives], at.state.pirates[owner])
        tip = terms.lines(_("It belongs to %(name)s.", name=at.names[owner]), worth)
        named, look = ("market-at", name), f"seat-{owner}"
        tokens.append(
            make.component("market", lying["market"], named=named, over=seat_mark(owner), tip=tip, look=look)
        )
    return tokens + forts_at(make, name)


def _landmark(make: Pieces, column: int, height: int, mark: str) -> Berth:
    at, _ = make.at, make.at.words
    if mark not in ISLAND_LETTERS:
        return Berth(f"rock-{column}-{height}", "pi-landmark", drawn("rock"))
    colour = ISLAND_LETTERS[mark]
    cubes, value = at.view["islands"][colour], at.view["treasure_values"][colour]
    face = _.render(
        "island.html",
        faces=at.faces,
        colour=colour,
        cubes=cubes,
        drawn=min(cubes, MOST_CUBES_DRAWN),
        value=value,
    )
    text = _(
        "Cubes: %(cubes)d. At the end, each treasure of this kind would score %(points)s.",
        cubes=cubes,
        points=terms.points(_, value),
    )
    values = list(at.content.numbers.treasure_values)
    scale = ", ".join(f"{values.index(worth)}+ → {worth}" for worth in dict.fromkeys(values))
    tip = _("Cubes and points: %(scale)s", scale=scale)
    return Berth(
        colour, "pi-landmark", make.piece("island", colour, face, _(terms.ISLANDS[colour]), text, tip=tip)
    )


def harbours(make: Pieces) -> dict[str, Berth]:
    at, _ = make.at, make.at.words
    chart, track = at.content.chart, at.state.track
    stages = {
        chart.start: (),
        chart.gulf: tuple(track.gulf.spec),
        chart.maracaibo: (track.maracaibo.spec,),
    }
    found = {}
    for place, effects in stages.items():
        name, title = chart.names[place], tips.place_name(at, place)
        face = _.render("harbour.html", faces=at.faces, name=name, title=title, stages=effects)
        text = ("\n" + _("Then:") + " ").join(at.faces.sentence(stage) for stage in effects)
        piece = make.piece(
            "place", name, face, title, text or _("Every round begins here."), look="pi-harbour"
        )
        found[name] = Berth(name, f"pi-at-{name}", piece, forts_at(make, name), _ships(make, place))
    return found


def last_roll(make: Pieces) -> Markup:
    """The dice as they lie. Its id changes with each roll, so that they tumble."""
    at, _ = make.at, make.at.words
    rolled = [(colour, value) for colour, value in zip(COLOURS, at.view["dice"], strict=True) if value]
    if not rolled:
        return NOTHING
    face = NOTHING.join(die(_, colour, value) for colour, value in rolled)
    text = ", ".join(f"{_(terms.DICE[colour])}: {value}" for colour, value in rolled)
    return make.piece("roll", "".join(str(value) for _colour, value in rolled), face, _("Last roll"), text)


def pile(make: Pieces) -> Markup:
    at, _ = make.at, make.at.words
    left = len(at.view["pile"])
    face = Markup('<span class="pi-print">{}</span>').format(at.faces.back("card"))
    return make.piece("deck", "cards", face, _("Draw pile"), terms.cards_left(_, left), badge=str(left))
