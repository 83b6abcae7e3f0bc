"""Positions on the tests' pack. Whatever a test does not name is absent: the chart is open sea, the pile and
the markets are empty, and the pirates have 10 doubloons and no commander."""

import random

from spieltisch import CHANCE
from tests.games.pirates.plain_pack import game
from tests.support.play import offered, play, random_move

RED, BLUE, YELLOW, VIOLET = range(4)
JORDAN = 1
ICONS = ["near-b", "far-b"]
FIELDS = ("covers", "buried", "has_sailed")
REST_OF_TURN = [{"step": "refill"}, {"step": "end-turn"}]


def pirate(at="start", *, doubloons=10, owns="", commander=None, quests="", explorer=0, neutral=None, **more):
    """One pirate's part of a dump.

    Other keywords are fields of a dump, or counters such as `buried_gold`. Quests are face down.
    """
    fields = {name: more.pop(name) for name in list(more) if name in FIELDS}
    tally = {counter.replace("_", "-"): many for counter, many in more.items()}
    tally.setdefault("upgrade", tally.get("cannon", 0))
    back = "gemma-grimm" if commander == "victor-vile" else "victor-vile"
    return {
        "ship": at,
        "doubloons": doubloons,
        "explorer": explorer,
        "second_explorer": neutral,
        "trail": list(range(explorer + 1)),
        "tally": tally | {"quest": len(quests.split())},
        "assets": [*([commander] if commander else []), *owns.split()],
        "boards": [commander, back] if commander else [],
        "quests": [{"quest": quest} for quest in quests.split()],
        "has_sailed": True,
        **fields,
    }


def layout(*pirates, table=None, cards=None, tiles=None, markets=None, do=None, **fields):
    """A dump in which Red is about to sail, or to resolve the effect `do`.

    `cards` and `tiles` map places to keys, and `markets` maps places to a market and its owner.
    """
    table = table or game()
    data = table.start().dump()
    seats = len(data["pirates"])
    absent = [pirate(doubloons=0 if table.players == 1 and seat else 10) for seat in range(seats)]
    data["pirates"] = [
        blank | given
        for blank, given in zip(data["pirates"], [*pirates, *absent[len(pirates) :]], strict=True)
    ]
    for name, place in data["places"].items():
        card = (cards or {}).get(name)
        market, owner = (markets or {}).get(name, (None, None))
        place.update(card=card, open_sea=not card, tile=(tiles or {}).get(name))
        place.update(market=market, market_owner=owner)
    draws = 0
    for seat, each in enumerate(data["pirates"]):
        each["tally"] = each["tally"] | {
            "black-market": sum(owner == seat for _, owner in (markets or {}).values())
        }
        each["quests"] = [{"draw": (draws := draws + 1), **quest} for quest in each["quests"]]
    pending = [{"step": "turn", "seat": fields.get("turn", RED)}]
    if do:
        pending = [{"step": "effect", "effect": do, "colour": "any"}, *REST_OF_TURN]
    return data | {"pile": [], "picked": [], "boards_shown": True, "pending": pending, **fields}


def position(*pirates, table=None, **settings):
    """The state that `layout` describes."""
    return (table or game()).position(layout(*pirates, table=table, **settings))


def arriving(card, red=None, *others, **settings):
    """Red has just sailed from the start to this card on 1a."""
    cards = {"1a": card, **settings.pop("cards", {})}
    state = position(red or pirate(), *others, cards=cards, **settings)
    state.play("sail 1a")
    return state


def roll(state, *faces):
    """Roll these faces on the yellow, green and white die, as far as they are given."""
    colours = ("gold", "emerald", "pearl")
    return play(state, *(f"roll {colour} {face}" for colour, face in zip(colours, faces, strict=False)))


def raiding(red, *faces, die=None, **settings):
    """Red raids, has rolled these faces, and has chosen `die` if it is given."""
    state = position(red, do="raid 0", **settings)
    roll(state, *faces)
    if die:
        state.play(f"die {die}")
    return state


def attacking(red, fort, *faces, die="gold", **settings):
    """Red attacks this fort, has rolled these faces, and has chosen `die` unless it is None."""
    state = position(red, do="attack 0", cards={"5a": "quay"}, forts={fort: "5a"}, **settings)
    state.play(f"attack {fort}")
    roll(state, *faces)
    if die:
        state.play(f"die {die}")
    return state


def seen(state, seat=RED):
    """A pirate's part of their own view."""
    return state.view(seat)["pirates"][seat]


def has(state, *counters, seat=RED):
    """The value of one of a pirate's counters, or a tuple for several. `points` is the score."""
    counts = seen(state, seat)["counts"] | {"points": state.scores[seat]}
    found = tuple(counts[counter] for counter in counters)
    return found[0] if len(found) == 1 else found


def swords(events):
    """The swords that the one raid among these events got."""
    (event,) = (event for event in events if event.kind == "swords")
    return event.facts["swords"]


def kinds(events):
    return [event.kind for event in events]


def spaces(state, verb="explore"):
    """The track spaces that moves with this verb offer."""
    return sorted(map(int, offered(state, verb)))


def is_to_sail(state, seat):
    return state.actor == seat and bool(offered(state, "sail"))


def final_scoring(*pirates, **settings):
    """The finished game and its last events. The last seat is in Maracaibo, and Red skips an upgrade."""
    table = settings.get("table") or game()
    data = layout(*pirates, round=3, **settings)
    data["pirates"][-1]["ship"] = "maracaibo"
    last_turn = [{"step": "seat", "seat": len(data["pirates"]) - 1}, {"step": "end-turn"}]
    state = table.position(data | {"pending": [{"step": "upgrade"}, *last_turn]})
    return state, play(state, "skip")


def final_points(*pirates, seat=RED, **settings):
    """One seat's points by step of the final scoring."""
    _, events = final_scoring(*pirates, **settings)
    return {
        event.source.removeprefix("final-"): event.points
        for event in events
        if event.final and event.seat == seat
    }


def dealt(table, seed=1, until="sail", boards=()):
    """A random set-up, up to the first move with this verb. `boards` are the first to be dealt."""
    state, rng, boards = table.start(), random.Random(seed), list(boards)
    while not any(move.split()[0] == until for move in state.moves()):
        if boards and state.actor == CHANCE and offered(state, "board"):
            state.play(f"board {boards.pop(0)}")
        else:
            state.play(random_move(state, rng))
    return state
