"""The errors of the club's password and of the owner's link."""

from spieltisch.core.errors import Error
from spieltisch.server.errors import Refusal


class NotLoggedIn(Refusal):
    """The server has a password, and the request has not shown it."""

    status = 401


class NoOwnerLink(Error):
    """No new link was made, and the old one still works."""
