"""The translatable texts with which a request for standings is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

BAD_DATE = _("%(date)s is not a date. Write it like 2026-12-31.")
REVERSED_SPAN = _("The first day, %(first)s, comes after the last day, %(last)s.")
