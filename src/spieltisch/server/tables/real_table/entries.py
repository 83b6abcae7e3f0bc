"""What a table with real dice and cards stores beside its moves."""

import json
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple, Self

MOST_UNDO_STEPS = 100


class SecretDraw(NamedTuple):
    """A card that the server has drawn face down. Until it is named, another may take its place."""

    move: int
    """The number of the move that draws it."""
    seat: int
    chosen_at: int | None = None
    """The number of the secret choice that names it, and so has to change with it."""
    returned_at: int | None = None
    """The number of the move with which it went back to its deck unseen."""


class BotTurn(NamedTuple):
    """A bot's consecutive decisions, which people have yet to carry out. They are the latest moves."""

    first_move: int
    seat: int
    complete: bool


class UndoStep(NamedTuple):
    """How things stood before a person's entry."""

    moves: int
    named: int
    bot_turn: BotTurn | None
    waiting_move: str | None
    server_sets_up: bool


@dataclass(frozen=True)
class Entries:
    draws: tuple[SecretDraw, ...] = ()
    named: tuple[int, ...] = ()
    """The moves of those `draws` whose card has been named or shown, in that order."""
    bot_turn: BotTurn | None = None
    waiting_move: str | None = None
    """A move that turns people's cards face up, or ends the game. It waits for names, or a confirmation."""
    server_sets_up: bool = False
    steps: tuple[UndoStep, ...] = ()

    @property
    def unnamed(self) -> list[SecretDraw]:
        named = set(self.named)
        return [draw for draw in self.draws if draw.move not in named]

    def with_step(self, moves: int) -> Self:
        step = UndoStep(moves, len(self.named), self.bot_turn, self.waiting_move, self.server_sets_up)
        return replace(self, steps=(*self.steps, step)[-MOST_UNDO_STEPS:])

    def undone(self) -> "Entries":
        """The entries as they were before the last step."""
        step = self.steps[-1]

        def kept(move: int | None) -> int | None:
            return move if move is not None and move < step.moves else None

        draws = tuple(
            draw._replace(chosen_at=kept(draw.chosen_at), returned_at=kept(draw.returned_at))
            for draw in self.draws
            if draw.move < step.moves
        )
        named = self.named[: step.named]
        return Entries(draws, named, step.bot_turn, step.waiting_move, step.server_sets_up, self.steps[:-1])

    def as_text(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str) -> Self:
        stored = json.loads(text)
        steps = [UndoStep(*step) for step in stored["steps"]]
        return cls(
            tuple(SecretDraw(*draw) for draw in stored["draws"]),
            tuple(stored["named"]),
            stored["bot_turn"] and BotTurn(*stored["bot_turn"]),
            stored["waiting_move"],
            stored["server_sets_up"],
            tuple(step._replace(bot_turn=step.bot_turn and BotTurn(*step.bot_turn)) for step in steps),
        )
