"""Records: a whole game in one JSON file, which replays without a seed or an installed pack."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from spieltisch.core import messages
from spieltisch.core.bounds import MOST_IN_RECORD, is_excess, too_many_values
from spieltisch.core.errors import BadRecord, Error, IllegalMove, NewerPack, UnknownGame, quoted
from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.i18n import Message, joined
from spieltisch.core.move_lists.heading import game_line, read_heading
from spieltisch.core.move_lists.lines import check_size, lines_of
from spieltisch.core.move_lists.messages import NEEDS_GAME
from spieltisch.core.move_lists.moves import read_moves
from spieltisch.core.move_lists.writing import move_list
from spieltisch.core.packs.files import read_pack
from spieltisch.core.registry import box_named, game_names
from spieltisch.core.schema import Schema, checked
from spieltisch.core.state import State
from spieltisch.core.util.files import MEGABYTE, decoded, read_text

FORMAT = 2
"""The newest format. A record without a `history` is written as format 1, which every release reads."""
LARGEST_RECORD = 4 * MEGABYTE
LONGEST_NAME = 200
LAST_TIME = 10**11


class NoRecord(BadRecord):
    """The file is not a record, or is cut off."""

    summary = messages.NO_RECORD

    @property
    def page_message(self) -> Message:
        """Always the summary: advice on a text's encoding would mislead someone who chose a photo."""
        return joined(messages.NO_RECORD(), _needs_game())


def _needs_game() -> Message:
    return NEEDS_GAME(game=game_names()[0])


class NewerRecord(BadRecord):
    """The record needs a later release."""

    summary = messages.NEWER_RECORD


class IllegalRecord(BadRecord):
    """One of the record's moves is illegal."""

    def __init__(self, message: str, number: int = 0) -> None:
        super().__init__(message)
        self.number = number
        """The number of the illegal move, counted from 1."""


class RecordedSeat(Schema):
    name: Annotated[str, Field(max_length=LONGEST_NAME)] | None = None
    bot: Annotated[str, Field(max_length=LONGEST_NAME)] | None = None


class Substitution(Schema):
    """From the move with the number `at` on, a bot plays for a person. Without `bot`, the person is back."""

    at: Annotated[int, Field(ge=0)]
    seat: Annotated[int, Field(ge=0)]
    bot: Annotated[str, Field(max_length=LONGEST_NAME)] | None = None
    reason: Literal["host", "left", "resigned", "time"]


class History(Schema):
    """Who really made a table's moves, and when."""

    times: Annotated[list[Annotated[int, Field(ge=0, le=LAST_TIME)] | None], Field(fail_fast=True)]
    """For each move: seconds since 1970, if they are known."""
    substitutions: Annotated[list[Substitution], Field(fail_fast=True)]


class Record(Schema):
    format: Annotated[int, Field(ge=1, le=FORMAT)]
    game: str
    rules: Annotated[int, Field(ge=1)]
    options: dict[str, Any]
    pack: Annotated[dict[str, Any], Field(repr=False)]
    seats: list[RecordedSeat]
    moves: Annotated[list[str], Field(fail_fast=True)]
    scores: list[int]
    history: Annotated[History | None, Field(exclude_if=lambda history: history is None)] = None

    @field_validator("seats", mode="before")
    @classmethod
    def _few_seats(cls, seats: Any) -> Any:
        if isinstance(seats, list) and len(seats) > 16:
            raise ValueError("there are more seats than any game has.")
        return seats

    @classmethod
    def of(
        cls, game: Game, moves: Sequence[str], seats: Sequence[Mapping[str, str | None]] | None = None
    ) -> Record:
        """The record of these moves, chance's among them. A seat is `{"name": …}` or `{"bot": …}`."""
        state = game.start()
        texts = [game.texts[game.action(move)] for move in moves]
        for text in texts:
            state.play(text)
        data = {
            "format": 1,
            "game": game.name,
            "rules": game.revision,
            "options": game.options,
            "pack": game.pack,
            "seats": [{}] * game.players if seats is None else list(seats),
            "moves": texts,
            "scores": state.scores,
        }
        return checked(cls, data, BadRecord, "The record")

    def with_history(self, history: History) -> Record:
        return self.model_copy(update={"format": FORMAT, "history": history})

    @classmethod
    def read(cls, path: str | os.PathLike[str], pack: str | os.PathLike[str] | None = None) -> Record:
        """Read a record or a list of moves. `pack` is the TOML file with which a list was played."""
        text = read_text(Path(path), LARGEST_RECORD, BadRecord)
        return cls.parse(text, os.fspath(path), None if pack is None else read_pack(Path(pack)))

    @classmethod
    def parse(
        cls, content: str | bytes, name: str = "The file", pack: Mapping[str, Any] | None = None
    ) -> Record:
        """`pack` is the data of the pack for a list of moves. A record holds its own."""
        text = content if isinstance(content, str) else decoded(content, name, LARGEST_RECORD, NoRecord)
        is_json = text.lstrip().startswith("{")
        if not is_json and (named := game_line(lines := lines_of(text))):
            check_size(text)
            game, seats, rest = read_heading(lines, named, pack, LONGEST_NAME)
            return cls.of(game, read_moves(game, rest), seats)
        again = "Download or save the record again."
        # Lists and maps take much memory for few characters, so they are counted before they are built.
        if text.count("[") + text.count("{") > 2 * MOST_IN_RECORD:
            raise BadRecord(too_many_values(BadRecord, f"{name} is a damaged record", MOST_IN_RECORD))
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as failure:
            cause = "it is empty" if not text.strip() else f"it is not valid JSON ({failure})"
            advice = again if is_json else f"{again} {_needs_game()}"
            raise NoRecord(f"{name} is damaged or no record: {cause}. {advice}") from None
        heading = {key.strip().lower(): item for key, item in data.items()} if isinstance(data, dict) else {}
        if "format" not in heading:
            raise NoRecord(f"{name} is not a Spieltisch record: it has no `format`. {again}")
        if isinstance(heading["format"], int) and heading["format"] > FORMAT:
            raise NewerRecord(
                f"{name} comes from a newer release: it has format {quoted(heading['format'])}, "
                f"and this one reads up to {FORMAT}. Update Spieltisch."
            )
        return checked(cls, data, BadRecord, f"{name} is a damaged record")

    def as_json(self) -> dict[str, Any]:
        seats = [seat.model_dump(exclude_none=True) for seat in self.seats]
        return self.model_dump(mode="json") | {"seats": seats}

    def as_move_list(self) -> str:
        """The game as plain text, which `parse` reads. It names an owner's pack, but does not hold it."""
        return move_list(self.load(), self.moves, [seat.model_dump(exclude_none=True) for seat in self.seats])

    def write(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(json.dumps(self.as_json(), indent=1) + "\n", "utf-8")

    def load(self) -> Game:
        """The game as it was played: with the record's own pack and rules revision."""
        try:
            box = box_named(self.game)
            if self.rules > box.revision:
                raise NewerRecord(
                    f"It comes from a newer release: it needs revision {quoted(self.rules)} of the rules, "
                    f"and this one has {box.revision}. Update Spieltisch."
                )
            game = box.load(self.options, self.pack, self.rules, "Its pack")
        except Error as failure:
            kind = NewerRecord if isinstance(failure, (NewerRecord, NewerPack)) else BadRecord
            detail = f"The record cannot be opened. {failure}"
            cause = failure.page_message if isinstance(failure, UnknownGame) or is_excess(failure) else None
            raise kind(cause.with_detail(detail) if cause else detail) from None
        if len(self.seats) != game.players:
            raise BadRecord(f"The record is damaged: {len(self.seats)} seats for {game.players} players.")
        if self.history and (
            len(self.history.times) != len(self.moves)
            or any(
                each.seat >= game.players or each.at > len(self.moves) for each in self.history.substitutions
            )
        ):
            raise BadRecord("The record is damaged: its `history` does not fit its moves and seats.")
        return game

    def steps(self, state: State) -> Iterator[list[Event]]:
        """Play the moves on `state`, a start position, and yield each one's events."""
        for number, move in enumerate(self.moves, 1):
            try:
                yield state.narrate(move)
            except IllegalMove as failure:
                detail = f"The record does not replay at move {number}: {failure}"
                raise IllegalRecord(
                    messages.ILLEGAL_RECORD(number=number, move=quoted(move)).with_detail(detail), number
                ) from None
        if state.scores != self.scores:
            raise BadRecord(
                f"The record is damaged: its moves give the scores {state.scores}, "
                f"but it says {quoted(self.scores)}."
            )

    def replay(self) -> State:
        """The position after the last move."""
        state = self.load().start()
        for _ in self.steps(state):
            pass
        return state
