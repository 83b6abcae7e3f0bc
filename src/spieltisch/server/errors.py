"""The errors with which the server refuses to start, and those that all features use to refuse a request."""

from spieltisch.core.errors import Error
from spieltisch.server import messages


class CannotStart(Error):
    """The server cannot start, and has changed nothing."""


class BadAddress(CannotStart):
    """The host or port cannot be listened on."""


class BadDataFolder(CannotStart):
    """The data folder cannot be written to, or another server uses it."""


class FolderInUse(BadDataFolder):
    """Another process has locked the data folder."""


class BadDatabase(CannotStart):
    """The database cannot be reached, is damaged, or comes from a newer release."""


class BackupFailed(Error):
    """No backup was written, and no file has changed."""


class CopyFailed(Error):
    """Nothing was copied to PostgreSQL, and the data folder is as it was."""


class PruneFailed(Error):
    """The database cannot be read, changed or shrunk, or a server is using it."""


class Refusal(Error):
    """A request that is answered with `status` and changes nothing."""

    status: int


class NotFound(Refusal):
    status = 404


class Forbidden(Refusal):
    """The token is unknown, or does not allow this request."""

    status = 403


class TooSlow(Refusal):
    status = 408


class TooLarge(Refusal):
    status = 413


class TooManyRequests(Refusal):
    """A limit has been reached. The client may try again after `retry_after` seconds."""

    status = 429

    def __init__(self, message: str, retry_after: int = 10) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Conflict(Refusal):
    """The request does not fit the present state: its version is stale, or there is nothing to undo."""

    status = 409


class BadRequest(Refusal):
    """The request's content is invalid. This is not a `ValueError`, which Pydantic would catch and reword."""

    status = 422


class MalformedRequest(BadRequest):
    """A mistake of the program that sent the request. Its text is for that program's author."""

    summary = messages.MALFORMED


class DatabaseFailed(Refusal):
    """The database cannot be read or written just now."""

    status = 503


class StorageFull(TooManyRequests):
    """The server already stores as many uploads as its limits allow."""
