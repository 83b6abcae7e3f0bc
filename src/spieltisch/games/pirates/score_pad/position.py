"""A position with what was entered, for the rules to score. Plain points become cards that show them."""

import dataclasses

from spieltisch.core.score_pad import Answers, Sheet
from spieltisch.core.util.vecs import ints
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import (
    COLOUR_NAMES,
    GOLD,
    NONE,
    TALLIED_COUNTERS,
    Per,
    Power,
    Source,
    Verb,
)
from spieltisch.games.pirates.pack.content import Asset, CompiledEffect, Content, Quest
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.state import PiratesState, empty_table
from spieltisch.games.pirates.score_pad.cards import QUEST_CARDS, choice_of
from spieltisch.games.pirates.score_pad.form import MOST_RIVERS


def final_table(game: Pirates, sheet: Sheet) -> PiratesState:
    players = sheet.seats[: game.players]
    assets = [(seat, each) for seat, answers in enumerate(players) for each in _assets(game.content, answers)]
    quests = [(seat, each) for seat, answers in enumerate(players) for each in _quests(game.content, answers)]
    content = dataclasses.replace(
        game.content, assets=[asset for _, asset in assets], quests=[quest for _, quest in quests]
    )
    state = empty_table(game, content)
    state.quest_holders = ints(seat for seat, _ in quests)
    # A river lies before each space, so an explorer's space is the number of rivers crossed.
    state.track = dataclasses.replace(state.track, rivers=ints(range(MOST_RIVERS + 1)))
    for colour, name in enumerate(COLOUR_NAMES):
        state.islands[colour] = sheet.table.count(f"island-{name}")
    for pirate, answers in zip(state.pirates, sheet.seats, strict=True):
        pirate.assets = ints(at for at, (seat, _) in enumerate(assets) if seat == pirate.seat)
        _set_counts(pirate, answers)
    return state


def _set_counts(pirate: Pirate, answers: Answers) -> None:
    for counter, name in TALLIED_COUNTERS.items():
        pirate.tally[counter] = answers.count(name)
    # Only a pack's cards ask for the colour of a buried treasure, and nothing for the kind of Jordan's cards.
    pirate.tally[Per.BURIED_GOLD] += answers.count("buried")
    pirate.tally[Per.CREW] += answers.count("jordan-improvements")
    pirate.tally[Per.RESIDENCE] += answers.count("jordan-residences")
    pirate.tally[Per.QUEST] += answers.count("jordan-quests")
    pirate.explorer = answers.count("river")
    pirate.doubloons = answers.count("doubloon")
    powers = {Power.SWORDS: answers.count("sword"), Power.LOWER_QUESTS: answers.count("lower-quests")}
    pirate.powers = ints(powers.get(power, 0) for power in range(Power.COUNT))


def _assets(content: Content, answers: Answers) -> list[Asset]:
    """The chosen cards lose their income, because the whole income is an answer of its own."""
    blank = dataclasses.replace(content.assets[0], source=Source.IMPROVEMENT, points=0, income=[], end=[])

    def fixed(verb: int, amount: int) -> CompiledEffect:
        return dataclasses.replace(blank.now, verb=verb, amount=amount, per=NONE)

    income = [
        fixed(Verb.DOUBLOONS, answers.count("doubloon-income") - content.numbers.doubloon_income),
        fixed(Verb.POINTS, answers.count("point-income")),
    ]
    assets = [dataclasses.replace(blank, income=income)]
    assets += [dataclasses.replace(blank, points=points) for points in answers.numbers("printed")]
    for key, source in (("scrolls", Source.SCROLL), ("residences", Source.RESIDENCE)):
        end = [fixed(Verb.POINTS, points) for points in answers.numbers(key)]
        assets.append(dataclasses.replace(blank, source=source, end=end))
    for asset in content.assets:
        question, key = choice_of(asset)
        if copies := answers.cards(question).count(key):
            assets += [dataclasses.replace(asset, income=[])] * copies
    return assets


def _quests(content: Content, answers: Answers) -> list[Quest]:
    known = {quest.key: quest for quest in content.quests}
    always_met = [Quest("", ints([GOLD]), 0, points, 0, points) for points in answers.numbers("quests")]
    return [*(known[key] for key in answers.cards(QUEST_CARDS)), *always_met]
