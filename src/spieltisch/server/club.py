"""What the owner of a server decides for its club."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Club:
    password: str | None = field(default=None, repr=False)
    """Guards the whole server."""
    channels: tuple[str, ...] = field(default=(), repr=False)
    """Apprise's URLs of the channels that are told whose turn it is."""
    channel_language: str = "en"
    push_origins: tuple[str, ...] = ()
    """Push services that are allowed besides the known ones."""


DEFAULT_CLUB = Club()
