"""The translatable texts with which a request about a person is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

NO_COOKIE = _(
    "This needs a cookie. Allow cookies for this site, and reload the page.",
    detail="Send `Authorization: Bearer me` with the cookie that `POST /api/me` or any page sets.",
)
NOBODY = _(
    "This browser is not known here yet, or it has been removed.",
    detail="This cookie belongs to nobody. `POST /api/me` makes a person for it.",
)
BAD_LINK = _("This personal link is incomplete or no longer valid. Make a new one on your other device.")
NO_DEVICE = _("You have no such device.")
NO_PERSON = _("There is no such person.")
MANY_PEOPLE = _("This server has reached its limit of %(most)d people. Ask its owner.")
MANY_DEVICES = _("One person can have %(most)d devices. Remove one first.")
LARGE_SETTINGS = _("Your settings are too large to keep.", detail="Settings have at most %(most)d bytes.")
