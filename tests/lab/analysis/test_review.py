"""The review of a finished game."""

import functools
import json
import random
import statistics

import pytest

import spieltisch
from spieltisch import CHANCE, OVER, BadRecord, Record
from spieltisch.core.util.rng import Rng
from spieltisch.lab.analysis import luck
from spieltisch.lab.analysis.findings import Review
from spieltisch.lab.analysis.mistakes import MistakeFinder
from spieltisch.lab.analysis.segments import segments
from spieltisch.lab.analysis.turns import BudgetClock, evaluation_for
from tests.games.havalandi.positions import RED, THREE_REGIONS, at, position
from tests.support.commands import run
from tests.support.play import play, random_moves


@functools.cache
def uneven_game(name, players=2):
    """A game with `hard` in seat 0, and `random` in the others."""
    game, rng, moves = spieltisch.load(name, players=players), random.Random(4), []
    hard, careless = spieltisch.bot("hard", seed=1, iterations=60), spieltisch.bot("random", seed=1)
    state = game.start()
    while state.actor != OVER:
        action = (
            state.sample(rng) if state.actor == CHANCE else (careless if state.actor else hard).choose(state)
        )
        moves.append(game.texts[action])
        state.apply(action)
    return Record.of(game, moves)


def after(record, count):
    state = record.load().start()
    for move in record.moves[:count]:
        state.play(move)
    return state


@pytest.mark.parametrize(
    ("name", "players"), [("havalandi", 2), ("pirates", 2), ("pirates", 1), ("topoum", 3)]
)
def test_a_review_agrees_with_its_record(name, players):
    record, reported = uneven_game(name, players), []
    review = spieltisch.review(
        record, iterations=40, progress=lambda done, total: reported.append(done / total)
    )
    end = record.replay()
    assert reported == sorted(reported)
    assert reported[-1] == 1
    assert Review.model_validate_json(review.model_dump_json()) == review
    assert [sum(points) for points in zip(*review.points.values(), strict=True)] == end.scores

    assert all(sum(moment.chances) == pytest.approx(1) for moment in review.chances)
    assert review.chances[-1].at == len(record.moves)
    assert [seat for seat, chance in enumerate(review.chances[-1].chances) if chance] == end.winners
    costs = [each.points for each in review.mistakes]
    assert costs == sorted(costs, reverse=True)
    for mistake in review.mistakes:
        state = after(record, mistake.at)
        assert state.actor == mistake.seat
        assert record.moves[mistake.at :][: len(mistake.played)] == mistake.played != mistake.better
        assert mistake.points > mistake.noise
        assert mistake.chance_better >= mistake.chance_played
        for move in mistake.better:
            state.play(move)
    assert all(after(record, stroke.at).actor == CHANCE for stroke in review.strokes)
    if players > 1:
        assert review.lost[1] > 2 * review.lost[0]
        assert review.mistakes[0].seat != 0
        assert review.chances[-4].chances[0] > 0.8


@pytest.mark.parametrize(("name", "first"), [("havalandi", "place"), ("pirates", "sail"), ("topoum", "base")])
def test_the_choice_of_a_quest_or_commander_is_not_judged_but_every_turn_is(name, first):
    record = uneven_game(name)
    begins = next(at for at, move in enumerate(record.moves) if move.startswith(first))
    told = [each for each in segments(record.load().start(), record.moves) if each.until > begins]
    review = spieltisch.review(record, iterations=5)
    assert sum(review.decisions) == sum(each.actor != CHANCE and not each.forced for each in told)
    assert all(each.until >= told[0].at for each in review.strokes)


def test_iterations_make_it_repeatable():
    record = uneven_game("topoum", 3)
    assert spieltisch.review(record, 3, 10) == spieltisch.review(record, 3, 10)


def final_leads(state):
    """Red's lead after each way to play the game's last turn."""
    if state.actor == OVER:
        return [state.scores[0] - state.scores[1]]
    leads = []
    for action in state.actions():
        following = state.clone()
        following.apply(action)
        leads += final_leads(following)
    return leads


def last_turn(neighbour=False, **settings):
    spent = [*at(RED, "K1", kind="wind"), *([] if neighbour else at(RED, "M13", kind="neighbour"))]
    cards = ["pavilions", "bridge"]
    return position(THREE_REGIONS, more=spent, left=[1, 0], scores=[0, 11], cards=cards, **settings)


def compare_turn(state, *moves):
    judge = MistakeFinder(evaluation_for(state), Rng(1), BudgetClock())
    (segment,) = segments(state, moves)
    verdict = judge.second_look(judge.first_look(segment, 2000), 6000)
    return verdict, judge.mistake(verdict)


def test_a_last_turn_costs_exactly_the_points_that_it_leaves():
    state = last_turn(neighbour=True, roll_to=7)
    verdict, mistake = compare_turn(state, "place F6", "stay")
    state_after = state.clone()
    play(state_after, "place F6", "stay")
    assert verdict.is_mistake
    assert mistake.points == max(final_leads(state)) - final_leads(state_after)[0] >= 12
    assert (mistake.chance_played, mistake.chance_better) == (0, 1)


def test_the_best_turn_is_no_mistake():
    state = last_turn(roll_to=7)
    assert not compare_turn(state, *spieltisch.hint(state, 1, iterations=2000)[0].moves)[0].is_mistake


def test_a_difference_within_the_noise_is_no_mistake():
    # On an empty board, no two first balloons off the pavilions differ by much.
    state = position(roll_to=4, more=at(RED, "M13", kind="neighbour"))
    best = spieltisch.hint(state, 1, iterations=400)
    verdict, _ = compare_turn(state, *best[1].moves)
    assert not verdict.is_mistake


def test_a_decision_is_judged_on_what_the_player_knew():
    record = uneven_game("topoum", 3)
    turn = [each for each in segments(record.load().start(), record.moves) if each.actor == 1][4]
    twin = turn.before.resample(1, random.Random(1))
    assert twin.dump() != turn.before.dump()
    moves = record.moves[turn.at : turn.until]
    assert compare_turn(twin, *moves)[1] == compare_turn(turn.before, *moves)[1]


def test_the_luck_of_a_roll_is_what_it_allows_beyond_the_average_roll():
    state, best, told = last_turn(airship=3), {}, {}
    for roll in state.moves():
        (segment,) = segments(state, [roll])
        best[roll] = max(final_leads(segment.after))
        (stroke,) = luck.luck_events(segment, evaluation_for(state), Rng(1), BudgetClock(), 5000)
        told[roll] = stroke.points
    assert max(best.values()) > min(best.values())
    assert told == pytest.approx(
        {roll: lead - statistics.fmean(best.values()) for roll, lead in best.items()}
    )


def test_a_game_without_an_evaluation_is_reviewed_by_playouts():
    game = spieltisch.load("whisper")
    moves = ["draw 7", "draw 8", "draw 1", "draw 2", "play 7", "play 1", "play 8", "play 2"]
    review = spieltisch.review(Record.of(game, moves), iterations=20)
    assert review.luck[0] > 0 > review.luck[1]
    assert review.chances[0].chances[0] > 0.5
    assert review.mistakes == []


def test_an_unfinished_game_is_refused():
    game = spieltisch.load("topoum")
    with pytest.raises(BadRecord, match="not over"):
        spieltisch.review(Record.of(game, random_moves(game, 1)[:50]))


def test_the_command_prints_the_review_of_a_record_saved_by_notepad(tmp_path):
    record, path = uneven_game("havalandi"), tmp_path / "Spiel für zwei.json"
    data = record.as_json() | {"seats": [{"name": "Ann"}, {"name": "[red]Bo\x1b[2J"}]}
    path.write_text(json.dumps(data, indent=1), "utf-8-sig", newline="\r\n")
    review = spieltisch.review(record, iterations=20)
    assert Review.model_validate_json(run("review", path, "--iterations", 20, "--json").stdout) == review
    out = run("review", path, "--iterations", 20).stdout
    worst = review.mistakes[0]
    assert f"Move {worst.at + 1}, [red]Bo [2J: {worst.points:.1f}" in out
    assert f"better: {', '.join(worst.better)}" in out
    assert all(heading in out for heading in ("Chance of winning", "rolls and draws gave", "Won by Ann"))


def test_the_command_tells_equal_bots_apart(tmp_path):
    game, path = spieltisch.load("topoum"), tmp_path / "game.json"
    Record.of(game, random_moves(game, 1), [{"bot": "easy"}] * 2).write(path)
    out = run("review", path, "--iterations", 1).stdout
    assert "Bot (easy) 1  Bot (easy) 2" in out


def test_the_command_names_the_cause(tmp_path):
    (tmp_path / "notes.json").write_text("[1, 2]")
    result = run("review", tmp_path / "notes.json")
    assert (result.returncode, result.stdout) == (2, "")
    assert "not a Spieltisch record" in result.stderr
