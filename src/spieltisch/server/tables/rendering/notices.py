"""The log's sentences for what the host and the server do. No game knows these events."""

from collections.abc import Sequence

from spieltisch.core.events import Event
from spieltisch.core.i18n import Translator
from spieltisch.core.seat_names import bot_labels
from spieltisch.server.roster import FALLBACK_BOT
from spieltisch.server.tables.changes import AGENT_BACK, AGENT_FAILED, AGENT_MISSING

AGENT_KINDS = (AGENT_FAILED, AGENT_MISSING, AGENT_BACK)
HOST_KINDS = ("new-link", "hand-over", *AGENT_KINDS)


def describe_host_event(event: Event, names: Sequence[str], _: Translator) -> str:
    """The log's line for a notice.

    It gives the seat's number too, since a hand-over changes the seat's name.
    """
    if event.kind in AGENT_KINDS:
        return describe_agent_event(event.kind, event.facts["bot"], _)
    number = event.seat + 1
    if event.kind == "new-link":
        return _(
            "The host has made a new link for seat %(number)d: %(name)s.",
            number=number,
            name=names[event.seat],
        )
    level = event.facts["bot"]
    return _(
        "The host has handed seat %(number)d to %(bot)s.",
        number=number,
        bot=bot_labels(_.language).get(level, level),
    )


def describe_agent_event(kind: str, bot: object, _: Translator) -> str:
    if kind == AGENT_FAILED:
        return _(
            "%(bot)s failed to choose, so a random move is made for it. The server’s log says why.", bot=bot
        )
    if kind == AGENT_MISSING:
        fallback = bot_labels(_.language)[FALLBACK_BOT]
        return _(
            "This server no longer offers %(bot)s, so %(fallback)s plays for it.", bot=bot, fallback=fallback
        )
    return _("%(bot)s is back, and plays its seat again.", bot=bot)
