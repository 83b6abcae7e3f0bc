"""The translatable texts with which a request for standings is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

BAD_DATE = _("%(date)s is not a date. Write it like 2026-12-31.")
REVERSED_SPAN = _("The first day, %(first)s, comes after the last day, %(last)s.")
NO_RESULT = _("This result is not in the history.")
OTHERS_RESULT = _("Only the person who entered this result can change or remove it.")
RESULT_OF_OTHER_GAME = _("This id belongs to a result of another game.")
MANY_RESULTS = _("You have entered %(most)d results, which is the limit. Remove one first.")
