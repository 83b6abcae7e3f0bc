"""The open decision with its legal moves."""

from spieltisch.core.scene import Button
from spieltisch.games.pirates.scene.context import DrawContext


class OpenDecision:
    def __init__(self, context: DrawContext) -> None:
        self.context = context
        self.step = context.step
        self.legal = context.state.moves()

    def moves_of(self, verb: str) -> dict[str, str]:
        """The legal moves of a verb, by what they name."""
        start = f"{verb} "
        return {move.removeprefix(start): move for move in self.legal if move.startswith(start)}

    def if_legal(self, move: str) -> tuple[str, ...]:
        """The move as a choice, or no choice if it is not legal."""
        return (move,) if move in self.legal else ()

    def button(self, move: str, label: str, tip: str = "") -> list[Button]:
        alone = self.legal == [move]
        return [Button(label, (move,), primary=alone, tip=tip)] if move in self.legal else []
