"""The API's models for packs. Their class names are public, as OpenAPI schema names."""

from typing import NotRequired

from typing_extensions import TypedDict

from spieltisch.server.http.issues import MistakeSaid
from spieltisch.server.http.schemas import Problem


class Origins(TypedDict):
    """How many components come from each source. The `house` ones are stand-ins."""

    printed: int
    reported: int
    house: int
    owner: int


class PackInPlay(TypedDict):
    name: str
    origins: Origins
    stand_ins: int


class PackFacts(PackInPlay):
    game: str
    file_name: str
    players: list[int]
    notes: list[str]
    translated_notes: NotRequired[dict[str, list[str]]]


class PackSeen(PackFacts):
    id: str
    changed: int
    version: int


class VersionSeen(PackSeen):
    """`balance_games` are the games in its balance report, or 0 without one."""

    balance_games: int


class NewPack(PackSeen):
    token: str


class MistakeFound(MistakeSaid):
    """`path` leads to the value at fault, and `message` is `text` with that place before it."""

    path: list[str | int]
    translated: dict[str, MistakeSaid]


class PackProblem(Problem):
    mistakes: NotRequired[list[MistakeFound]]
    unlisted: NotRequired[int]
