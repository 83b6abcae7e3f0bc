"""Effects that trigger each other without end.

Nearly all that an effect can set off is used up: a card, ship slot, scroll, fort, figurehead or burial space
works once in a game, a raid option once in a turn, and a track space twice. Three things are not: a black
market, a step trade, and a hideout space that `leave_treasure` frees again. Only they can form a loop.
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
class Link:
    """A component that can work any number of times in one turn."""

    path: KeyPath
    kind: Literal["black market", "hideout space", "trade_step of"]
    key: str
    effects: tuple[Effect, ...]
    """All that it gives, nested effects too."""
    takes: str = "any"


Chain = list[tuple[str, Link]]
"""Each component that is set off in turn, after the verb that does it."""


def check_loops(pack: PiratesPack) -> Iterator[ValidationIssue]:
    links, named = list(_links(pack)), set[Link]()
    for link in links:
        if link not in named and (chain := _loop(link, links)):
            named.update(each for _, each in chain)
            yield ValidationIssue(link.path, _described(chain))


def _described(chain: Chain) -> Message:
    steps = [
        messages.SETS_OFF(verb=verb, link=messages.LINKS[link.kind](key=link.key)) for verb, link in chain
    ]
    way = reduce(lambda first, second: messages.WHOSE(first=first, second=second), steps)
    freed = any(link.kind == "hideout space" for _, link in chain)
    return messages.ENDLESS(way=messages.AND_FREES(way=way) if freed else way)


def _links(pack: PiratesPack) -> Iterator[Link]:
    for key, market in pack.black_markets.items():
        yield Link(("black_markets", key), "black market", key, tuple(all_effects(market.gives)))
    for key, spot in pack.hideout.items():
        yield Link(("hideout", key), "hideout space", key, tuple(all_effects(spot.gives)), spot.kind)
    for path, power in parts(pack):
        if isinstance(power, Power) and power.trade_step:
            owner = str(path[2] if path[0] == "ship" else path[1])
            yield Link(path[:-2], "trade_step of", owner, tuple(all_effects(power.gives or ())))


def _loop(start: Link, links: list[Link]) -> Chain:
    """The shortest way from a component back to itself, if there is one."""
    repeated = {"leave_treasure", "explore", "go_back"}
    while True:
        ways = _ways_from(start, links, repeated)
        # A loop can count on a verb only if it sets that verb off itself, each time round.
        kept = repeated & {effect.verb for link in ways for effect in link.effects}
        if kept == repeated:
            return ways.get(start, [])
        repeated = kept


def _ways_from(start: Link, links: list[Link], repeated: set[str]) -> dict[Link, Chain]:
    ways: dict[Link, Chain] = {}
    queue, tried = [start], set[tuple[str, str | None]]()
    for link in queue:
        for effect in link.effects:
            if (trigger := (effect.verb, effect.kind)) in tried:
                continue
            tried.add(trigger)
            before = [] if link is start else ways[link]
            for other in links:
                if _sets_off(*trigger, other, repeated) and other not in ways:
                    ways[other] = [*before, (trigger[0], other)]
                    queue.append(other)
    return ways


def _sets_off(verb: str, colour: str | None, link: Link, repeated: set[str]) -> bool:
    if link.kind == "black market":
        return verb == "use_market"
    if link.kind == "trade_step of":
        return verb == "explore"
    if verb == "treasure":
        return "leave_treasure" in repeated and (colour not in COLOURS or link.takes in (colour, "any"))
    # An explorer who goes to and fro finds the treasure that was left, and stows it again.
    return verb in ("explore", "go_back") and {"leave_treasure", "explore", "go_back"} <= repeated
