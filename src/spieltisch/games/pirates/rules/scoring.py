"""The final scoring (M18), and Jordan's (M23)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.games.pirates.pack.codes import COLOURS, Per, Power, Source, Verb, by_code
from spieltisch.games.pirates.rules.gains import amount, count, income
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.quests import quest_points
from spieltisch.games.pirates.rules.treasure import treasure_value

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

# The parts of the final scoring, and their number.
RIVERS: Final = 0
DOUBLOONS: Final = 1
PRINTED: Final = 2
GREY_SCROLLS: Final = 3
RESIDENCES: Final = 4
TREASURES: Final = 5
BURIED: Final = 6
QUESTS: Final = 7
MANY_QUESTS: Final = 8
PARTS: Final = 9
PART_NAMES: Final = by_code(
    {
        RIVERS: "rivers",
        DOUBLOONS: "doubloons",
        PRINTED: "printed",
        GREY_SCROLLS: "grey-scrolls",
        RESIDENCES: "residences",
        TREASURES: "treasures",
        BURIED: "buried",
        QUESTS: "quests",
        MANY_QUESTS: "many-quests",
    }
)


def is_quest_part(part: i64) -> bool:
    return part in (QUESTS, MANY_QUESTS)


def final_points(state: PiratesState, pirate: Pirate, part: i64) -> i64:
    """The pirate's points in one part of the final scoring, as things stand."""
    numbers = state.content.numbers
    if part == RIVERS:
        return numbers.river_points * count(state, pirate, Per.RIVER)
    if part == DOUBLOONS:
        return pirate.doubloons // numbers.doubloons_per_point
    if part == BURIED:
        return numbers.buried_points * count(state, pirate, Per.BURIED)
    if part == TREASURES:
        total: i64 = 0
        for colour in range(i64(COLOURS)):
            total += pirate.tally[colour] * treasure_value(state, colour)
        return total
    if pirate.seat == state.content.jordan:
        return jordans_points(state, pirate, part)
    return quests_points(state, pirate, part) if is_quest_part(part) else asset_points(state, pirate, part)


def asset_points(state: PiratesState, pirate: Pirate, part: i64) -> i64:
    """The points for `PRINTED`, `GREY_SCROLLS` or `RESIDENCES`."""
    total: i64 = 0
    for index in pirate.assets:
        asset = state.content.assets[index]
        if part == PRINTED:
            total += asset.points
        elif (asset.source == Source.RESIDENCE) == (part == RESIDENCES):
            for effect in asset.end:
                total += amount(state, pirate, effect)
    return total


def quests_points(state: PiratesState, pirate: Pirate, part: i64) -> i64:
    """The points for `QUESTS` or `MANY_QUESTS`."""
    total: i64 = 0
    scored: i64 = 0
    for quest in range(len(state.quest_holders)):
        if state.quest_holders[quest] == pirate.seat:
            points = quest_points(state, pirate, quest, pirate.powers[Power.LOWER_QUESTS] > 0)
            total += points
            scored += 1 if points else 0
    return total if part == QUESTS else many_quests_points(state, scored)


def many_quests_points(state: PiratesState, scored: i64) -> i64:
    """The bonus for having so many quests that score."""
    numbers = state.content.numbers
    return numbers.many_quests_points if scored >= numbers.many_quests else 0


def jordans_points(state: PiratesState, jordan: Pirate, part: i64) -> i64:
    """Jordan scores fixed points for each card, whatever it shows."""
    numbers = state.content.numbers
    if part == PRINTED:
        return numbers.improvement_points * count(state, jordan, Per.IMPROVEMENT)
    if part == RESIDENCES:
        return numbers.residence_points * jordan.tally[Per.RESIDENCE]
    if part == QUESTS:
        return numbers.quest_points * jordan.tally[Per.QUEST]
    return many_quests_points(state, jordan.tally[Per.QUEST]) if part == MANY_QUESTS else 0


def projected_score(state: PiratesState, pirate: Pirate, with_quests: bool) -> i64:
    """The final score if the pirate did nothing more: points in hand, income to come and end scoring."""
    numbers = state.content.numbers
    incomes = numbers.rounds - state.round + 1
    total = state.points[pirate.seat] + incomes * income(state, pirate, Verb.POINTS)
    total += incomes * income(state, pirate, Verb.DOUBLOONS) // numbers.doubloons_per_point
    for part in range(i64(PARTS)):
        if with_quests or not is_quest_part(part):
            total += final_points(state, pirate, part)
    return total
