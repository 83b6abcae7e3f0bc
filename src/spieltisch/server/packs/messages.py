"""The translatable texts with which a request about an uploaded pack is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

NO_PACK = _(
    "This pack is no longer on the server.",
    detail="There is no pack %(pack)s on this server. `GET /api/packs` lists them.",
)
OTHER_GAME = _(
    "The pack %(pack)s is for another game.", detail="The pack %(pack)s is for %(game)r, not for %(wanted)r."
)
ONLY_UPLOADER = _(
    "Only the pack's uploader can do this.",
    detail="Only the pack's uploader can do this. Send its `token` as `Authorization: Bearer TOKEN`.",
)
STORAGE_FULL = _("The server keeps at most %(most)s packs. Delete or replace an earlier one.")
MANY_CHECKS = _("The server is checking too many packs. Try again in a moment.")
SLOW_CHECK = _(
    "The pack could not be checked within %(seconds)s seconds: its games are too slow, or the server "
    "is too busy. Try it with `spieltisch pack check`."
)
CHECK_FAILED = _("The pack could not be checked. The server's log says why.")
NO_VERSION = _("Version %(version)d of this pack is not on the server.")
NEWER_VERSION = _(
    "This pack has been changed in the meantime, so nothing was saved. Look at its newest version first.",
    detail="The pack is at version %(newest)d, not %(version)d. Nothing has been saved.",
)
NO_DRAFT = _("This draft is no longer on the server.")
NEWER_DRAFT = _("This draft has been changed on another device.")
MANY_KEPT_DRAFTS = _("The server keeps at most %(most)d drafts for you. Save or discard one in the workshop.")
DRAFTS_FULL = _("The server keeps at most %(size)d MB of drafts, and has no room for this one.")
MANY_REPORTS = _("Too many balance reports are waiting. Try again in a few minutes.")
MANY_GAMES = _("A balance report on this server has at most %(most)d games.")
NO_REPORT = _("This version of the pack has no balance report yet.")
