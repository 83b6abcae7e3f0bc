"""Check what the owner has set for turn notices, before the server opens its database."""

from spieltisch.core.errors import quoted
from spieltisch.core.i18n import LANGUAGES
from spieltisch.server.club import Club
from spieltisch.server.errors import CannotStart
from spieltisch.server.turn_notices.channels import channels_of
from spieltisch.server.turn_notices.push_services import PushServices


def check_settings(club: Club) -> None:
    """Raises `CannotStart`."""
    if club.channel_language not in LANGUAGES:
        choices = " or ".join(LANGUAGES)
        raise CannotStart(f"--channel-language must be {choices}, not {quoted(club.channel_language)}.")
    PushServices(club.push_origins)
    channels_of(club)
