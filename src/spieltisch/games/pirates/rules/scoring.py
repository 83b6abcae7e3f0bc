"""The final scoring (M18), and Jordan's (M23)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.games.pirates.pack.codes import COLOURS, Per, Power, Source
from spieltisch.games.pirates.rules.gains import amount, count
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.quests import quest_points
from spieltisch.games.pirates.rules.treasure import treasure_value

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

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
PART_NAMES: Final = (
    "rivers",
    "doubloons",
    "printed",
    "grey-scrolls",
    "residences",
    "treasures",
    "buried",
    "quests",
    "many-quests",
)


def final_points(state: PiratesState, pirate: Pirate, part: i64) -> i64:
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
    return asset_points(state, pirate, part) if part < TREASURES else quests_points(state, pirate, part)


def asset_points(state: PiratesState, pirate: Pirate, part: i64) -> i64:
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
    total: i64 = 0
    scored: i64 = 0
    for quest in range(len(state.quest_holders)):
        if state.quest_holders[quest] == pirate.seat:
            points = quest_points(state, pirate, quest, pirate.powers[Power.LOWER_QUESTS] > 0)
            total += points
            scored += 1 if points else 0
    return total if part == QUESTS else many_quests_points(state, scored)


def many_quests_points(state: PiratesState, scored: i64) -> i64:
    numbers = state.content.numbers
    return numbers.many_quests_points if scored >= numbers.many_quests else 0


def jordans_points(state: PiratesState, jordan: Pirate, part: i64) -> i64:
    numbers = state.content.numbers
    if part == PRINTED:
        return numbers.improvement_points * count(state, jordan, Per.IMPROVEMENT)
    if part == RESIDENCES:
        return numbers.residence_points * jordan.tally[Per.RESIDENCE]
    if part == QUESTS:
        return numbers.quest_points * jordan.tally[Per.QUEST]
    return many_quests_points(state, jordan.tally[Per.QUEST]) if part == MANY_QUESTS else 0


def all_final_points(state: PiratesState, pirate: Pirate) -> i64:
    total: i64 = 0
    for part in range(i64(PARTS)):
        total += final_points(state, pirate, part)
    return total
