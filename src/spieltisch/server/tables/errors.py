"""The errors with which a request about a table is refused."""

from spieltisch.server.errors import BadRequest, Refusal


class NoSuchTable(Refusal):
    status = 404


class NoSuchSeat(Refusal):
    status = 404


class NotInLesson(BadRequest):
    """The move is not the one that the lesson's script has next."""


class HintFailed(Refusal):
    """The search for a hint has crashed or overrun."""

    status = 503


class DamagedTable(Refusal):
    """A stored table cannot be replayed by this release. The other tables are not affected."""

    status = 503


class Outdated(Exception):
    """Another process has changed or deleted the table first. The table catches up, and tries again."""
