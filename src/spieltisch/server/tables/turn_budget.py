"""The time of a bot's whole turn, however many decisions it has."""

from collections.abc import Iterable

from spieltisch.core.state import CHANCE, State
from spieltisch.server.tables.turns import turn_is_over

# No decision gets less, so that a very long turn does not end in moves without a search.
LEAST_SECONDS = 0.005


class TurnBudget:
    """Follows a game, and says how long the next step may take so that the turn stays within `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._seat: int | None = None
        self._spent = 0.0

    def allowance(self, state: State) -> float:
        """The most for the next step. It leaves time for half a usual turn, and for one more at least."""
        left = self._seconds - (self._spent if state.actor in (self._seat, CHANCE) else 0.0)
        return max(LEAST_SECONDS, left / max(2, state.game.box.decisions_a_turn / 2))

    def spend(self, actor: int, seconds: float) -> None:
        """Chance's time counts only in the middle of a turn."""
        if actor not in (self._seat, CHANCE):
            self._seat, self._spent = actor, 0.0
        if self._seat is not None:
            self._spent += seconds

    def follow(self, before: State, moves: Iterable[str]) -> None:
        """Take note of the moves made from `before`. If they end the turn, the budget is whole again."""
        state = before.clone()
        for move in moves:
            events = state.narrate(move)
            if turn_is_over(self._seat, state, events):
                self._seat, self._spent = None, 0.0
                return
