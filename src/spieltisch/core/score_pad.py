"""The form that scores a game played on cardboard.

A pad holds no rule. It lays out a position with what was entered, and has the game's own rules score it.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from spieltisch.core.box import Box
from spieltisch.core.game import Game
from spieltisch.core.i18n import Translator

MOST_POINTS = 999

Entry = int | list[int] | list[str]
Asked = Literal["table", "seats", "players", "opponents"]


class Option(NamedTuple):
    """A card that can be chosen. It `needs` the answers to the questions with these keys."""

    key: str
    name: str
    needs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    key: str
    label: str
    kind: Literal["count", "flag", "numbers", "cards"] = "count"
    """The answer is a number, 0 or 1, a list of numbers, or a list of keys of `options`."""
    asked: Asked = "seats"
    """Once for the table, or of all seats, of the players, or of the opponents that the rules run."""
    least: int = 0
    most: int = 99
    """The range that the pad takes. A count within it may still be questioned."""
    default: int = 0
    options: tuple[Option, ...] = ()
    on_demand: bool = False
    """Whether it is asked only while a chosen card needs it."""

    def seats(self, players: int, seats: int) -> range:
        """The seats of which it is asked."""
        return {
            "table": range(0),
            "seats": range(seats),
            "players": range(players),
            "opponents": range(players, seats),
        }[self.asked]


class Step(NamedTuple):
    """A part of the final scoring."""

    title: str
    questions: Sequence[Question]
    note: str = ""


class Answers:
    """The entries of one seat or of the table, by question. One that is missing is 0 or empty."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self._entries = entries

    def count(self, key: str, default: int = 0) -> int:
        entry = self._entries.get(key)
        return entry if isinstance(entry, int) else default

    def numbers(self, key: str) -> list[int]:
        return [each for each in self._list(key) if isinstance(each, int)]

    def cards(self, key: str) -> list[str]:
        return [each for each in self._list(key) if isinstance(each, str)]

    def _list(self, key: str) -> Sequence[int | str]:
        entry = self._entries.get(key)
        return entry if isinstance(entry, list) else []


class Sheet(NamedTuple):
    """All that was entered. It has a seat for each of the game's scores."""

    table: Answers
    seats: Sequence[Answers]


class Row(NamedTuple):
    """One source's points by seat. `source` is that of the game's events, or `track`."""

    source: str
    label: str
    points: list[int]


class Doubt(NamedTuple):
    """Why the answer to a question cannot be right. Without a seat, it concerns all of them or the table."""

    question: str
    seat: int | None
    text: str


@dataclass(frozen=True)
class Tally:
    rows: list[Row]
    ranks: list[int]
    """By seat, what `State.rank` gives."""
    doubts: list[Doubt]

    @property
    def scores(self) -> list[int]:
        return totals(self.rows)

    @property
    def places(self) -> list[int]:
        """From 1. Seats that tie share a place."""
        return [1 + sum(other > rank for other in self.ranks) for rank in self.ranks]

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]


def totals(rows: Sequence[Row]) -> list[int]:
    return [sum(points) for points in zip(*(row.points for row in rows), strict=True)]


def track_row(sheet: Sheet, label: str) -> Row:
    """The points before the final scoring, which each pad asks for as `track`."""
    return Row("track", label, [seat.count("track") for seat in sheet.seats])


class ScorePad(ABC):
    """Its methods get a translator for the game's package."""

    reads_packs = True
    """Whether an owner's pack changes the form."""

    def game(self, box: Box, players: int, pack: Mapping[str, Any] | None) -> Game:
        """The game whose rules do the scoring. A `pack` is a result of `Box.whole_pack`."""
        return box.load({"players": players}, pack, box.revision)

    @abstractmethod
    def steps(self, game: Game, _: Translator) -> list[Step]:
        """The form, in the order of the final scoring. One page shows it for any number of players."""

    @abstractmethod
    def tally(self, game: Game, sheet: Sheet, _: Translator) -> Tally:
        """Score a sheet whose answers are within the ranges and options of their questions."""
