"""The API's models for drafts."""

from typing import Any, NamedTuple

from typing_extensions import TypedDict


class DraftListed(TypedDict):
    """`pack` and `version` are what the draft started from, or null for the built-in pack."""

    id: str
    game: str
    name: str
    pack: str | None
    version: int | None
    revision: int
    changed: int


class DraftSeen(DraftListed):
    content: dict[str, Any]


class DraftKept(DraftListed):
    person: str


class Precondition(NamedTuple):
    """What shows that a change overwrites no work which its sender has not seen."""

    revision: int
    """The latest that the sender knows, or 0 for a new draft."""
    writer: str | None
    """The sender's name for itself. It may always follow its own change, whose answer may have been lost."""
