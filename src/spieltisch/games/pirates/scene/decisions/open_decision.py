"""The decision that the viewer must make now, with its legal moves."""

from spieltisch.core.scene import Button
from spieltisch.games.pirates.scene.context import DrawContext


class OpenDecision:
    def __init__(self, context: DrawContext) -> None:
        self.context = context
        self.step = context.step
        self.legal = context.state.moves()

    def moves_of(self, verb: str) -> dict[str, str]:
        """The legal moves that start with `verb`, keyed by the rest of their text."""
        start = f"{verb} "
        return {move.removeprefix(start): move for move in self.legal if move.startswith(start)}

    def if_legal(self, move: str) -> tuple[str, ...]:
        """A tuple of just this move if it is legal, and otherwise an empty one."""
        return (move,) if move in self.legal else ()

    def button(self, move: str, label: str, tip: str = "") -> list[Button]:
        """A list with a button for the move if it is legal, and otherwise an empty one."""
        alone = self.legal == [move]
        return [Button(label, (move,), primary=alone, tip=tip)] if move in self.legal else []


def can_play(context: DrawContext, moves: tuple[str, ...]) -> bool:
    """Whether the viewer can make these moves in a row, with no other decision, roll or draw between."""
    trial = context.state.clone()
    for move in moves:
        if trial.actor != context.me.seat or move not in trial.moves():
            return False
        trial.play(move)
    return True
