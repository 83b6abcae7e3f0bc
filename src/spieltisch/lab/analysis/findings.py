"""What a review finds. It holds no language, so one stored review serves every reader.

`at` counts the record's moves before a point. A list by seat includes an opponent that the rules run.
"""

from pydantic import BaseModel, ConfigDict

# Raised when reviews that were stored should be made again.
METHOD = 1


class Finding(BaseModel):
    model_config = ConfigDict(frozen=True)


class Moment(Finding):
    """The end of a turn, with each seat's chance of winning."""

    at: int
    chances: list[float]


class Mistake(Finding):
    """A seat's decisions up to the next roll or draw, which cost more than the search's noise."""

    seat: int
    at: int
    played: list[str]
    better: list[str]
    points: float
    """How much of its expected final lead the seat lost."""
    noise: float
    """How far `points` may be off."""
    chance_played: float
    chance_better: float


class LuckEvent(Finding):
    """A roll or draw, the moves from `at` up to `until`, and what it gave a seat against an average one."""

    at: int
    until: int
    seat: int
    points: float


class Review(Finding):
    method: int = METHOD
    chances: list[Moment]
    mistakes: list[Mistake]
    """The costliest first, where a win thrown away weighs extra. At most three for a seat."""
    lost: list[float]
    """The cost of all of each seat's mistakes."""
    luck: list[float]
    """The sum of all of each seat's luck events."""
    strokes: list[LuckEvent]
    """The few luck events that mattered most, for good or ill."""
    decisions: list[int]
    """How many of each seat's decisions were rated."""
    points: dict[str, list[int]]
    """Each seat's points, by source."""
