"""The translatable texts with which a request about turn notices is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

UNKNOWN_SERVICE = _(
    "This browser uses a push service to which this server does not send. Its owner can allow the service "
    "with --push-origin.",
    detail="The endpoint must be an HTTPS address at the push service of Google, Mozilla, Apple or "
    "Microsoft, or at an origin that the server's owner has allowed with --push-origin.",
)
BAD_KEYS = _(
    "This browser's keys for notices cannot be used. Reload the page, and try again.",
    detail="`p256dh` must be an uncompressed point on P-256, and `auth` 16 bytes, both in base64url.",
)
NOT_SUBSCRIBED = _("Notices are switched off on this device.")
