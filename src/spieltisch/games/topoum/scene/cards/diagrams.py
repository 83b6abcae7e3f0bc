"""A card's diagram: its effects, acted out on as few hexes as will show them."""

from collections.abc import Sequence

from spieltisch.core.util.hexes import DIRECTIONS, Hex, distance
from spieltisch.games.topoum.pack.vocabulary import Effect, Operation, What
from spieltisch.games.topoum.scene.cards.layout import Arrow, Cell, Ground, Sketch

LONGEST = 3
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
ARRIVALS: dict[Operation, str] = {"reinforce": "own", "reporter": "brown", "red-cross": "white"}
MARKS: dict[Operation, str] = {
    "remove": "cross",
    "capture": "bars",
    "destroy": "blast",
    "lay-base": "plus",
    "lay-neutral": "plus",
    "replace": "replace",
    "turn": "turn",
}


def diagram(effects: Sequence[Effect]) -> Sketch:
    rehearsal = _Rehearsal()
    for effect in effects:
        rehearsal.act(effect)
    return rehearsal.sketch


class _Rehearsal:
    def __init__(self) -> None:
        self.active: Hex = (0, 0)
        self.last: Hex | None = None
        self.heading = HEADINGS[0]
        self.sketch = Sketch({self.active: Cell(mole="own")})

    def act(self, effect: Effect) -> None:
        if effect.do == "periscope":
            self._look_over()
        elif effect.do == "dispatch":
            self.sketch.cells |= {(1, 0): Cell("gap"), (2, 0): Cell("card")}
            self.sketch.arrows.append(Arrow((2, 0), self.active, "arc"))
        else:
            several = effect.do in ("score", "drain") and effect.where == "near" and effect.farthest == 1
            for _ in range(2 if several else 1):
                self.last = self._aim(effect)
                self._carry_out(effect, self.last)

    def _look_over(self) -> None:
        self._face(3)
        for steps, mole in enumerate(("enemy", "", "own"), 1):
            self.sketch.cell(self._ahead(self.active, steps)).mole = mole
        self.sketch.arrows.append(Arrow(self.active, self._ahead(self.active, 3), "over"))

    def _ahead(self, start: Hex, steps: int = 1) -> Hex:
        return start[0] + self.heading[0] * steps, start[1] + self.heading[1] * steps

    def _face(self, reach: int, headings: tuple[Hex, ...] = HEADINGS) -> None:
        """Turn to where the earlier effects have left room."""
        for heading in headings:
            self.heading = heading
            if all(self._ahead(self.active, n + 1) not in self.sketch.cells for n in range(reach)):
                return

    def _aim(self, effect: Effect) -> Hex:
        if self.last and effect.where == "there":
            return self.last
        if self.last and effect.where == "onward":
            at = self._ahead(self.last)
        else:
            reach = _reach(effect)
            self._face(reach, (SLANTED, *HEADINGS) if effect.flanks and reach == 1 else HEADINGS)
            at = self._ahead(self.active, reach)
            self._pave(effect, [self._ahead(self.active, steps) for steps in range(1, reach)], at)
        ground = GROUNDS.get(effect.target, "neutral")
        self.sketch.cells[at] = Cell(ground, MOLES.get(effect.target, ""), aimed=True)
        around = [near for near in _around(at) if near not in self.sketch.cells]
        for near in sorted(around, key=lambda near: (near[1] > at[1], near[1] != at[1]))[
            : effect.bases_around
        ]:
            self.sketch.cells[near] = Cell("enemy")
        return at

    def _pave(self, effect: Effect, between: list[Hex], at: Hex) -> None:
        """Draw the way to a distant target."""
        if not between:
            return
        cells = [self.sketch.cell(each) for each in between]
        if effect.where in ("anywhere", "beside-base") or effect.min > LONGEST:
            cells[0].ground = "gap"
        if effect.where == "leap":
            cells[0].mole = "enemy"
        if effect.where == "beside-base":
            cells[-1].ground = "own"
        label, moving = _range(effect), effect.do in ("step", "go", "swap")
        if effect.where in ("sight", "run"):
            self.sketch.arrows.append(Arrow(self.active, at, "move" if moving else "sight", label))
        elif moving or label or effect.where == "leap":
            self.sketch.arrows.append(Arrow(self.active, at, "arc", label))

    def _carry_out(self, effect: Effect, at: Hex) -> None:
        cell, operation = self.sketch.cell(at), effect.do
        cell.mark = MARKS.get(operation, cell.mark)
        cell.mole = ARRIVALS.get(operation, cell.mole)
        if operation in ("lay-base", "stack"):
            cell.ground, cell.height = "own", cell.height + 2 * (operation == "stack")
        elif operation == "lay-neutral":
            cell.ground = "neutral"
        elif operation in ("score", "drain"):
            cell.badge = f"{'+' if operation == 'score' else '−'}{effect.points}"
        elif operation in ("reinforce", "reporter", "command"):
            cell.badge = "!" if operation == "command" else "+"
        elif operation == "push":
            self._drive_back(at)
        if operation in ("step", "go", "swap", "command"):
            if operation != "command" and distance(self.active, at) == 1:
                self.sketch.arrows.append(Arrow(self.active, at, "both" if operation == "swap" else "move"))
            self.active = at
        if effect.flanks:
            flanks = [
                near for near in _around(at) if distance(self.active, near) == distance(self.active, at)
            ]
            for near, mole in zip(flanks, ("enemy", "own"), strict=False):
                self.sketch.cells[near] = Cell(mole=mole, mark="cross", aimed=True)
        if effect.retreat:
            self.sketch.cell(self._ahead(at)).mole = "enemy"
            self._drive_back(self._ahead(at))

    def _drive_back(self, at: Hex) -> None:
        self.sketch.cell(self._ahead(at))
        self.sketch.arrows.append(Arrow(at, self._ahead(at), "move"))


def _around(at: Hex) -> list[Hex]:
    return [(at[0] + dq, at[1] + dr) for dq, dr in DIRECTIONS]


def _reach(effect: Effect) -> int:
    usual = 2 if effect.where in ("anywhere", "leap") else LONGEST
    return min(effect.farthest or usual, usual)


def _range(effect: Effect) -> str:
    least, most = effect.min, effect.farthest
    if most is None:
        return f"{least}+" if least > 1 else ""
    return str(most) if least == most else f"{least}–{most}"
