"""Vetting: a pack gets to a table only if it passes its game's checks and some quick games."""

import json
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption, BadPack, PackTooSmall, quoted
from spieltisch.core.game import Game, Setup
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.packs.inspection import Inspection
from spieltisch.core.packs.model import MOST_LISTED
from spieltisch.lab import messages
from spieltisch.lab.quick_games import EndlessGameError, QuickGame

# The decisions of each quick game at which the table is drawn, a bot thinks and a hint is given.
CHECKED_DECISIONS = 2


@dataclass(frozen=True)
class Vetted:
    """A pack that has passed vetting."""

    whole: dict[str, Any]
    """The pack, merged with what it extends and normalized."""
    games: int
    """How many quick games were played."""
    notes: tuple[str, ...]
    """Sentences on the player counts and options for which the pack has too few components."""
    translated_notes: dict[str, list[str]]
    """The notes by language, for each language in which all of them are translated."""


def vet(box: Box, data: Mapping[str, Any], what: str = "The pack") -> Vetted:
    """Check a pack, whole or extending, and play quick games with it. Raises `BadPack` with the reason.

    The same pack always gets the same answer. `what` names the pack, as a sentence starts.
    """
    whole = box.whole_pack(data, what)
    inspection = inspected(box, whole, what)
    games, refusals = playable_trials(inspection, whole, what)
    for seed, game in enumerate(games):
        _play(QuickGame(game, seed, LANGUAGES[seed % len(LANGUAGES)]), what)
    _draw_components(inspection, games, what)
    translations = [_translations(each) for each in refusals]
    languages = [
        language for language in LANGUAGES if translations and all(language in each for each in translations)
    ]
    translated = {language: [each[language] for each in translations] for language in languages}
    return Vetted(whole, len(games), tuple(map(str, refusals)), translated)


def inspected(box: Box, whole: Mapping[str, Any], what: str) -> Inspection:
    """Run the game's own checks of a whole pack, without playing. Raises `BadPack` with every issue."""
    inspection = box.inspection(box.checked_pack(whole))
    if issues := list(inspection.flaws()):
        shown = issues[:MOST_LISTED]
        raise BadPack.listing(what, shown, len(issues) - len(shown))
    return inspection


def playable_trials(
    inspection: Inspection, whole: Mapping[str, Any], what: str
) -> tuple[list[Game], list[BadOption]]:
    """Build a game for each of the trial options. Return the games, and the errors of those that failed."""
    box, pack = inspection.box, json.dumps(whole)
    games, refusals = [], {}
    for options in inspection.trials():
        options_json = box.options_schema().model_validate(options).model_dump_json()
        try:
            games.append(Setup(box, box.revision, options_json, pack).build())
        except BadOption as refusal:
            refusals[str(refusal)] = refusal
    if not games:
        raise BadPack(
            messages.NO_GAME(what=what, first=next(iter(refusals.values()), ""), causes=" ".join(refusals))
        )
    return games, list(refusals.values())


def _translations(refusal: BadOption) -> dict[str, str]:
    if refusal.page_message:
        return {language: refusal.said_in(language) for language in LANGUAGES[1:]}
    return refusal.translations if isinstance(refusal, PackTooSmall) else {}


def _play(quick: QuickGame, what: str) -> None:
    options = ", ".join(f"{key} = {json.dumps(value)}" for key, value in quick.game.options.items() if value)
    try:
        deque(quick.run(CHECKED_DECISIONS), maxlen=0)
    except EndlessGameError:
        raise BadPack(
            messages.ENDLESS_GAME(what=what, options=options, moves=f"{len(quick.moves):,}")
        ) from None
    except Exception as failure:
        last = f", the last of them {quoted(quick.moves[-1])}" if quick.moves else ""
        raise BadPack(
            messages.GAME_FAILED(
                what=what,
                options=options,
                doing=quick.doing,
                moves=len(quick.moves),
                last=last,
                request=_bug_report_request(failure),
            )
        ) from failure


def _draw_components(inspection: Inspection, games: Sequence[Game], what: str) -> None:
    try:
        for language in LANGUAGES:
            deque(inspection.pictures(games, language), maxlen=0)
    except Exception as failure:
        raise BadPack(messages.DRAWING_FAILED(what=what, request=_bug_report_request(failure))) from failure


def _bug_report_request(failure: Exception) -> str:
    return f"That is a fault in Spieltisch, so please report it with the pack: {quoted(failure)}."
