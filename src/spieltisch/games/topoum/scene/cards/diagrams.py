"""A card's diagram: its effects, shown on as few hexes as possible."""

from collections.abc import Sequence

from spieltisch.core.util.hexes import DIRECTIONS, Hex, distance
from spieltisch.games.topoum.pack.vocabulary import Effect, Operation, What
from spieltisch.games.topoum.scene.cards.layout import Arrow, Cell, Diagram, Ground

MAX_DISTANCE_DRAWN = 3
# Sideways first, since a card has more width than height to spare.
HEADINGS: tuple[Hex, ...] = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))
# This way a neighbour and its flanks take two rows instead of three.
SLANTED: Hex = (1, -1)

GROUNDS: dict[What | None, Ground] = {
    "bare": "bare",
    "own-base": "own",
    "free-own-base": "own",
    "free-base": "enemy",
}
MOLES: dict[What | None, str] = {"enemy": "enemy", "mole": "enemy", "own-mole": "own"}
PLACED_MOLES: dict[Operation, str] = {"reinforce": "own", "reporter": "brown", "red-cross": "white"}
MARKS: dict[Operation, str] = {
    "remove": "cross",
    "capture": "bars",
    "destroy": "blast",
    "lay-base": "plus",
    "lay-neutral": "plus",
    "replace": "replace",
    "turn": "turn",
}


def diagram_of(effects: Sequence[Effect]) -> Diagram:
    builder = _DiagramBuilder()
    for effect in effects:
        builder.add_effect(effect)
    return builder.diagram


class _DiagramBuilder:
    def __init__(self) -> None:
        self.active: Hex = (0, 0)
        self.last: Hex | None = None
        self.heading = HEADINGS[0]
        self.diagram = Diagram({self.active: Cell(mole="own")})

    def add_effect(self, effect: Effect) -> None:
        if effect.do == "periscope":
            self._add_periscope()
        elif effect.do == "dispatch":
            self.diagram.cells |= {(1, 0): Cell("gap"), (2, 0): Cell("card")}
            self.diagram.arrows.append(Arrow((2, 0), self.active, "arc"))
        else:
            several = effect.do in ("score", "drain") and effect.where == "near" and effect.farthest == 1
            for _ in range(2 if several else 1):
                self.last = self._add_target(effect)
                self._add_result(effect, self.last)

    def _add_periscope(self) -> None:
        self._choose_heading(3)
        for steps, mole in enumerate(("enemy", "", "own"), 1):
            self.diagram.cell(self._ahead(self.active, steps)).mole = mole
        self.diagram.arrows.append(Arrow(self.active, self._ahead(self.active, 3), "over"))

    def _ahead(self, start: Hex, steps: int = 1) -> Hex:
        return start[0] + self.heading[0] * steps, start[1] + self.heading[1] * steps

    def _choose_heading(self, reach: int, headings: tuple[Hex, ...] = HEADINGS) -> None:
        """Take the first heading in which the earlier effects have left `reach` hexes empty."""
        for heading in headings:
            self.heading = heading
            if all(self._ahead(self.active, n + 1) not in self.diagram.cells for n in range(reach)):
                return

    def _add_target(self, effect: Effect) -> Hex:
        if self.last and effect.where == "there":
            return self.last
        if self.last and effect.where == "onward":
            at = self._ahead(self.last)
        else:
            reach = _drawn_distance(effect)
            self._choose_heading(reach, (SLANTED, *HEADINGS) if effect.flanks and reach == 1 else HEADINGS)
            at = self._ahead(self.active, reach)
            self._add_path(effect, [self._ahead(self.active, steps) for steps in range(1, reach)], at)
        ground = GROUNDS.get(effect.target, "neutral")
        self.diagram.cells[at] = Cell(ground, MOLES.get(effect.target, ""), aimed=True)
        around = [near for near in _neighbours(at) if near not in self.diagram.cells]
        for near in sorted(around, key=lambda near: (near[1] > at[1], near[1] != at[1]))[
            : effect.bases_around
        ]:
            self.diagram.cells[near] = Cell("enemy")
        return at

    def _add_path(self, effect: Effect, between: list[Hex], at: Hex) -> None:
        """Draw the hexes and the arrow between the active mole and a distant target."""
        if not between:
            return
        cells = [self.diagram.cell(each) for each in between]
        if effect.where in ("anywhere", "beside-base") or effect.min > MAX_DISTANCE_DRAWN:
            cells[0].ground = "gap"
        if effect.where == "leap":
            cells[0].mole = "enemy"
        if effect.where == "beside-base":
            cells[-1].ground = "own"
        label, moving = _range_label(effect), effect.do in ("step", "go", "swap")
        if effect.where in ("sight", "run"):
            self.diagram.arrows.append(Arrow(self.active, at, "move" if moving else "sight", label))
        elif moving or label or effect.where == "leap":
            self.diagram.arrows.append(Arrow(self.active, at, "arc", label))

    def _add_result(self, effect: Effect, at: Hex) -> None:
        cell, operation = self.diagram.cell(at), effect.do
        cell.mark = MARKS.get(operation, cell.mark)
        cell.mole = PLACED_MOLES.get(operation, cell.mole)
        if operation in ("lay-base", "stack"):
            cell.ground, cell.height = "own", cell.height + 2 * (operation == "stack")
        elif operation == "lay-neutral":
            cell.ground = "neutral"
        elif operation in ("score", "drain"):
            cell.badge = f"{'+' if operation == 'score' else '−'}{effect.points}"
        elif operation in ("reinforce", "reporter", "command"):
            cell.badge = "!" if operation == "command" else "+"
        elif operation == "push":
            self._add_push(at)
        if operation in ("step", "go", "swap", "command"):
            if operation != "command" and distance(self.active, at) == 1:
                self.diagram.arrows.append(Arrow(self.active, at, "both" if operation == "swap" else "move"))
            self.active = at
        if effect.flanks:
            flanks = [
                near for near in _neighbours(at) if distance(self.active, near) == distance(self.active, at)
            ]
            for near, mole in zip(flanks, ("enemy", "own"), strict=False):
                self.diagram.cells[near] = Cell(mole=mole, mark="cross", aimed=True)
        if effect.retreat:
            self.diagram.cell(self._ahead(at)).mole = "enemy"
            self._add_push(self._ahead(at))

    def _add_push(self, at: Hex) -> None:
        self.diagram.cell(self._ahead(at))
        self.diagram.arrows.append(Arrow(at, self._ahead(at), "move"))


def _neighbours(at: Hex) -> list[Hex]:
    return [(at[0] + dq, at[1] + dr) for dq, dr in DIRECTIONS]


def _drawn_distance(effect: Effect) -> int:
    usual = 2 if effect.where in ("anywhere", "leap") else MAX_DISTANCE_DRAWN
    return min(effect.farthest or usual, usual)


def _range_label(effect: Effect) -> str:
    least, most = effect.min, effect.farthest
    if most is None:
        return f"{least}+" if least > 1 else ""
    return str(most) if least == most else f"{least}–{most}"
