"""M17 and M18: rounds, income and the final scoring."""

import pytest

from spieltisch import OVER
from tests.games.pirates.plain_pack import game
from tests.games.pirates.positions import (
    BLUE,
    RED,
    YELLOW,
    final_points,
    final_scoring,
    has,
    is_to_sail,
    pirate,
    position,
    seen,
)
from tests.support.play import play

pytestmark = pytest.mark.engine

THREE = game(players=3, commanders=False)


def blue_reaches_maracaibo(round_number):
    pirates = pirate("2a", owns="pensioner", explorer=4), pirate("gulf"), pirate("5a")
    state = position(*pirates, table=THREE, turn=BLUE, round=round_number)
    play(state, "sail maracaibo", "skip")
    return state


@pytest.mark.parametrize("round_number", [1, 2])
def test_m17_reaching_maracaibo_ends_the_round_and_all_collect_income(round_number):
    state = blue_reaches_maracaibo(round_number)
    view = state.view(None)
    assert (view["round"], state.scores) == (round_number + 1, [3, 6, 0])
    assert [(each["ship"], each["doubloons"]) for each in view["pirates"]] == [
        ("start", 10 + 4 + 2),
        ("start", 10 + 4),
        ("start", 10 + 4),
    ]
    assert seen(state)["explorer"] == 4
    assert is_to_sail(state, YELLOW)


def test_m17_round_3_goes_on_to_the_last_seat_and_pays_income_too():
    state = blue_reaches_maracaibo(3)
    assert is_to_sail(state, YELLOW)
    events = play(state, "sail 6a")
    assert state.actor == OVER
    assert [(event.seat, event.points) for event in events if event.source == "income" and event.points] == [
        (RED, 3)
    ]


def test_m17_a_later_seat_may_reach_maracaibo_too():
    state = position(pirate("gulf"), pirate("gulf"), table=game(commanders=False), round=3)
    play(state, "sail maracaibo", "skip", "sail maracaibo", "skip")
    assert (state.actor, state.scores) == (OVER, [6 + 14 // 5] * 2)


def test_the_shortest_round_takes_five_turns():
    state = position(table=game(commanders=False))
    play(state, "sail 3a", "sail 1a", "sail 6a", "sail 2a", "sail 9a", "sail 3a")
    play(state, "sail gulf", "skip", "do explore 4", "explore 1", "sail 4a", "sail maracaibo", "skip")
    assert (state.view(None)["round"], has(state, "points")) == (2, 1 + 6)


def test_m18_every_step_in_order():
    red = pirate(
        commander="sour-seraphina",
        doubloons=20,
        explorer=10,
        owns="cook house-1 victor-vile-3",
        quests=" ".join(f"errand-{number}" for number in range(1, 7)),
        crew=1,
        cannon=4,
        gold=1,
        pearl=2,
        buried_pearl=2,
    )
    assert list(final_points(red).items()) == [
        ("rivers", 2 * 4),
        ("doubloons", (20 + 4) // 5),
        ("printed", 2),
        ("grey-scrolls", 4 * 2),
        ("residences", 3),
        ("treasures", 3 * 3),
        ("buried", 2 * 2),
        ("quests", 6 * 2),
        ("many-quests", 10),
    ]
    assert final_scoring(red)[0].scores[RED] == 8 + 4 + 2 + 8 + 3 + 9 + 4 + 12 + 10


@pytest.mark.parametrize(
    ("cubes", "value"), [(0, 2), (2, 2), (3, 3), (4, 3), (5, 4), (6, 4), (7, 5), (30, 5)]
)
def test_m18_a_treasure_is_worth_its_islands_value(cubes, value):
    islands = {"gold": 4, "emerald": cubes, "pearl": 4}
    assert final_points(pirate(emerald=2), islands=islands)["treasures"] == 2 * value


def test_m18_only_quests_that_score_count_towards_the_six():
    five = " ".join(f"errand-{number}" for number in range(1, 6))
    assert final_points(pirate(quests=f"{five} pairs", gold=1))["many-quests"] == 0


def test_m18_buried_treasure_breaks_a_tie_and_then_the_win_is_shared():
    state, _ = final_scoring(pirate(gold=1), pirate(gold=1, buried_gold=1), scores=[2, 0])
    assert (state.scores[RED] == state.scores[BLUE], state.winners) == (True, [BLUE])
    assert final_scoring(pirate(gold=1), pirate(gold=1, buried_gold=1), scores=[3, 0])[0].winners == [RED]
    assert final_scoring(pirate(gold=1), pirate(gold=1))[0].winners == [RED, BLUE]
