"""The API's models for standings."""

from typing_extensions import TypedDict


class Figures(TypedDict):
    """A person's games in a span. The rating and its standard deviation are those at the span's end."""

    id: str
    name: str
    rating: int
    uncertainty: int
    games: int
    wins: int
    mean_score: float


class Standing(Figures):
    """People with the same rating share a `rank`."""

    rank: int


class LevelMark(TypedDict):
    """The fixed rating of a level of the bots. `above` people have at least that rating."""

    level: str
    rating: int
    above: int


class OwnPlace(TypedDict):
    """Where to find the person who asks."""

    id: str
    rank: int
    page: int


class Standings(TypedDict):
    """One page of the `people` who have finished a game in the span, the highest rating first."""

    game: str
    people: int
    page: int
    pages: int
    rows: list[Standing]
    marks: list[LevelMark]
    you: OwnPlace | None


class Opponent(TypedDict):
    """A person, or a `level` of the bots, and how often the chosen person has finished ahead of them."""

    id: str | None
    name: str | None
    level: str | None
    ahead: int
    tied: int
    behind: int


class HeadToHead(TypedDict):
    """One page of a person's opponents: the bots, then the most frequent. Without games, no `figures`."""

    game: str
    id: str
    name: str
    figures: Figures | None
    page: int
    pages: int
    opponents: list[Opponent]


class PastSeat(TypedDict):
    """A person has an `id`, a bot a `level`, a player on cardboard only a `name`, and a guest none."""

    id: str | None
    name: str | None
    level: str | None
    place: int
    score: int
    won: bool


class PastGame(TypedDict):
    """One played on `cardboard` is not rated. Only the person who entered it gets its `id`."""

    finished: int
    cardboard: bool
    entered_by: str | None
    id: str | None
    seats: list[PastSeat]


class History(TypedDict):
    """One page of the games finished in the span, the latest first."""

    game: str
    page: int
    pages: int
    games: list[PastGame]
