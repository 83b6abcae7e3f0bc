"""A bot's thinking time over a whole turn. No test here reads a clock."""

import random
from types import SimpleNamespace

import pytest

import spieltisch
from spieltisch import CHANCE, OVER
from spieltisch.server.tables import autoplayer, jobs
from spieltisch.server.tables import table as table_module
from spieltisch.server.tables.bots import Bots
from spieltisch.server.tables.turn_budget import LEAST_SECONDS, TurnBudget
from spieltisch.server.timing import DEFAULT_TIMING
from tests.server.support import relay
from tests.server.support.client import ANN, TableClient, app_client


def relay_after(*moves):
    state = relay.BOX.load({}).start()
    for move in ("roll 1", *moves):
        state.play(move)
    return state


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
def test_a_bot_that_uses_all_it_is_allowed_stays_within_two_seconds_a_turn(name):
    state, rng = spieltisch.load(name).start(), random.Random(1)
    budget, turns, seat = TurnBudget(DEFAULT_TIMING.turn), [], None
    while state.actor != OVER:
        if state.actor == CHANCE:
            action, seat = state.sample(rng), None if state.between_turns() else seat
        else:
            if state.actor != seat:
                turns.append([])
            seat, action = state.actor, rng.choice(state.actions())
            turns[-1].append(budget.allowance(state))
            budget.spend(seat, turns[-1][-1])
        budget.follow(state, [state.game.texts[action]])
        if any(event.starts_turn for event in state.narrate(action)):
            seat = None
    assert max(map(sum, turns)) <= 2
    assert len({turn[0] for turn in turns}) == 1, "Each turn begins with the whole budget."
    assert max(map(len, turns)) > 2


@pytest.mark.parametrize(
    ("moves", "allowance"),
    [
        (["step"], 0.5),
        (["toss", "roll 1"], 0.5),
        (["pass"], 1),
        (["pass", "pass"], 1),
        (["end", "roll 1", "end", "roll 2"], 1),
    ],
)
def test_time_spent_counts_until_the_turn_ends(moves, allowance):
    budget = TurnBudget(2)
    budget.spend(0, 1)
    budget.follow(relay_after(), moves)
    assert budget.allowance(relay_after(*moves)) == allowance


def test_a_roll_counts_in_the_middle_of_a_turn_and_not_before_one():
    budget = TurnBudget(4)
    budget.spend(CHANCE, 3)
    assert budget.allowance(relay_after("end")) == 2
    budget.spend(0, 1)
    budget.spend(CHANCE, 1)
    assert budget.allowance(relay_after("toss")) == 1


def test_a_turn_that_has_overrun_still_gets_a_search():
    budget = TurnBudget(2)
    budget.spend(0, 5)
    assert budget.allowance(relay_after()) == LEAST_SECONDS


@pytest.mark.parametrize(
    ("level", "seconds", "most", "given"),
    [
        ("hard", None, 0.9, None),
        ("hard", None, 0.05, 0.05),
        ("medium", None, 0.5, None),
        ("hard", 0.002, 0.9, 0.002),
        ("hard", 5, 0.9, 0.9),
        ("easy", None, 0.01, None),
    ],
)
def test_the_allowance_only_ever_shortens_a_decision(monkeypatch, level, seconds, most, given):
    asked = []
    monkeypatch.setattr(jobs, "bot", lambda name, seconds: asked.append(seconds) or spieltisch.bot("random"))
    jobs.bot_move(level, seconds, most, relay_after())
    assert asked == [given]


def test_a_table_carries_the_budget_through_a_turn_and_renews_it_for_the_next(tmp_path, monkeypatch):
    script, allowances = iter(["step", "toss", "end"] * 2), []

    async def bot_move(self, level, state, table_id, budget):
        allowances.append(budget.allowance(state))
        budget.spend(state.actor, allowances[-1])
        return state.game.action(next(script))

    monkeypatch.setattr(Bots, "bot_move", bot_move)
    with app_client(tmp_path, turn=8) as client:
        table = TableClient(client, seats=[ANN, {"bot": "hard"}], hold=False)
        for _ in range(2):
            table.play(0, "pass")
            table.until(lambda seen: seen["actor"] == 0)
    assert allowances == [4, 2, 1] * 2


def paced_turn(data, monkeypatch, thoughtful_steps):
    """The pauses and the thinking times in a turn of eight steps. Only the last few use their allowance."""
    script, pauses, thoughts = ["step"] * 7 + ["pass"], [], []

    async def bot_move(self, level, state, table_id, budget):
        if len(script) <= thoughtful_steps:
            thoughts.append(budget.allowance(state))
            budget.spend(state.actor, thoughts[-1])
        return state.game.action(script.pop(0))

    async def wait(self, version, seconds):
        pauses.append(max(0, seconds))

    clock = SimpleNamespace(monotonic=lambda: sum(pauses) + sum(thoughts))
    for module in autoplayer, table_module:
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(Bots, "bot_move", bot_move)
    monkeypatch.setattr(table_module.Table, "wait", wait)
    with app_client(data, pace=0.8) as client:
        table = TableClient(client, seats=[{"bot": "hard"}, ANN], hold=True)
        table.until(lambda seen: seen["actor"] == 1)
    return pauses, thoughts


def test_the_pauses_of_a_long_turn_shrink_to_fit_two_seconds(tmp_path, monkeypatch):
    pauses, _ = paced_turn(tmp_path, monkeypatch, thoughtful_steps=0)
    assert pauses[:4] == pytest.approx([0.8, 0.6, 0.3, 0.15])
    assert (len(pauses), sum(pauses) <= 2) == (8, True)


def test_a_turn_that_pauses_first_and_thinks_later_fits_two_seconds(tmp_path, monkeypatch):
    pauses, thoughts = paced_turn(tmp_path, monkeypatch, thoughtful_steps=5)
    assert len(thoughts) == 5
    assert sum(pauses) + sum(thoughts) <= 2
