"""Texts for tooltips: what a piece would give the pirate. Every number comes from the rules' functions."""

from collections.abc import Iterable

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import (
    COLOURS,
    DIE_FACES,
    NONE,
    RUM_BARREL,
    Kind,
    Per,
    Power,
    Verb,
    is_doubloons_or_points,
)
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.pack.vocabulary import COLOURS as COLOUR_NAMES
from spieltisch.games.pirates.rules.cards import is_unbuilt, price
from spieltisch.games.pirates.rules.forts import fort_at
from spieltisch.games.pirates.rules.gains import amount
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.quests import quest_points, quest_progress
from spieltisch.games.pirates.rules.sailing import steps_to
from spieltisch.games.pirates.rules.visit_limit import is_exhausted
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.odds import FortOdds, fort_odds, percent


def place_name(context: DrawContext, place: int) -> str:
    _, name = context.translator, context.content.chart.names[place]
    if name in terms.HARBOURS:
        return _(terms.HARBOURS[name])
    key = context.state.card_key(place)
    return context.faces.name("card", key) if key else _("Open sea")


def counted_parts(effects: Iterable[CompiledEffect]) -> list[CompiledEffect]:
    """The parts of the effects that pay doubloons or points per counted thing."""
    return [
        part
        for effect in effects
        for part in (effect.parts if effect.verb == Verb.ANY_ORDER else (effect,))
        if part.per != NONE and is_doubloons_or_points(part.verb)
    ]


def current_gain(
    context: DrawContext, effects: Iterable[CompiledEffect], pirate: Pirate | None = None
) -> str:
    """A sentence on what the effects that pay per counted thing would give now. Empty without any."""
    return _gain(context, counted_parts(effects), pirate)


def _gain(context: DrawContext, counted: list[CompiledEffect], pirate: Pirate | None) -> str:
    if not counted:
        return ""
    totals: dict[int, int] = {}
    for part in counted:
        totals[part.verb] = totals.get(part.verb, 0) + amount(context.state, pirate or context.me, part)
    return _describe_gain(context.translator, tuple(totals.items()))


@cached
def _describe_gain(_: Translator, totals: tuple[tuple[int, int], ...]) -> str:
    sums = [(nouns.points if verb == Verb.POINTS else nouns.doubloons)(_, n) for verb, n in totals]
    return _("As things stand: %(gain)s.", gain=_.all_of(sums))


def asset_gain(context: DrawContext, asset: int, pirate: Pirate | None = None) -> str:
    """The `current_gain` of an asset for its owner `pirate`. Without an owner it is for the viewer as a
    buyer, and includes the immediate effects.
    """
    return _gain(context, _counted_of_asset(context.game, asset, pirate is None), pirate)


@cached
def _counted_of_asset(game: Pirates, asset: int, with_immediate: bool) -> list[CompiledEffect]:
    owned = game.content.assets[asset]
    return counted_parts([*([owned.now] if with_immediate else []), *owned.income, *owned.end])


def market_gain(context: DrawContext, market: int, owner: Pirate) -> str:
    return current_gain(context, [context.content.markets[market].gives], owner)


def quest_status(context: DrawContext, key: str, pirate: Pirate) -> tuple[str, int, str]:
    """A quest's progress as "have/need", the points that it would score now, and both as a text."""
    quest = context.index("quests", key)
    goals, have = context.content.quests[quest], quest_progress(context.state, pirate, quest)
    need = goals.upper_need if have < goals.upper_need else goals.lower_need
    points = quest_points(context.state, pirate, quest, pirate.powers[Power.LOWER_QUESTS] > 0)
    return f"{have}/{need}", points, _describe_progress(context.translator, have, need, points)


@cached
def _describe_progress(_: Translator, have: int, need: int, points: int) -> str:
    text = _("Progress: %(have)d of %(need)d.", have=have, need=need)
    return text + " " + _("As things stand: %(gain)s.", gain=nouns.points(_, points))


def fort_chance(context: DrawContext, fort: int, weakened: int = 0, rolls: int | None = None) -> str:
    return _describe_odds(context.translator, fort_odds(context.state, fort, weakened, rolls))


@cached
def _describe_odds(_: Translator, odds: FortOdds) -> str:
    if odds.without_bribes == 1:
        return _("Any die beats the fort.")
    if odds.without_bribes == 0:
        text = _("Even the best die falls short of the fort by %(short)d.", short=odds.need - DIE_FACES)
    else:
        chance = percent(odds.without_bribes)
        text = _("The fort needs a die of %(need)d: a chance of %(chance)d%%.", need=odds.need, chance=chance)
    if odds.with_bribes > odds.without_bribes:
        text += " " + _("With all you can bribe: %(chance)d%%.", chance=percent(odds.with_bribes))
    return text


def fort_badge(context: DrawContext, fort: int, weakened: int = 0) -> str:
    _ = context.translator
    return _("%(chance)d%%", chance=percent(fort_odds(context.state, fort, weakened).without_bribes))


def exhausted_space_tip(context: DrawContext, space: int) -> str:
    """Why a space of the track would give nothing if it were used now. Empty if it would pay."""
    _ = context.translator
    if not is_exhausted(context.state, space):
        return ""
    if context.content.revision.space_pays_twice_a_turn:
        return _("It has paid twice in this turn, and gives nothing more.")
    return _("It gives nothing now, because it would set itself off for ever.")


def purchase_refusal(context: DrawContext, place: int, surcharge: int, doubloons: int) -> str:
    """Why the pirate cannot buy or build on the card at `place` with `doubloons`. Empty if they can."""
    _, card = context.translator, context.state.card_at(place)
    if card.kind == Kind.RESIDENCE and card.asset in context.me.assets:
        return _("You have built here already.")
    with_rum = card.kind != Kind.RESIDENCE and context.me.tally[Per.RUM] > 0
    if price(context.me, card, surcharge, with_rum) <= doubloons:
        return ""
    cost = nouns.doubloons(_, price(context.me, card, surcharge, False))
    return _("It costs you %(cost)s, and you have %(purse)d.", cost=cost, purse=doubloons)


def first_marker_tip(context: DrawContext, place: int) -> str:
    _, card = context.translator, context.state.card_at(place)
    if card.kind != Kind.RESIDENCE or not is_unbuilt(context.state, card):
        return ""
    return _(
        "The first marker earns %(points)s.", points=nouns.points(_, context.content.numbers.first_marker)
    )


def sailing_tip(context: DrawContext, place: int) -> str:
    """What would happen if the ship sailed to `place`."""
    _, state, chart, numbers = (
        context.translator,
        context.state,
        context.content.chart,
        context.content.numbers,
    )
    distance = _("%(steps)s away.", steps=terms.steps(_, steps_to(state)[place]))
    if place == chart.maracaibo:
        last = state.round == numbers.rounds
        return _("This begins the end of the game.") if last else _("This ends the round.")
    if place == chart.gulf:
        return terms.join_lines(distance, _("Next turn you must sail on to Maracaibo."))
    cash = nouns.doubloons(_, numbers.cash)
    if state.kind_at(place) == NONE:
        return distance
    rivals = [rival.seat for rival in state.pirates if rival.ship == place and rival.seat != context.me.seat]
    toll = min(len(rivals) * numbers.toll, context.me.doubloons)
    if toll:
        names = _.all_of([context.names[seat] for seat in rivals])
        distance += " " + _("Toll: %(toll)s to %(names)s.", toll=nouns.doubloons(_, toll), names=names)
    if state.kind_at(place) == Kind.LOCATION:
        return terms.join_lines(distance, *_location_lines(context, place))
    card = state.card_at(place)
    if refusal := purchase_refusal(context, place, 0, context.me.doubloons - toll):
        return terms.join_lines(distance, refusal, _("You would take %(cash)s.", cash=cash))
    cost = nouns.doubloons(_, price(context.me, card, 0, False))
    choice = _("Pay %(cost)s for it, or take %(cash)s.", cost=cost, cash=cash)
    return terms.join_lines(distance, choice, first_marker_tip(context, place))


def _location_lines(context: DrawContext, place: int) -> list[str]:
    _, state, sentences = context.translator, context.state, []
    if 0 <= state.tiles[place] < COLOURS:
        sentences.append(
            _("Adds a cube to %(island)s.", island=_(terms.ISLANDS[COLOUR_NAMES[state.tiles[place]]]))
        )
    elif state.tiles[place] == RUM_BARREL:
        sentences.append(_("You may use the rum market."))
    if state.markets[place] != NONE and state.market_owners[place] == context.me.seat:
        market = context.content.markets[state.markets[place]]
        text = _("Your black market: %(effect)s", effect=context.faces.sentence(market.gives.spec))
        sentences.append(f"{text} {current_gain(context, [market.gives])}".strip())
    sentences.append(_("You may upgrade your ship, and then take the action."))
    if (fort := fort_at(state, place)) != NONE:
        sentences.append(_("Or attack instead.") + " " + fort_chance(context, fort))
    return sentences
