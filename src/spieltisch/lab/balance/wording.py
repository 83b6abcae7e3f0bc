"""The names and numbers of a balance report, in its reader's language."""

from dataclasses import dataclass
from typing import Any

from babel.numbers import get_decimal_symbol

from spieltisch.core.game import Game
from spieltisch.core.i18n import LOCALES, N_, Translatable, translator
from spieltisch.lab.balance.comparison import RATES, Difference
from spieltisch.lab.balance.results import source_name

MEASURES = {
    "score": N_("Mean score"),
    "winning_score": N_("Winning score"),
    "margin": N_("The winner’s margin"),
    "turns": N_("Game length, in turns"),
    "taken": N_("Uptake"),
    "points": N_("Lead in points"),
}
# Listed for the catalogue. `Wording.terms` translates them.
ORIGINS = (N_("printed"), N_("reported"), N_("house"), N_("owner"))


@dataclass(frozen=True)
class BotDescription:
    """Who played, with the budget that it really had."""

    name: str
    budget: dict[str, Any]

    def said_in(self, language: str) -> str:
        _ = translator(__package__, language)
        if "iterations" in self.budget:
            return _.ngettext(
                "the bot %(name)s at %(num)d iteration a decision",
                "the bot %(name)s at %(num)d iterations a decision",
                self.budget["iterations"],
                name=self.name,
            )
        if "seconds" in self.budget:
            seconds = _localized(f"{self.budget['seconds']:g}", language)
            return _("the bot %(name)s at %(seconds)s s a decision", name=self.name, seconds=seconds)
        return _("the bot %(name)s", name=self.name)


class Wording:
    """`games` are those that the report is about. Where they name a component differently, the first wins."""

    def __init__(self, language: str, *games: Game) -> None:
        self._ = translator(__package__, language)
        self._language = self._.language
        self._game = games[0]
        self._opponents = [name for game in games for name in game.box.opponents(game)]
        self._names = {
            (group.key, entry.key): entry.name
            for game in reversed(games)
            for group in game.box.ledger(game).groups()
            for entry in group.entries
        }

    def text(self, text: str | Translatable) -> str:
        return text.said_in(self._language) if isinstance(text, Translatable) else text

    def terms(self, terms: str) -> str:
        """A verdict or an origin, which the results hold in English."""
        return ", ".join(self._(term) for term in terms.split(", ") if term)

    def component(self, group: str, key: str) -> str:
        return self.text(self._names[group, key])

    def seat(self, seat: int, players: int) -> str:
        _ = self._
        return _("Seat %(number)d", number=seat + 1) if seat < players else self._opponents[seat - players]

    def source(self, key: str) -> str:
        return source_name(self._game, key, self._language)

    def figure(self, difference: Difference) -> str:
        _ = self._
        if difference.measure == "win_rate":
            return _("Win rate of %(seat)s", seat=self.seat(int(difference.key), difference.players or 0))
        if difference.measure == "source":
            return _("Points: %(source)s", source=self.source(difference.key))
        measure = _(MEASURES[difference.measure])
        if difference.group:
            return f"{self.component(difference.group, difference.key)}: {measure}"
        return measure

    def number(self, value: float, digits: int = 1, sign: str = "") -> str:
        # Adding 0 turns a negative zero into a plain one.
        return _localized(f"{round(value, digits) + 0.0:{sign}.{digits}f}", self._language)

    def amount(self, difference: Difference, value: float, sign: str = "") -> str:
        """A value in the unit of a difference: rates are in percent."""
        return self.number(100 * value if difference.measure in RATES else value, 1, sign)


def _localized(number: str, language: str) -> str:
    return number.replace(".", get_decimal_symbol(LOCALES[language]))
