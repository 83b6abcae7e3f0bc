"""A view as lines of text, for the terminal."""

from collections.abc import Sequence
from typing import Any

from spieltisch.core.display.text import hex_rows, listing
from spieltisch.games.havalandi.pack.codes import LETTER_OF_TERRAIN, PAVILION
from spieltisch.games.havalandi.pack.content import Board

LEGEND = [
    "g gravel, m meadow, t tulips, s sand, in capitals where the airship sees them; #1 pavilion",
    "0 a balloon of seat 0, ^ launched, + lifted, x neutral",
]


def text_lines(board: Board, view: dict[str, Any], names: Sequence[str]) -> list[str]:
    sight = set(view["sight"])
    cells = {}
    for at, site in enumerate(board.names):
        if board.terrain[at] == PAVILION:
            cells[site] = f"#{board.colour[at]}"
        else:
            letter = LETTER_OF_TERRAIN[board.terrain[at]]
            cells[site] = (letter.upper() if site in sight else letter) + "x" * (site in view["neutral"])
    for balloon in view["balloons"]:
        lifted = balloon["seat"] == view["turn"] and balloon["site"] in view["lifted"]
        cells[balloon["site"]] += f"{balloon['seat']}{'+' if lifted else '^' * balloon['launched']}"
    die = f", die {view['die']}" if view["die"] else ""
    lines = [
        f"Phase: {view['phase']}{die}, airship on space {view['airship']}",
        *listing("End cards", view["cards"]),
        "",
        *hex_rows(board.names, board.axial, list(cells.values())),
        "",
        *LEGEND,
        "",
    ]
    for seat, name in enumerate(names):
        lines += listing(
            name,
            [f"points {view['scores'][seat]}", f"balloons {view['left'][seat]}", *view["specials"][seat]],
        )
    return lines
