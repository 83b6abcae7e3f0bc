"""Effects that trigger each other without end.

Nearly all that an effect can set off is used up: a card, ship slot, scroll, fort, figurehead or burial space
works once in a game, and a raid option once in a turn. A loop through a track space is cut short in play, by
`rules/visit_limit.py`. Three things remain: a black market, a step trade, and a hideout space that
`leave_treasure` frees again. Only they can form a loop.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from spieltisch.core.errors import KeyPath, ValidationIssue
from spieltisch.core.i18n import Message
from spieltisch.core.packs.model import parts
from spieltisch.games.pirates.pack import messages
from spieltisch.games.pirates.pack.schema import PiratesPack
from spieltisch.games.pirates.pack.vocabulary import COLOURS, Effect, Power, all_effects


@dataclass(frozen=True, eq=False)
class Repeatable:
    """A component that can work any number of times in one turn."""

    path: KeyPath
    kind: Literal["black market", "hideout space", "trade_step of"]
    key: str
    effects: tuple[Effect, ...]
    """All that it gives, nested effects too."""
    takes: str = "any"


Chain = list[tuple[str, Repeatable]]
"""Each component that is set off in turn, after the verb that does it."""


def check_loops(pack: PiratesPack) -> Iterator[ValidationIssue]:
    """An issue for each loop of components that trigger each other."""
    components, named = list(_repeatables(pack)), set[Repeatable]()
    for component in components:
        if component not in named and (chain := _loop(component, components)):
            named.update(each for _, each in chain)
            yield ValidationIssue(component.path, _described(chain))


def _described(chain: Chain) -> Message:
    steps = [
        messages.SETS_OFF(verb=verb, link=messages.LINKS[component.kind](key=component.key))
        for verb, component in chain
    ]
    way = reduce(lambda first, second: messages.WHOSE(first=first, second=second), steps)
    freed = any(component.kind == "hideout space" for _, component in chain)
    return messages.ENDLESS(way=messages.AND_FREES(way=way) if freed else way)


def _repeatables(pack: PiratesPack) -> Iterator[Repeatable]:
    for key, market in pack.black_markets.items():
        yield Repeatable(("black_markets", key), "black market", key, tuple(all_effects(market.gives)))
    for key, spot in pack.hideout.items():
        yield Repeatable(("hideout", key), "hideout space", key, tuple(all_effects(spot.gives)), spot.kind)
    for path, power in parts(pack):
        if isinstance(power, Power) and power.trade_step:
            owner = str(path[2] if path[0] == "ship" else path[1])
            yield Repeatable(path[:-2], "trade_step of", owner, tuple(all_effects(power.gives or ())))


def _loop(start: Repeatable, components: list[Repeatable]) -> Chain:
    """The shortest chain from a component back to itself. It is empty if there is none."""
    repeated = {"leave_treasure", "explore", "go_back"}
    while True:
        chains = _chains_from(start, components, repeated)
        # A loop can count on a verb only if it sets that verb off itself, each time round.
        kept = repeated & {effect.verb for component in chains for effect in component.effects}
        if kept == repeated:
            return chains.get(start, [])
        repeated = kept


def _chains_from(
    start: Repeatable, components: list[Repeatable], repeated: set[str]
) -> dict[Repeatable, Chain]:
    """The shortest chain to each component that `start` can set off, directly or not."""
    chains: dict[Repeatable, Chain] = {}
    queue, tried = [start], set[tuple[str, str | None]]()
    for component in queue:
        for effect in component.effects:
            if (trigger := (effect.verb, effect.kind)) in tried:
                continue
            tried.add(trigger)
            before = [] if component is start else chains[component]
            for other in components:
                if _sets_off(*trigger, other, repeated) and other not in chains:
                    chains[other] = [*before, (trigger[0], other)]
                    queue.append(other)
    return chains


def _sets_off(verb: str, colour: str | None, component: Repeatable, repeated: set[str]) -> bool:
    """Whether an effect can trigger the component, given the verbs that recur each time round the loop."""
    if component.kind == "black market":
        return verb == "use_market"
    if component.kind == "trade_step of":
        return verb == "explore"
    if verb == "treasure":
        return "leave_treasure" in repeated and (colour not in COLOURS or component.takes in (colour, "any"))
    # An explorer who goes to and fro finds the treasure that was left, and stows it again.
    return verb in ("explore", "go_back") and {"leave_treasure", "explore", "go_back"} <= repeated
