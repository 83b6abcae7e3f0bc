"""What the set-up page offers for a pack, and what it says of the bots."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from babel.dates import format_timedelta

from spieltisch.bots import LEVELS
from spieltisch.core.errors import BadPack
from spieltisch.core.i18n import N_, translator
from spieltisch.core.scene import Setting
from spieltisch.server.packs.jobs import game_for_players
from spieltisch.server.packs.schemas import PackSeen
from spieltisch.server.pages.catalogue import CatalogueEntry
from spieltisch.server.tables import messages

SUITS = {
    "random": N_("For trying out the table: it plays without a plan."),
    "easy": N_("For your first games: it takes the points in sight."),
    "medium": N_("For players who know the rules: it plans, but makes mistakes."),
    "advanced": N_("For practised players: it seldom gives anything away."),
    "hard": N_("For those who want the toughest game: it plays as well as it can."),
}


@dataclass(frozen=True)
class SetupForm:
    counts: Sequence[int]
    """The numbers of players."""
    players: int
    defaults: dict[str, Any]
    settings: tuple[Setting, ...]


def level_notes(entry: CatalogueEntry) -> dict[str, str]:
    """For each level of the bots: whom it suits, and its rating if the game has ratings."""
    _ = translator(__package__, entry.language)
    ratings = entry.box.measurements(entry.box.ratings_file).get("ratings", {})
    notes = {level: _(SUITS[level]) for level in LEVELS}
    for level in notes.keys() & ratings.keys():
        notes[level] += " " + _("Rating among the bots: %(rating)d.", rating=ratings[level])
    return notes


def builtin_form(entry: CatalogueEntry) -> SetupForm:
    return SetupForm(
        entry.box.players, entry.usual_players, entry.defaults, entry.scene.settings(entry.language)
    )


def form_for(entry: CatalogueEntry, pack: PackSeen, whole: dict[str, Any]) -> SetupForm:
    """The set-up form for an uploaded pack, with defaults that the pack can play."""
    players = min(pack["players"], key=lambda count: abs(count - entry.usual_players))
    game = game_for_players(entry.box, whole, players)
    if game is None:
        raise BadPack(messages.UNPLAYABLE_PACK())
    return SetupForm(pack["players"], players, game.options, entry.scene.settings_for(game, entry.language))


def turn_limits(language: str) -> dict[int, str]:
    """The limits for a turn that the set-up page offers, in seconds, each with its label."""
    minutes = (1, 2, 5, 15, 60, 12 * 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)
    return {60 * each: duration_in_words(60 * each, language) for each in minutes}


def duration_in_words(seconds: int, language: str) -> str:
    return format_timedelta(seconds, threshold=1, locale=language)
