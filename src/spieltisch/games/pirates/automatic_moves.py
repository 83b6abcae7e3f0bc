"""The decisions that a table answers for a person, since one answer is at least as good as every other.

Like the rules themselves, this takes it that more doubloons or points, or the same ones sooner, do no harm.
It reads only what is public.
"""

from collections.abc import Iterator, Sequence

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import has_bit
from spieltisch.games.pirates.pack.codes import (
    ANY,
    COLOURS,
    NONE,
    Verb,
    buried_counter,
    is_gain,
    is_list,
    track_site,
)
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.pack.fixed_gains import is_fixed_gain
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.effects import choosing_move, is_ready, subject_of
from spieltisch.games.pirates.rules.forts import fort_at
from spieltisch.games.pirates.rules.gains import amount
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.rules.step_fields import kind_of, space_of, swords_of, to_order_of
from spieltisch.games.pirates.rules.steps import Step
from spieltisch.games.pirates.rules.visit_limit import is_exhausted

# Effects that set off no other effect, take no treasure, and neither start an attack nor bring an asset.
SELF_CONTAINED = (Verb.COLLECT, Verb.CUBE, Verb.QUEST, Verb.PLAY_QUEST, Verb.TWO_DICE, Verb.STRENGTH)


def automatic_move(state: PiratesState) -> int | None:
    step = state.pending[state.depth - 1]
    match kind_of(step):
        case Step.SPEND:
            return _spare_raid_option(state, swords_of(step))
        case Step.ORDER:
            end = state.depth - 1
            entries = [state.pending[at] for at in range(end - to_order_of(step), end)]
            first = next((entry for entry in entries if _pays_fixed_gain(state, entry)), None)
            first = _before_cubes(state, entries) if first is None else first
            return None if first is None else _action(state, choosing_move(first), subject_of(first))
        case Step.AROUND:
            return _only_space_on_its_side(state, space_of(step))
        case Step.TRIGGER_MARKET:
            return _market_that_pays_most(state)
    return None


def _spare_raid_option(state: PiratesState, swords: int) -> int | None:
    """A raid option with a fixed gain, if the swords pay for every option that is in reach."""
    first = state.content.moves.first[Move.SPEND]
    options = {
        action: state.content.options[action - first]
        for action in state.actions()
        if state.content.moves.verb[action] == Move.SPEND
    }
    if sum(option.price for option in options.values()) > swords:
        return None
    # An option that leads to an asset may bring another option, which would need swords too.
    if _most_treasures(state, [option.gives for option in options.values()]) is None:
        return None
    return next((action for action, option in options.items() if is_fixed_gain(option.gives)), None)


def _before_cubes(state: PiratesState, entries: Sequence[int]) -> int | None:
    """The one pending effect that adds no cube, if nothing is lost by adding the cubes after it.

    A failed attack would cancel them, and a treasure from an empty island would not take one away.
    """
    if any(kind_of(entry) != Step.EFFECT for entry in entries):
        return None
    effects = {entry: state.content.effects[subject_of(entry)] for entry in entries}
    others = [entry for entry in entries if effects[entry].verb != Verb.CUBE]
    if len(others) != 1 or not is_ready(state, others[0], Choices()):
        return None
    treasures = _most_treasures(state, [effects[others[0]]])
    return others[0] if treasures is not None and treasures <= min(state.islands) else None


def _only_space_on_its_side(state: PiratesState, explorer: int) -> int | None:
    """A space with a fixed gain that will be used anyway, as it is the only one ahead or behind."""
    spaces = [action - state.content.moves.first[Move.VISIT] for action in state.actions()]
    for side in ([at for at in spaces if at > explorer], [at for at in spaces if at < explorer]):
        if len(side) == 1 and _space_pays_fixed_gain(state, side[0]):
            return _action(state, Move.VISIT, side[0])
    return None


def _market_that_pays_most(state: PiratesState) -> int | None:
    """The black market that pays the most, if all of them pay only points, or all only doubloons."""
    first = state.content.moves.first[Move.TRIGGER]
    gives = {action: state.content.markets[state.markets[action - first]].gives for action in state.actions()}
    if {effect.verb for effect in gives.values()} not in ({Verb.POINTS}, {Verb.DOUBLOONS}):
        return None
    return max(gives, key=lambda action: amount(state, state.me, gives[action]))


def _action(state: PiratesState, verb: int, which: int) -> int:
    return state.content.moves.first[verb] + which


def _pays_fixed_gain(state: PiratesState, entry: int) -> bool:
    if kind_of(entry) == Step.VISIT:
        return _space_pays_fixed_gain(state, space_of(entry))
    effect = state.content.effects[subject_of(entry)]
    return is_fixed_gain(effect) and is_ready(state, entry, Choices())


def _space_pays_fixed_gain(state: PiratesState, space: int) -> bool:
    return (
        fort_at(state, track_site(space)) == NONE
        and not is_exhausted(state, space)
        and is_fixed_gain(state.track.gives[space])
    )


def _most_treasures(state: PiratesState, effects: Sequence[CompiledEffect]) -> int | None:
    """The most treasures that these effects can take. None if they may lead to more than it can foresee.

    It follows treasures, burials and black market tiles to their rewards. Exploring, raiding, attacking and
    all that brings an asset is more than it can foresee, and so is a reward that takes another treasure.
    """
    direct = [each for effect in effects for each in _single_effects(effect)]
    treasures = sum(effect.amount for effect in direct if effect.verb == Verb.TREASURE)
    verbs, followed = {effect.verb for effect in direct}, set[int]()
    while verbs - followed:
        verb = min(verbs - followed)
        followed.add(verb)
        rewards = _rewards(state, verb, any_colour=treasures > 0)
        if rewards is None:
            return None
        further = {each.verb for reward in rewards for each in _single_effects(reward)}
        if Verb.TREASURE in further:
            return None
        verbs |= further
    return treasures


def _single_effects(effect: CompiledEffect) -> Iterator[CompiledEffect]:
    if is_list(effect.verb) or effect.verb == Verb.EITHER:
        for part in effect.parts:
            yield from _single_effects(part)
    else:
        yield effect


def _rewards(state: PiratesState, verb: int, any_colour: bool) -> list[CompiledEffect] | None:
    """All that an effect with this verb can set off directly, or None if that is not known.

    With `any_colour`, the pirate may have a treasure of any colour to bury by then.
    """
    content, pirate = state.content, state.me
    if is_gain(verb) or verb in SELF_CONTAINED:
        return []
    if verb == Verb.TREASURE:
        return [spot.gives for at, spot in enumerate(content.hideout) if has_bit(pirate.hideout, at)]
    if verb == Verb.BLACK_MARKET:
        markets = [content.markets[side] for side in state.sides]
        return [market.gives for market in markets if not has_bit(pirate.tiles, market.tile)]
    if verb == Verb.BURY:
        colours = [
            colour
            for colour in range(COLOURS)
            if any_colour or pirate.tally[colour] > pirate.tally[buried_counter(colour)]
        ]
        return [
            spot.gives
            for at, spot in enumerate(content.burial)
            if has_bit(pirate.burial, at) and not has_bit(pirate.buried, at) and spot.kind in (*colours, ANY)
        ]
    return None
