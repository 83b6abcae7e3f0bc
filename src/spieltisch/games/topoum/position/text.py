"""A view as text."""

from collections.abc import Sequence
from typing import Any

from spieltisch.core.display.text import counted, hex_rows, listing
from spieltisch.games.topoum.pack.grid import Grid

LEGEND = [
    ". no tile, o neutral tile, a to d a base of seat 0 to 3, with its height if stacked, * ice",
    "@0 a mole of seat 0, @B the brown mole, @W the white one",
]


def text_lines(grid: Grid, view: dict[str, Any], names: Sequence[str]) -> list[str]:
    card = f", card {view['card']}" if view["card"] else ""
    active = f", mole on {view['active']}" if view["active"] else ""
    row = [f"{each or 'empty'} ({price:+d})" for each, price in zip(view["row"], view["prices"], strict=True)]
    lines = [
        f"Phase: {view['phase']}{active}{card}; cards in the deck: {view['deck']}"
        + ("; Peace has been drawn" if view["peace"] else ""),
        *listing("Card types", view["types"]),
        *listing("Row", row),
        "",
        *hex_rows(grid.names, grid.axial, [_cell(view["field"].get(name)) for name in grid.names]),
        "",
        *LEGEND,
        "",
    ]
    for seat, name in enumerate(names):
        lines += listing(
            name,
            [
                f"points {view['scores'][seat]}",
                f"moles in reserve {view['reserve'][seat]}",
                f"tiles {view['supply'][seat]}",
                f"cards in hand {view['hand_sizes'][seat]}",
                *counted({"captives": sum(view["captives"][seat])}),
            ],
        )
        lines += listing("played", counted(view["categories"][seat]), indent=2)
    return lines + listing("Your hand", view["hand"] or [])


def _cell(place: dict[str, Any] | None) -> str:
    if place is None:
        return "."
    tiles, mole = place["tiles"], place["mole"]
    tile: str = "o" if place["neutral"] or tiles[-1] is None else "abcd"[tiles[-1]]
    height = str(len(tiles)) if len(tiles) > 1 else ""
    ice = "*" if place["ice"] else ""
    return tile + height + ice + ("" if mole is None else f"@{str(mole)[0].upper()}")
