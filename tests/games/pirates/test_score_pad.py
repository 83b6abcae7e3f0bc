"""The score pad reaches the engine's results, and questions impossible counts."""

import json

import pytest

from spieltisch.core.registry import box_named
from spieltisch.games.pirates.pack.codes import COLOUR_NAMES, COUNTER_NAMES, Per, Power, Source
from spieltisch.games.pirates.rules.gains import amount, count
from spieltisch.games.pirates.rules.quests import quest_points
from spieltisch.games.pirates.score_pad.cards import BURIED_BY_COLOUR, choice_of
from tests.server.support.packs import few_commanders
from tests.support.score_pad import Pad, assert_agrees_with_the_engine, questioned


@pytest.fixture(scope="module")
def owners_pack():
    return json.loads(json.dumps(box_named("pirates").builtin_data()).replace('"house"', '"owner"'))


def read_table(state, pad):
    with_pack = "quest-cards" in pad.questions
    seats = []
    for pirate in state.pirates:
        keys = ["river", *COLOUR_NAMES, *(BURIED_BY_COLOUR if with_pack else ["buried"])]
        if pirate.seat == state.content.jordan:
            cards = {"improvements": Per.IMPROVEMENT, "residences": Per.RESIDENCE, "quests": Per.QUEST}
            entries = {f"jordan-{key}": count(state, pirate, per) for key, per in cards.items()}
        else:
            keys.append("doubloon")
            entries = chosen_cards(state, pirate, pad) if with_pack else plain_points(state, pirate)
        seats.append(entries | {key: count(state, pirate, COUNTER_NAMES.index(key)) for key in keys})
    return {f"island-{name}": state.islands[at] for at, name in enumerate(COLOUR_NAMES)}, seats


def held_quests(state, pirate):
    return [quest for quest, holder in enumerate(state.quest_holders) if holder == pirate.seat]


def plain_points(state, pirate):
    lower = pirate.powers[Power.LOWER_QUESTS] > 0
    quests = [quest_points(state, pirate, quest, lower) for quest in held_quests(state, pirate)]
    entries = {"printed": [], "scrolls": [], "residences": [], "quests": quests}
    for asset in (state.content.assets[at] for at in pirate.assets):
        entries["printed"].append(asset.points)
        key = "residences" if asset.source == Source.RESIDENCE else "scrolls"
        entries[key] += [amount(state, pirate, effect) for effect in asset.end]
    return entries


def chosen_cards(state, pirate, pad):
    """The cards, and only those counts that the form then asks for."""
    assets = [state.content.assets[at] for at in pirate.assets]
    chosen = [choice_of(asset) for asset in assets if asset.end or asset.source == Source.IMPROVEMENT]
    chosen += [("quest-cards", state.content.quests[quest].key) for quest in held_quests(state, pirate)]
    entries = {}
    for question, key in chosen:
        entries.setdefault(question, []).append(key)
        for need in next(card.needs for card in pad.questions[question].options if card.key == key):
            if need == "lower-quests":
                entries[need] = min(1, pirate.powers[Power.LOWER_QUESTS])
            elif need in pad.questions:
                entries[need] = count(state, pirate, COUNTER_NAMES.index(need))
    return entries


def test_200_finished_games_get_the_engines_scores_and_winners():
    assert_agrees_with_the_engine("pirates", read_table)


def test_they_do_so_too_with_the_cards_of_an_owners_pack(owners_pack):
    assert_agrees_with_the_engine("pirates", read_table, owners_pack)


def test_a_solo_game_counted_by_hand():
    player = {"track": 50, "river": 3, "doubloon": 14, "gold": 2, "pearl": 1, "buried": 2}
    player |= {"printed": [3, -1], "scrolls": [8], "residences": [12, 9], "quests": [2, 3, 3, 6, 7, 2]}
    jordan = {"track": 70, "river": 4, "emerald": 3}
    jordan |= {"jordan-improvements": 4, "jordan-residences": 2, "jordan-quests": 5}
    tally = Pad("pirates", 1).tally({"island-gold": 7, "island-emerald": 3}, player, jordan)
    assert [row.points[0] for row in tally.rows] == [50, 12, 2, 2, 8, 21, 5 + 5 + 2, 4, 23, 10]
    assert [row.points[1] for row in tally.rows] == [70, 16, 0, 24, 0, 30, 9, 0, 25, 0]


def test_buried_treasure_breaks_a_tie():
    tally = Pad("pirates", 2).tally({}, {"track": 4}, {"gold": 1, "buried": 1})
    assert (tally.scores, tally.winners) == ([4, 4], [1])


def test_no_stand_in_is_offered():
    assert not any(question.options for question in Pad("pirates", 2).questions.values())
    pack = {"game": "pirates", "format": 1, "name": "Mine", "extends": "builtin"}
    pack["quests"] = {"gold-fever": {"source": "owner"}}
    offered = {card.key for card in Pad("pirates", 2, pack).questions["quest-cards"].options}
    assert offered == {"gold-fever", "string-of-pearls", "steady-earnings"}


def test_a_pack_with_few_commanders_scores_four_players():
    assert Pad("pirates", 4, few_commanders()).tally({}, {}, {}, {"river": 1}, {}).scores == [0, 0, 4, 0]


def test_impossible_counts_are_questioned(owners_pack):
    pad = Pad("pirates", 2)
    assert questioned(pad.tally({}, {"river": 9}, {"gold": 1, "buried": 2})) == [("river", 0), ("buried", 1)]
    assert questioned(pad.tally({}, {"river": 5}, {"river": 5})) == [("river", None)]
    twice = [{"quest-cards": ["gold-fever"]}] * 2
    assert questioned(Pad("pirates", 2, owners_pack).tally({}, *twice)) == [("quest-cards", None)]
