"""The log's sentences for what the host, the players and the server do with the seats."""

from collections.abc import Sequence

from spieltisch.core.events import Event
from spieltisch.core.i18n import Translator
from spieltisch.core.seat_names import bot_labels
from spieltisch.server.roster import FALLBACK_BOT
from spieltisch.server.tables import notices


def describe_notice(event: Event, names: Sequence[str], _: Translator) -> str:
    """The log's line for a notice. It is empty for one that needs none."""
    level = event.facts.get("bot", "")
    if event.kind in notices.AGENT_KINDS:
        return describe_agent_event(event.kind, level, _)
    values = {
        "number": event.seat + 1,
        "name": names[event.seat],
        "bot": bot_labels(_.language).get(level, level),
    }
    return {
        notices.NEW_LINK: _("The host has made a new link for seat %(number)d: %(name)s.", **values),
        notices.HAND_OVER: _("The host has handed seat %(number)d to %(bot)s.", **values),
        notices.RESIGNED: _("%(name)s has resigned. %(bot)s plays the seat to the end.", **values),
        notices.LEFT: _("%(name)s has handed the seat to %(bot)s.", **values),
        notices.RETURNED: _("%(name)s is back.", **values),
        notices.TIME_UP: _("%(name)s has run out of time. %(bot)s makes this turn.", **values),
        notices.OPENED: _("The host or another player has opened the seat of %(name)s.", **values),
    }.get(event.kind, "")


def describe_agent_event(kind: str, bot: object, _: Translator) -> str:
    if kind == notices.AGENT_FAILED:
        return _(
            "%(bot)s failed to choose, so a random move is made for it. The server’s log says why.", bot=bot
        )
    if kind == notices.AGENT_MISSING:
        fallback = bot_labels(_.language)[FALLBACK_BOT]
        return _(
            "This server no longer offers %(bot)s, so %(fallback)s plays for it.", bot=bot, fallback=fallback
        )
    return _("%(bot)s is back, and plays its seat again.", bot=bot)
