"""A position as JSON data. A dump holds all of it, and a view only what one seat may know."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from spieltisch.core.state import OVER
from spieltisch.core.util.bits import has_bit
from spieltisch.games.pirates.pack import codes
from spieltisch.games.pirates.pack.codes import COLOUR_NAMES, COUNTER_NAMES, NONE, TALLIED_COUNTERS, by_code
from spieltisch.games.pirates.rules.gains import count
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.quests import KNOWN, PLAYED, is_face_down
from spieltisch.games.pirates.rules.rulebook import rule_of
from spieltisch.games.pirates.rules.step_fields import SLOT_MASK, field_at, source_of
from spieltisch.games.pirates.rules.treasure import left_colour, left_space, treasure_value

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

Name = TypeVar("Name")

# `OF_THE_DIE` is missing, because a step has the colour of the die in its place.
STEP_TREASURE_KINDS = by_code(
    {code: kind for code, kind in enumerate(codes.TREASURE_KINDS) if code != codes.OF_THE_DIE}
)


def members(names: Sequence[Name], bits: int) -> list[Name]:
    """The names whose indexes are in the set `bits`."""
    return [name for at, name in enumerate(names) if has_bit(bits, at)]


def name_of(names: Sequence[Name], index: int) -> Name | None:
    """The name with this index, or None for a code such as NONE, which is negative."""
    return None if index < 0 else names[index]


def names_of(state: PiratesState, kind: str) -> Sequence[Any]:
    """The list of names called `kind`. A dump shows the name where the state has its index."""
    content = state.content
    match kind:
        case "kinds":
            return STEP_TREASURE_KINDS
        case "tiles":
            return codes.COLOURS_AND_RUM
        case "targets":
            return codes.TARGET_NAMES
        case "flags":
            return (False, True)
        case "track":
            return range(state.track.last + 1)
        case "seat_numbers":
            return range(content.seats)
        case "prices":
            return range(len(content.numbers.auction_prices))
        case "assets":
            return [asset.key for asset in content.assets]
        case "sites":
            unused = [None] * (codes.ANYWHERE - len(content.chart.names))
            on_track = [f"track {space}" for space in range(state.track.last + 1)]
            return [*content.chart.names, *unused, "anywhere", *on_track]
        case "" | "checksums":
            return range(SLOT_MASK + 1)
    return content.moves.names[kind]


def step_data(state: PiratesState, step: int) -> dict[str, Any]:
    """A pending step as JSON data: its name, its fields by label, and its source if it has one."""
    rule = rule_of(step)
    data: dict[str, Any] = {"step": rule.name}
    for field in rule.fields:
        data[field.label] = names_of(state, field.names)[field_at(step, field.shift)]
    if source_of(step) or "effect" in data:
        data["source"] = codes.SOURCE_NAMES[source_of(step)]
    return data


def _table(state: PiratesState) -> dict[str, Any]:
    """The public part of a position, apart from what the pirates own."""
    names, sites, spaces = state.content.moves.names, names_of(state, "sites"), names_of(state, "track")
    return {
        "game": state.game.name,
        "round": state.round,
        "turn": state.me.seat,
        "scores": state.scores,
        "track": list(state.track.halves),
        "places": {
            names["places"][place]: {
                "card": name_of(names["cards"], state.cards[place]),
                "open_sea": state.cards[place] == codes.OPEN_SEA,
                "tile": name_of(codes.COLOURS_AND_RUM, state.tiles[place]),
                "market": name_of(names["markets"], state.markets[place]),
                "market_owner": None if state.markets[place] == NONE else state.market_owners[place],
            }
            for place in range(len(state.cards))
        },
        "islands": dict(zip(COLOUR_NAMES, state.islands, strict=True)),
        "pile": [names["cards"][card] for card in state.pile],
        "picked": [names["cards"][card] for card in state.picked],
        "sides": [names["markets"][market] for market in state.sides],
        "forts": {
            fort: "beaten" if site == codes.BEATEN else sites[site]
            for fort, site in zip(names["forts"], state.fort_sites, strict=True)
            if site != codes.IN_BOX
        },
        "left_on_track": [
            {"space": left_space(left), "colour": COLOUR_NAMES[left_colour(left)]}
            for left in state.left_on_track
        ],
        "figurehead_market": members(names["figureheads"], state.figurehead_market),
        "figureheads_drawn": members(names["figureheads"], state.figureheads_drawn),
        "quest_market": [names["quests"][quest] for quest in state.quest_market],
        "quests_aside": [names["quests"][quest] for quest in _held(state, codes.SET_ASIDE)],
        "quests_returned": {
            quest: draw for quest, draw in zip(names["quests"], state.quests_returned, strict=True) if draw
        },
        "draws": state.draws,
        "boards_shown": state.boards_shown,
        "bidders": members(range(state.content.players), state.bidders),
        "jordan": {
            "level": state.jordan_level + 1,
            "card": name_of(names["jordan_cards"], state.jordan_card),
            "seen": members(names["jordan_cards"], state.jordan_seen),
            "pile": members(names["jordan_cards"], state.jordan_pile),
        },
        "moves_made": state.moves_made,
        "spent": members(names["options"], state.spent),
        "paid_once": members(spaces, state.paid_once),
        "paid_twice": members(spaces, state.paid_twice),
        "dice": list(state.dice),
        "rerolls": state.rerolls,
        "shortfall": state.shortfall,
        "rammed": state.rammed,
        "pending": [step_data(state, state.pending[at]) for at in range(state.depth - 1, -1, -1)],
    }


def _held(state: PiratesState, holder: int) -> list[int]:
    """The quests with this holder: open ones first, then face-down ones as drawn.

    That order reveals nothing.
    """
    quests = (quest for quest, held_by in enumerate(state.quest_holders) if held_by == holder)
    return sorted(quests, key=lambda quest: state.quest_draws[quest])


def _secrets(state: PiratesState, pirate: Pirate, own: bool) -> dict[str, Any]:
    names = state.content.moves.names
    boards = [name_of(names["boards"], board) for board in (pirate.front, pirate.back) if board != NONE]
    return {
        "boards": boards if own or state.boards_shown else [None] * len(boards),
        "quests": [
            {
                "quest": names["quests"][quest]
                if own or not is_face_down(state.quest_draws[quest])
                else None,
                "draw": state.quest_draws[quest] if is_face_down(state.quest_draws[quest]) else KNOWN,
                "played": state.quest_draws[quest] == PLAYED,
            }
            for quest in _held(state, pirate.seat)
        ],
        "returned": name_of(names["quests"], pirate.returned) if own else None,
    }


def _pirate(state: PiratesState, pirate: Pirate, own: bool) -> dict[str, Any]:
    """What one pirate owns. Face-down quests and boards are named only if `own` is true."""
    names = state.content.moves.names
    return {
        "doubloons": pirate.doubloons,
        "ship": names["places"][pirate.ship],
        "explorer": pirate.explorer,
        "second_explorer": None if pirate.second_explorer == NONE else pirate.second_explorer,
        "trail": members(names_of(state, "track"), pirate.trail),
        "tally": {name: pirate.tally[counter] for counter, name in TALLIED_COUNTERS.items()},
        "assets": [state.content.assets[asset].key for asset in pirate.assets],
        "covers": {
            spot: COLOUR_NAMES[colour]
            for spot, colour in zip(names["hideout"], pirate.covers, strict=True)
            if colour != NONE
        },
        "buried": members(names["burial"], pirate.buried),
        **_secrets(state, pirate, own),
        "has_sailed": pirate.has_sailed,
        "has_bought_figurehead": pirate.has_bought_figurehead,
    }


def dump(state: PiratesState) -> dict[str, Any]:
    """The whole position, secrets included. `loading.read_position` reads it back."""
    return _table(state) | {"pirates": [_pirate(state, pirate, True) for pirate in state.pirates]}


def view(state: PiratesState, seat: int) -> dict[str, Any]:
    """What a seat may know, with some counts worked out."""
    jordan = state.content.jordan
    pirates = [
        _pirate(state, pirate, pirate.seat == seat != jordan)
        | {
            "counts": {counter: count(state, pirate, at) for at, counter in enumerate(COUNTER_NAMES)},
            "loose": {colour: pirate.loose(at) for at, colour in enumerate(COLOUR_NAMES)},
        }
        for pirate in state.pirates
    ]
    return _table(state) | {
        "over": state.actor == OVER,
        "treasure_values": {colour: treasure_value(state, at) for at, colour in enumerate(COLOUR_NAMES)},
        "quest_deck": len(_held(state, codes.IN_DECK)),
        "pirates": pirates,
    }


def with_secrets(public: dict[str, Any], state: PiratesState, seat: int) -> dict[str, Any]:
    """A player's view, from a spectator's."""
    pirates = list(public["pirates"])
    pirates[seat] = pirates[seat] | _secrets(state, state.pirates[seat], True)
    return public | {"pirates": pirates}
