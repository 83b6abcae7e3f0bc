"""Effects as features: how much of each kind of reward they give, whatever card they stand on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Features
from spieltisch.core.util.vecs import ints
from spieltisch.games.pirates.pack.codes import Verb, is_gain, is_list
from spieltisch.games.pirates.pack.content import Asset, CompiledEffect
from spieltisch.games.pirates.rules.gains import amount
from spieltisch.games.pirates.rules.pirate import Pirate

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

# The verbs that share a feature. All others share the last one.
KINDS_OF_REWARD: Final = (
    (Verb.DOUBLOONS,),
    (Verb.POINTS,),
    (Verb.RUM, Verb.RUM_MARKET),
    (Verb.CANNONS,),
    (Verb.TREASURE,),
    (Verb.BURY,),
    (Verb.RAID,),
    (Verb.EXPLORE,),
    (Verb.UPGRADE,),
    (Verb.FIGUREHEAD, Verb.DRAW_FIGUREHEADS),
    (Verb.BUY,),
    (Verb.RESIDENCE,),
    (Verb.QUEST,),
    (Verb.BLACK_MARKET, Verb.PLACE_MARKET, Verb.USE_MARKET),
    (Verb.ATTACK,),
)
REWARDS: Final = 16
REWARD_FEATURES: Final = ints(
    [*(at for at, verbs in enumerate(KINDS_OF_REWARD) if verb in verbs), REWARDS - 1][0]
    for verb in range(Verb.ANY_ORDER + 1)
)
# Of several alternatives, each counts by this much.
ALTERNATIVE: Final = 0.5


def add_reward(
    state: PiratesState, pirate: Pirate, effect: CompiledEffect, block: i64, weight: float, features: Features
) -> None:
    """Add what an effect would give the pirate to a block of `REWARDS` features."""
    verb = effect.verb
    if is_list(verb) or verb == Verb.EITHER:
        share = weight if is_list(verb) else weight * ALTERNATIVE
        for part in effect.parts:
            add_reward(state, pirate, part, block, share, features)
    else:
        features.add(block + REWARD_FEATURES[verb], weight * reward_size(state, pirate, effect))


def reward_size(state: PiratesState, pirate: Pirate, effect: CompiledEffect) -> float:
    verb = effect.verb
    if is_gain(verb):
        return float(amount(state, pirate, effect))
    if verb in (Verb.RAID, Verb.EXPLORE):
        return 1.0 + float(effect.amount) / 4.0
    return float(effect.amount) if verb in (Verb.TREASURE, Verb.BURY, Verb.UPGRADE, Verb.QUEST) else 1.0


def asset_worth(state: PiratesState, pirate: Pirate, asset: Asset) -> float:
    """The points that an asset would score for the pirate as things stand. A doubloon counts as a third."""
    worth, incomes = float(asset.points), float(state.content.numbers.rounds - state.round + 1)
    for effect in asset.end:
        worth += float(amount(state, pirate, effect))
    for effect in asset.income:
        worth += incomes * float(amount(state, pirate, effect)) / (1.0 if effect.verb == Verb.POINTS else 3.0)
    return worth
