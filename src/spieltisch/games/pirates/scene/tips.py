"""What a piece would bring, in words. Every number comes from the rules' own functions."""

from collections.abc import Iterable

from spieltisch.games.pirates.pack.codes import COLOURS, DIE_FACES, NONE, RUM_BARREL, Kind, Per, Power, Verb
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.pack.vocabulary import COLOURS as COLOUR_NAMES
from spieltisch.games.pirates.rules.cards import is_unbuilt, price
from spieltisch.games.pirates.rules.forts import fort_at
from spieltisch.games.pirates.rules.gains import amount
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.quests import quest_points, quest_progress
from spieltisch.games.pirates.rules.sailing import steps_to
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.context import Viewpoint
from spieltisch.games.pirates.scene.odds import fort_odds, percent


def place_name(at: Viewpoint, place: int) -> str:
    _, name = at.words, at.content.chart.names[place]
    if name in terms.HARBOURS:
        return _(terms.HARBOURS[name])
    key = at.state.card_key(place)
    return at.faces.name("card", key) if key else _("Open sea")


def worth(at: Viewpoint, effects: Iterable[CompiledEffect], pirate: Pirate | None = None) -> str:
    """What the effects that count something come to, as things stand."""
    _, totals = at.words, dict[int, int]()
    for effect in effects:
        for part in effect.parts if effect.verb == Verb.ANY_ORDER else [effect]:
            if part.per != NONE and part.verb <= Verb.POINTS:
                totals[part.verb] = totals.get(part.verb, 0) + amount(at.state, pirate or at.me, part)
    sums = [(terms.points if verb == Verb.POINTS else terms.doubloons)(_, n) for verb, n in totals.items()]
    return _("As things stand: %(gain)s.", gain=_.all_of(sums)) if sums else ""


def asset_worth(at: Viewpoint, asset: int, pirate: Pirate | None = None) -> str:
    """Immediate effects count only for one who does not own it yet."""
    owned = at.content.assets[asset]
    return worth(at, [*([] if pirate else [owned.now]), *owned.income, *owned.end], pirate)


def quest_standing(at: Viewpoint, key: str, pirate: Pirate) -> tuple[str, int, str]:
    """Its progress as "have/need", its points as things stand, and both in words."""
    _, quest = at.words, at.index("quests", key)
    goals, have = at.content.quests[quest], quest_progress(at.state, pirate, quest)
    need = goals.upper_need if have < goals.upper_need else goals.lower_need
    points = quest_points(at.state, pirate, quest, pirate.powers[Power.LOWER_QUESTS] > 0)
    text = _("Progress: %(have)d of %(need)d.", have=have, need=need)
    return (
        f"{have}/{need}",
        points,
        text + " " + _("As things stand: %(gain)s.", gain=terms.points(_, points)),
    )


def fort_chance(at: Viewpoint, fort: int, weakened: int = 0, rolls: int | None = None) -> str:
    _, odds = at.words, fort_odds(at.state, fort, weakened, rolls)
    if odds.plain == 1:
        return _("Any die beats the fort.")
    if odds.plain == 0:
        text = _("Even the best die falls short of the fort by %(short)d.", short=odds.need - DIE_FACES)
    else:
        chance = percent(odds.plain)
        text = _("The fort needs a die of %(need)d: a chance of %(chance)d%%.", need=odds.need, chance=chance)
    if odds.bribing > odds.plain:
        text += " " + _("With all you can bribe: %(chance)d%%.", chance=percent(odds.bribing))
    return text


def fort_badge(at: Viewpoint, fort: int, weakened: int = 0) -> str:
    _ = at.words
    return _("%(chance)d%%", chance=percent(fort_odds(at.state, fort, weakened).plain))


def purchase_refusal(at: Viewpoint, place: int, surcharge: int, purse: int) -> str:
    """Why the card there cannot be had with so many doubloons, or nothing."""
    _, card = at.words, at.state.card_at(place)
    if card.kind == Kind.RESIDENCE and card.asset in at.me.assets:
        return _("You have built here already.")
    with_rum = card.kind != Kind.RESIDENCE and at.me.tally[Per.RUM] > 0
    if price(at.me, card, surcharge, with_rum) <= purse:
        return ""
    cost = terms.doubloons(_, price(at.me, card, surcharge, False))
    return _("It costs you %(cost)s, and you have %(purse)d.", cost=cost, purse=purse)


def first_marker(at: Viewpoint, place: int) -> str:
    _, card = at.words, at.state.card_at(place)
    if card.kind != Kind.RESIDENCE or not is_unbuilt(at.state, card):
        return ""
    return _("The first marker earns %(points)s.", points=terms.points(_, at.content.numbers.first_marker))


def voyage(at: Viewpoint, place: int) -> str:
    """What would happen if the ship sailed there."""
    _, state, chart, numbers = at.words, at.state, at.content.chart, at.content.numbers
    way = _("%(steps)s away.", steps=terms.steps(_, steps_to(state)[place]))
    if place == chart.maracaibo:
        last = state.round == numbers.rounds
        return _("This begins the end of the game.") if last else _("This ends the round.")
    if place == chart.gulf:
        return terms.lines(way, _("Next turn you must sail on to Maracaibo."))
    cash = terms.doubloons(_, numbers.cash)
    if state.kind_at(place) == NONE:
        return way
    rivals = [rival.seat for rival in state.pirates if rival.ship == place and rival.seat != at.me.seat]
    toll = min(len(rivals) * numbers.toll, at.me.doubloons)
    if toll:
        names = _.all_of([at.names[seat] for seat in rivals])
        way += " " + _("Toll: %(toll)s to %(names)s.", toll=terms.doubloons(_, toll), names=names)
    if state.kind_at(place) == Kind.LOCATION:
        return terms.lines(way, *_location(at, place))
    card = state.card_at(place)
    if refusal := purchase_refusal(at, place, 0, at.me.doubloons - toll):
        return terms.lines(way, refusal, _("You would take %(cash)s.", cash=cash))
    cost = terms.doubloons(_, price(at.me, card, 0, False))
    deal = _("Pay %(cost)s for it, or take %(cash)s.", cost=cost, cash=cash)
    return terms.lines(way, deal, first_marker(at, place))


def _location(at: Viewpoint, place: int) -> list[str]:
    _, state, said = at.words, at.state, []
    if 0 <= state.tiles[place] < COLOURS:
        said.append(
            _("Adds a cube to %(island)s.", island=_(terms.ISLANDS[COLOUR_NAMES[state.tiles[place]]]))
        )
    elif state.tiles[place] == RUM_BARREL:
        said.append(_("You may use the rum market."))
    if state.markets[place] != NONE and state.market_owners[place] == at.me.seat:
        market = at.content.markets[state.markets[place]]
        text = _("Your black market: %(effect)s", effect=at.faces.sentence(market.gives.spec))
        said.append(f"{text} {worth(at, [market.gives])}".strip())
    said.append(_("You may upgrade your ship, and then take the action."))
    if (fort := fort_at(state, place)) != NONE:
        said.append(_("Or attack instead.") + " " + fort_chance(at, fort))
    return said
