"""What a notice says. It holds only what a spectator of the table can see."""

from dataclasses import dataclass
from datetime import timedelta

from babel.dates import format_timedelta

from spieltisch.core.game import Game
from spieltisch.core.i18n import LOCALES, translator
from spieltisch.core.seat_names import seat_names
from spieltisch.server.http.links import Origin
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tokens import hashed
from spieltisch.server.turn_notices.channels import without_markup
from spieltisch.server.turn_notices.schemas import PushNotice

TOPIC_LENGTH = 32


@dataclass(frozen=True)
class TurnNotice:
    table_id: str
    game: Game
    seats: tuple[Seat, ...]
    seat: int
    seconds_left: int | None
    is_reminder: bool

    def for_push(self, language: str) -> PushNotice:
        _ = translator(__package__, language)
        game, names = self.game.box.title, seat_names(self.game, self.seats, language)
        name = names.pop(self.seat)
        if self.is_reminder:
            title = _("Time is running out – %(game)s", game=game)
        else:
            title = _("Your turn – %(game)s", game=game)
        if names:
            body = _("%(name)s, it is your turn against %(others)s.", name=name, others=_.all_of(names))
        else:
            body = _("%(name)s, it is your turn.", name=name)
        return {
            "title": title,
            "body": " ".join([body, *self._time_left(language)]),
            "path": f"/tables/{self.table_id}",
            # The push service reads the tag, and the id itself would let it watch the table.
            "tag": hashed(self.table_id)[:TOPIC_LENGTH],
            "language": language,
        }

    def for_channel(self, language: str, site: Origin | None) -> str:
        _ = translator(__package__, language)
        game = self.game.box.title
        name = without_markup(seat_names(self.game, self.seats, language)[self.seat])
        if self.is_reminder:
            line = _("%(game)s: time is running out for %(name)s.", game=game, name=name)
        else:
            line = _("%(game)s: %(name)s is to move.", game=game, name=name)
        link = [f"{site}/tables/{self.table_id}"] if site else []
        return " ".join([line, *self._time_left(language), *link])

    def _time_left(self, language: str) -> list[str]:
        if self.seconds_left is None:
            return []
        _ = translator(__package__, language)
        left = format_timedelta(timedelta(seconds=self.seconds_left), threshold=2, locale=LOCALES[language])
        return [_("Time left: about %(time)s.", time=left)]


def trial_notice(language: str) -> PushNotice:
    _ = translator(__package__, language)
    return {
        "title": _("Notices work"),
        "body": _("You will get one like this when it is your turn."),
        "path": "/notices",
        "tag": "test",
        "language": language,
    }
