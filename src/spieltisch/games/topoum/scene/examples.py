"""The positions that illustrate the rules page."""

from spieltisch.games.topoum.scene.cards.layout import Arrow, Cell, Diagram


def _row(*cells: Cell, arrows: tuple[Arrow, ...] = ()) -> Diagram:
    return Diagram({(q, 0): cell for q, cell in enumerate(cells)}, list(arrows))


EXAMPLES = {
    "grounds": _row(Cell(mole="own"), Cell("own"), Cell(mole="enemy"), Cell("enemy"), Cell(), Cell("bare")),
    "enter": _row(Cell("enemy"), Cell(), Cell("own", "own", badge="+", aimed=True), Cell("bare")),
    "step": _row(
        Cell("own", "own"), Cell(aimed=True), Cell("enemy", "enemy"), arrows=(Arrow((0, 0), (1, 0), "move"),)
    ),
    "line": _row(
        Cell(mole="own"),
        Cell(badge="+1"),
        Cell("own", badge="+2"),
        Cell("enemy", badge="+1"),
        Cell(mole="own"),
        arrows=(Arrow((0, 0), (4, 0), "sight"),),
    ),
    "blocked": _row(Cell(mole="own"), Cell(mole="enemy"), Cell(mole="own"), Cell("bare"), Cell(mole="own")),
    "tower": _row(
        Cell(mole="own"),
        Cell(badge="+1"),
        Cell("enemy", height=3, badge="+3"),
        Cell(mole="own"),
        arrows=(Arrow((0, 0), (3, 0), "sight"),),
    ),
    "ice": _row(
        Cell(mole="own"), Cell("ice"), Cell("ice"), Cell(aimed=True), arrows=(Arrow((0, 0), (3, 0), "move"),)
    ),
}
