"""The club's channels, such as a chat room. Apprise is imported only if there is one."""

import logging
import re
import unicodedata

from spieltisch.server.club import Club
from spieltisch.server.errors import CannotStart
from spieltisch.server.turn_notices.outbox import Answer

# Chats differ in their markup, and many have no way to escape it. So these give way to their full-width
# forms. A full stop within a word is among them, since it would make a link.
MARKUP = re.compile(r"""["#$%&*+/:;<=>\[\\\]^_`{|}~]|\.(?=\w)""")
FULL_WIDTH = ord("\N{FULLWIDTH NUMBER SIGN}") - ord("#")
AT_SIGNS = re.compile("[@\N{FULLWIDTH COMMERCIAL AT}\N{SMALL COMMERCIAL AT}]")
KEPT_INVISIBLE = (
    "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}"
)


class Channel:
    def __init__(self, number: int, url: str) -> None:
        """Raises `CannotStart`. The URL holds the channel's secret, so messages name only its number."""
        import apprise

        # Its own log repeats parts of URLs.
        logging.getLogger("apprise").disabled = True
        self.name = f"channel {number}"
        # So it sends in the caller's thread, and not in a pool that a stopping server would wait for.
        self._apprise = apprise.Apprise(asset=apprise.AppriseAsset(async_mode=False, service_timeout=0))
        if not self._apprise.add([url.strip()]):
            raise CannotStart(
                f"Apprise cannot use the URL of --channel number {number}. Check its service, its token and "
                "its target. It looks like ntfys://HOST/TOPIC or discord://WEBHOOK_ID/WEBHOOK_TOKEN."
            )

    def send(self, line: str) -> Answer:
        """It blocks. Apprise does not tell whether a failed line has arrived, so none is sent again."""
        sent = self._apprise.notify(line, body_format="text")
        return Answer("sent") if sent else Answer("failed", "it was refused, or no answer came")


def channels_of(club: Club) -> list[Channel]:
    return [Channel(number, url) for number, url in enumerate(club.channels, 1)]


def without_markup(name: str) -> str:
    """The name in a form in which no chat finds markup, a link or a mention."""
    visible = "".join(
        letter
        for letter in " ".join(name.split())
        if letter in KEPT_INVISIBLE or unicodedata.category(letter) not in ("Cc", "Cf")
    )
    return MARKUP.sub(lambda found: chr(ord(found[0]) + FULL_WIDTH), AT_SIGNS.sub("(at)", visible))
