"""The translatable texts with which a replay, an upload or a review is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

NO_UPLOAD = _(
    "There is no such record on this server. Check the link.",
    detail="There is no record %(record)s on this server. Check the link.",
)
NO_SCENE = _("%(game)s cannot be shown in the browser. Use the API.")
STILL_RUNNING = _("The game is still running. Ask again when it is over.")
UNFINISHED = _("This record stops before the end of its game. Upload the whole game.")
NOT_SO_FAR = _(
    "This record stops before the end of its game. Upload the whole game.",
    detail="This record stops before the end of its game. Upload the whole game, or add `?so_far=true`.",
)
SECRET_RECORD = _(
    "The record would show the secrets of an unfinished game. Only its uploader can have it.",
    detail="The record would show the secrets of an unfinished game. Send the upload's token.",
)
ONLY_UPLOADER = _(
    "Only the record's uploader can do this.",
    detail="Only the uploader can do this. Send `token` as `Authorization: Bearer TOKEN`.",
)
CHECK_FAILED = _("The record could not be checked. The server's log says why.")
STORAGE_FULL = _("The server has no room for more uploads. Delete some of the earlier ones.")
MANY_REVIEWS = _("Too many reviews are waiting. Try again in a minute.")
TOO_COSTLY = _("This record is too long or too elaborate for this server.")
