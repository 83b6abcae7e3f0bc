"""The errors with which a replay, an upload or a review is refused."""

from spieltisch.core.errors import BadRecord
from spieltisch.server.errors import Conflict, Refusal
from spieltisch.server.records import messages


class NoSuchUpload(Refusal):
    status = 404


class NotOver(Conflict):
    """The game has not been played to its end."""


class RecordTooCostly(BadRecord):
    """The record may be valid, but it is too large or too slow to replay on this server."""

    summary = messages.TOO_COSTLY
