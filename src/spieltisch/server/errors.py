"""Why the server does not start, or refuses a request."""

from spieltisch.core.errors import Error


class CannotStart(Error):
    """The server cannot start, and has changed nothing."""


class BadAddress(CannotStart):
    """The host or port cannot be listened on."""


class BadDataFolder(CannotStart):
    """The data folder cannot be written to, or another server uses it."""


class BadDatabase(CannotStart):
    """The database is damaged, or comes from a newer release."""


class BackupFailed(Error):
    """No backup was written, and no file has changed."""


class Refusal(Error):
    """A request that is answered with `status` and changes nothing."""

    status: int


class Forbidden(Refusal):
    """The token is unknown, or it is not its seat's turn or secret."""

    status = 403


class NoSuchTable(Refusal):
    status = 404


class NoSuchSeat(Refusal):
    status = 404


class TooSlow(Refusal):
    status = 408


class TooLarge(Refusal):
    status = 413


class TooMuch(Refusal):
    """A limit is reached for now."""

    status = 429

    def __init__(self, message: str, retry_after: int = 10) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Conflict(Refusal):
    """The version is stale, or there is nothing to undo or to continue."""

    status = 409


class BadRequest(Refusal):
    """No `ValueError`, which Pydantic would catch and reword."""

    status = 422


class NotInLesson(BadRequest):
    """A lesson is under way, and its script has another move."""


class HintFailed(Refusal):
    """The search for a hint has crashed or overrun."""

    status = 503


class StoreFailed(Refusal):
    """The database cannot be read or written just now."""

    status = 503


class DamagedTable(Refusal):
    """A stored table cannot be replayed by this release. The other tables are not affected."""

    status = 503


class NoRoom(TooMuch):
    """The uploads have filled their share of the disk."""
