"""The translatable texts with which a login or a request of the owner is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

NEEDS_PASSWORD = _(
    "The club’s password is needed, and may have changed. Reload the page to enter it.",
    detail='This server has a password. POST {"password": "..."} to /api/login, and send the cookie it sets.',
)
WRONG_PASSWORD = _("That is not the club’s password.", detail="That is not the club's password.")
BAD_KEY = _(
    "This owner’s link is incomplete, or a newer one has replaced it.",
    detail="Send `Authorization: Bearer KEY`, with the key from the latest link of `spieltisch owner`.",
)
GONE = _("That has been removed already.", detail="There is no %(kind)s %(id)s.")
