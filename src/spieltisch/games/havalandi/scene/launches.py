"""Choosing the balloons that go up. The pick holds the choice until a button lifts and launches them."""

from typing import Final

from spieltisch.core.i18n import Translator
from spieltisch.core.scene import Button
from spieltisch.core.util.hex_sets import (
    members,
    set_of,
)
from spieltisch.games.havalandi.pack.codes import GRAVEL
from spieltisch.games.havalandi.pack.content import joined_within
from spieltisch.games.havalandi.rules import moves
from spieltisch.games.havalandi.rules.fleets import (
    can_leave_neighbour,
    fleet_points,
    is_fleet,
    liftable_fleet,
    points_by_side,
)
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import terms
from spieltisch.games.havalandi.scene.smallest_fleet import smallest_fleet
from spieltisch.games.havalandi.scene.targets import HexTarget, preview_of

PICK_PREFIX: Final = "fleet"


class FleetChooser:
    """The targets and buttons for choosing a fleet, in a position in which the actor can launch."""

    def __init__(self, translator: Translator, state: HavalandiState, pick: str) -> None:
        self.translator = translator
        self.state = state
        self.board = state.board
        # A fleet holds one of these sets in full: the balloons lifted so far, or either new balloon.
        self.starts: list[list[int]] = [list(state.lifted) or [state.just_placed]]
        if can_leave_neighbour(state):
            self.starts.append([state.placed_first])
        # All that can go up, the smallest best fleet, the player's choice, and what that cannot do without.
        self.whole: frozenset[int] = frozenset(members(liftable_fleet(state)))
        fleets = (smallest_fleet(self.board, sorted(self.whole), start) for start in self.starts)
        self.best = min(fleets, key=len)
        self.chosen = self._parse_pick(pick) or self.best
        held = self._starts_in(self.chosen)
        self.fixed: list[int] = held[0] if len(held) == 1 else []

    def buttons(self) -> list[Button]:
        """The player's own choice if there is one, the smallest best fleet, and the whole fleet."""
        buttons = [self._button(fleet) for fleet in dict.fromkeys([self.best, self.whole])]
        if self.chosen not in (self.best, self.whole):
            buttons.insert(0, self._button(self.chosen))
        return buttons

    def targets(self) -> dict[int, HexTarget]:
        return {site: self._toggle(site) for site in self.whole.difference(self.fixed)}

    def _toggle(self, site: int) -> HexTarget:
        _, fleet = self.translator, self.chosen ^ {site}
        if reason := self._why_no_fleet(fleet):
            outcome = _("That is no fleet: %(flaw)s.", flaw=reason)
        else:
            outcome = _("The fleet then scores %(points)d points.", points=self._points(fleet))
        if site in self.chosen:
            look, label = "chosen", _("Leave this balloon on the ground")
        else:
            look, label = "spare", _("Add this balloon to the fleet")
        return HexTarget(pick=self._pick_for(fleet), tip=f"{label}. {outcome}", look=look, label=label)

    def _button(self, fleet: frozenset[int]) -> Button:
        _, preview = self.translator, preview_of(self.board.names[site] for site in sorted(fleet))
        if reason := self._why_no_fleet(fleet):
            tip = _("A fleet is joined, with a balloon on gravel and one off it. Pick balloons to change it.")
            return Button(
                _("No fleet: %(flaw)s", flaw=reason), pick=self._pick_for(fleet), tip=tip, preview=preview
            )
        size, points = len(fleet), self._points(fleet)
        if fleet == self.best:
            label = _("Best %(size)d: +%(points)d", size=size, points=points)
            tip = _("The most points with the fewest balloons.")
        elif fleet == self.whole:
            label = _("All %(size)d: +%(points)d", size=size, points=points)
            tip = _("Every joined balloon goes up. That can count for an end card.")
        else:
            tip = _("The balloons you chose.")
        # Only one label is long, so that four buttons fit on a line and the board does not shift.
        if fleet == self.chosen:
            label = _("Launch %(size)d: +%(points)d", size=size, points=points)
        sides = points_by_side(self.board, set_of(fleet))
        if len(sides) > 1:
            tip += " " + _("The sides of the path score %(sum)s.", sum=terms.sum_text(sides))
        return Button(label, self._moves(fleet), primary=fleet == self.chosen, tip=tip, preview=preview)

    def _moves(self, fleet: frozenset[int]) -> tuple[str, ...]:
        if fleet == self.whole:
            actions = [moves.LAUNCH_ALL]
        else:
            start = self._starts_in(fleet)[0]
            lifts = [site for site in self._lift_order(fleet) if site not in start]
            actions = [*(moves.hex_move(moves.LIFT, site) for site in lifts), moves.LAUNCH]
            if self.state.just_placed not in fleet:
                actions.insert(0, moves.leave_neighbour_move(self.board))
        return tuple(self.state.game.texts[action] for action in actions)

    def _starts_in(self, fleet: frozenset[int]) -> list[list[int]]:
        return [start for start in self.starts if fleet.issuperset(start)]

    def _points(self, fleet: frozenset[int]) -> int:
        return fleet_points(self.board, set_of(fleet))

    def _lift_order(self, fleet: frozenset[int]) -> list[int]:
        """The fleet's balloons that are joined to its first one, nearest first."""
        return joined_within(self.board.touching, fleet, self._starts_in(fleet)[0][0])

    def _why_no_fleet(self, fleet: frozenset[int]) -> str:
        _ = self.translator
        if len(self._lift_order(fleet)) < len(fleet):
            return _("not joined")
        if is_fleet(self.board, set_of(fleet)):
            return ""
        if self.board.terrain[min(fleet)] == GRAVEL:
            return _("only gravel")
        return _("no gravel")

    def _pick_for(self, fleet: frozenset[int]) -> str:
        """The pick names a balloon just placed first, so that one left from another turn is ignored."""
        sites = dict.fromkeys([self._starts_in(fleet)[0][0], *sorted(fleet)])
        return " ".join([PICK_PREFIX, *(self.board.names[site] for site in sites)])

    def _parse_pick(self, pick: str) -> frozenset[int]:
        names = pick.split()
        fleet = frozenset(site for site in self.whole if self.board.names[site] in names)
        return fleet if self._starts_in(fleet) and self._pick_for(fleet) == pick else frozenset()
