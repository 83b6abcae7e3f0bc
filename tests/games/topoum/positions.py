"""Positions drawn as text. A line is a row from its first hex on: row E, or the one named as in "D:".

A hex is a mole, a tile or both, as in "Rb". Moles are R, B, Y and V for seats 0 to 3, N for the brown one and
W for the white; alone, a mole stands on a neutral tile. Tiles are r, b, y and v for bases, "." for neutral,
"*" for ice and "-" for none, and a digit is a tower's height. "!" marks the mole that has just stepped.
"""

import copy
import re

import spieltisch
from spieltisch.core.registry import box_named
from tests.support.play import offered, play

RED, BLUE, YELLOW, VIOLET = range(4)
MOLES = {"R": RED, "B": BLUE, "Y": YELLOW, "V": VIOLET, "N": "brown", "W": "white"}
COLOURS = "rbyv"
HEX = re.compile(r"([RBYVNW]?)([rbyv.*]?)(\d*)(!?)")
ROW = ["bayonet", "march", "dig", "medal", "bayonet"]
FILLERS = [*ROW, "sniper", "charge", "claim"]
BOX = box_named("topoum")
PACK = spieltisch.load("topoum").pack


def custom_game(types=(), numbers=(), **options):
    """A game whose pack has further card types, given by their effects, or other numbers."""
    pack = copy.deepcopy(PACK)
    for key, effects in dict(types).items():
        pack["types"][key] = pack["types"]["medal"] | {"source": "owner", "effects": effects}
    pack["numbers"] |= dict(numbers)
    return BOX.load(options, pack)


def parse_field(drawing):
    found = {}
    for line in drawing.strip().splitlines():
        row, _, marks = line.strip().rpartition(":")
        found |= {f"{row or 'E'}{at}": mark for at, mark in enumerate(marks.split(), 1) if mark != "-"}
    return found


def _hex(mark):
    mole, tile, height, stepped = HEX.fullmatch(mark).groups()
    owner = COLOURS.index(tile) if tile.isalpha() else None
    return {
        "tiles": [owner] * int(height or 1),
        "neutral": owner is None,
        "ice": tile == "*",
        "mole": MOLES.get(mole),
        "marks": ["moved", "stepped"] if stepped else [],
    }


def field_of(state):
    """The field in the form that `hexes` gives."""
    letters, marks = {mole: letter for letter, mole in MOLES.items()}, {}
    for name, at in state.view(None)["field"].items():
        tile = "*" if at["ice"] else "" if at["neutral"] else COLOURS[at["tiles"][-1]]
        height = str(len(at["tiles"])) if len(at["tiles"]) > 1 else ""
        marks[name] = (letters.get(at["mole"], "") + tile or ".") + height
    return marks


def position(drawing, *, game=None, hand=("march", "medal"), options=(), tiles=(), **fields):
    """Red's turn. Pieces that are not drawn are in supply and reserve. `tiles` names a hex's owners."""
    game = game or spieltisch.load("topoum", **dict(options))
    seats, drawn = range(game.players), parse_field(drawing)
    laid = {name: _hex(mark) for name, mark in drawn.items()}
    for name, owners in dict(tiles).items():
        laid[name]["tiles"] = owners
    active = next((name for name, mark in drawn.items() if "!" in mark), None)
    captives = fields.get("captives", [[0] * game.players] * game.players)
    row = fields.get("row", ROW)
    data = game.start().dump() | {
        "phase": "stepped" if active else "start",
        "founded": 2 * game.players,
        "active": active,
        "field": laid,
        "types": list(dict.fromkeys(key for key in [*hand, *row, *FILLERS] if key))[:7],
        "row": row,
        "hands": [list(hand), *(["march", "dig"] for _ in seats[1:])],
        "supply": [16 - sum(at["tiles"].count(seat) for at in laid.values()) for seat in seats],
        "reserve": [
            4 - sum(at["mole"] == seat for at in laid.values()) - sum(held[seat] for held in captives)
            for seat in seats
        ],
    }
    return game.position(data | fields)


def after_playing(card, drawing, **settings):
    """Red has just played this card with the marked mole."""
    state = position(drawing, hand=[card, "medal"], **settings)
    state.play(f"play {card}")
    return state


def targets_of(card, drawing, **settings):
    return offered(after_playing(card, drawing, **settings), "at")


def after_aiming(card, drawing, *moves, **settings):
    state = after_playing(card, drawing, **settings)
    play(state, *moves)
    return state


def public_value(state, key):
    return state.view(None)[key]


def event_points(events, kind):
    return [event.points for event in events if event.kind == kind]


def draw_cards(state):
    """Draw ordinary cards until someone is to move, and return the events."""
    events = []
    while state.actor == spieltisch.CHANCE:
        events += play(state, state.moves()[0])
    return events


def with_deck(left, drawing="R . B", **settings):
    """A position with so many ordinary cards in the deck. The others are discarded."""
    state = position(drawing, **settings)
    data = state.dump()
    out = [*data["row"], *(key for hand in data["hands"] for key in hand)]
    out += [key for played in data["played"] for key, count in played.items() for _ in range(count)]
    deck = [key for key in data["types"] for _ in range(state.game.players + 3 - out.count(key))]
    data["discarded"] = {key: deck[left:].count(key) for key in deck[left:]}
    return state.game.position(data)


def after_founding(**options):
    """Two players have founded their bases, and the opening deal is next."""
    state = spieltisch.load("topoum", deck="first-game", **options).start()
    play(state, "base E4", "base E6", "base E7", "base E3")
    return state
