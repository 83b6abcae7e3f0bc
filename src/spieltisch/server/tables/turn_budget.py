"""The thinking time of a bot's whole turn, however many decisions it has."""

from collections.abc import Iterable

from spieltisch.core.state import CHANCE, State

# No decision gets less, so that a very long turn does not end in moves without a search.
LEAST_SECONDS = 0.01


class TurnBudget:
    """Follows a game, and says how long its actor may think so that the turn stays within `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._seat: int | None = None
        self._spent = 0.0

    def allowance(self, state: State) -> float:
        """The most for the next decision. It leaves time for half a usual turn, and for one more at least."""
        left = self._seconds - (self._spent if state.actor == self._seat else 0.0)
        return max(LEAST_SECONDS, left / max(2, state.game.box.decisions_a_turn / 2))

    def spend(self, seat: int, seconds: float) -> None:
        self._spent = seconds + (self._spent if seat == self._seat else 0.0)
        self._seat = seat

    def follow(self, before: State, moves: Iterable[str]) -> None:
        """Take note of the moves made from `before`. If they end the turn, the budget is whole again."""
        state = before.clone()
        for move in moves:
            events = state.narrate(move)
            passed = state.between_turns() if state.actor == CHANCE else state.actor != self._seat
            if passed or any(event.starts_turn for event in events):
                self._seat = None
                return
