"""Positions drawn as text: the top rows of the board, or all of it.

r, b, y and v are grounded balloons of seats 0 to 3, and capitals are launched ones. Anything else is empty.
Neutral balloons are left off unless they are asked for.
"""

import spieltisch
from spieltisch.core.registry import box_named

SEATS = "rbyv"
RED, BLUE, YELLOW, VIOLET = range(4)

# A red balloon on G5 and one on the gravel beside it would join meadow, tulips and sand.
THREE_REGIONS = """
        .
       . .
      . . .
     . . . .
    . . . . .
   . . . . . .
  . . . . . r r
 . . . . r . . .
"""


def game_on_board(rows, players=2, bonus=7, flags=(), **options):
    """A game whose side A has this map."""
    board = {"source": "owner", "pavilion_bonus": bonus, "flags": list(flags), "map": rows}
    pack = {"game": "havalandi", "format": 1, "name": "Test", "boards": {"A": board}}
    return box_named("havalandi").load({"players": players, **options}, pack)


def uniform_map(length, letter="m"):
    return "\n".join(" ".join(letter * (row + 1)) for row in range(length))


def parse_balloons(drawing):
    rows = [line.split() for line in drawing.splitlines() if line.strip()]
    assert [len(row) for row in rows] == list(range(1, len(rows) + 1))
    return [
        {"site": f"{chr(65 + row)}{place}", "seat": SEATS.index(mark.lower()), "launched": mark.isupper()}
        for row, marks in enumerate(rows)
        for place, mark in enumerate(marks, 1)
        if mark.lower() in SEATS
    ]


def at(seat, sites, launched=False, kind="ordinary"):
    """A seat's balloons on these space-separated sites, for the `more` of `position`."""
    return [{"site": site, "seat": seat, "launched": launched, "kind": kind} for site in sites.split()]


def position(drawing="", *, game=None, players=2, side="A", roll_to=None, more=(), **fields):
    """Red's turn. With `roll_to`, Red has just rolled the airship onto that space."""
    game = game or spieltisch.load("havalandi", players=players, side=side)
    laid = [*parse_balloons(drawing), *more]
    data = game.start().dump()
    for balloon in laid:
        data["left"][balloon["seat"]] -= balloon.get("kind", "ordinary") == "ordinary"
    data |= {"phase": "roll", "cards": ["edge", "gravel"], "balloons": laid, "neutral": [], **fields}
    if roll_to is not None:
        data["airship"] = (roll_to - 1) % game.board.spaces
    state = game.position(data)
    if roll_to is not None:
        state.play("roll 1")
    return state


def end_card_points(card, drawing="", **settings):
    """Each seat's points on an end card."""
    state = position(drawing, cards=[card, "gravel" if card == "edge" else "edge"], **settings)
    return [seat["points"] for seat in state.view(None)["standings"][card]]


def state_after(state, moves):
    """A copy of the state with these moves made."""
    state = state.clone()
    for move in moves:
        state.play(move)
    return state
