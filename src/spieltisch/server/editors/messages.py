"""The translatable texts with which the work on an editor's draft is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

MANY_DRAFTS = _("The server has too many drafts to check. Try again in a moment.")
SLOW_CHECK = _("Checking this draft takes too long. Undo your last change.")
CHECK_FAILED = _("This draft cannot be checked. Undo your last change.")
MANY_COMPONENTS = _("The draft has %(count)s components, and the editor draws up to %(most)s.")
BAD_LINE = _("The line cannot be read. It may have up to %(longest)d characters.")
