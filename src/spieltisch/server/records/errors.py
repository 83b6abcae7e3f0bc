"""Why a replay, an upload or a review is refused."""

from spieltisch.core.errors import BadRecord
from spieltisch.server.errors import Conflict, Refusal


class NoSuchUpload(Refusal):
    status = 404


class NotOver(Conflict):
    """The game has not been played to its end."""


class HeavyRecord(BadRecord):
    """It may be sound, but it would hold up the server."""
