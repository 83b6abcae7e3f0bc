"""The house option `handicap`, in every game that offers it."""

import json
import pickle

import numpy as np
import pytest

import spieltisch
from spieltisch import BadOption, Record
from spieltisch.core.events import points_by_source
from spieltisch.core.handicap.even import even_handicaps
from spieltisch.core.registry import box_named
from spieltisch.lab.conformance import check_game
from spieltisch.lab.selfplay.resuming import game_settings
from tests.support.commands import run

GAMES = ["havalandi", "pirates", "topoum"]
each_game = pytest.mark.parametrize("name", GAMES)


@pytest.fixture
def measured(monkeypatch):
    """Call it with a game and rows of (options, points), which then stand in for the game's file."""

    def measured(name, *rows):
        data = {"handicaps": [{"options": options, "points": points} for options, points in rows]}
        monkeypatch.setattr(type(box_named(name)), "measurements", lambda box, file: data)

    return measured


@pytest.mark.parametrize(
    ("name", "scores"), [("havalandi", [0, 4, 9]), ("pirates", [0, 4, 9]), ("topoum", [10, 14, 19])]
)
def test_it_adds_to_the_points_that_the_rules_start_with(name, scores):
    game = spieltisch.load(name, players=3, handicap=[0, 4, 9])
    assert game.start().scores == game.start().view(None)["scores"] == scores
    assert game.position(game.start().dump()).scores == scores
    assert pickle.loads(pickle.dumps(game)).start().scores == scores


@each_game
def test_a_game_with_a_handicap_keeps_the_contract_and_its_record_the_numbers(name):
    record = check_game(spieltisch.load(name, handicap=(7, 100)), seed=1, stride=60)
    assert record.options["handicap"] == [7, 100]


@each_game
def test_a_game_without_one_does_not_mention_it(name):
    game = spieltisch.load(name)
    assert spieltisch.load(name, handicap=None) is game
    assert "handicap" not in game.setup.options
    assert "handicap" not in json.dumps(game_settings(game, {}))


def test_a_self_play_folder_without_a_handicap_does_not_fit_a_game_with_one():
    earlier = game_settings(spieltisch.load("havalandi"), {})
    assert game_settings(spieltisch.load("havalandi", handicap=[0, 3]), earlier) != earlier


def test_it_decides_a_game_that_it_turns_round():
    moves = check_game(spieltisch.load("havalandi"), seed=2, stride=1000).moves
    plain = Record.of(spieltisch.load("havalandi"), moves).replay()
    [winner], margin = plain.winners, max(plain.scores) - min(plain.scores)
    handicap = [0 if seat == winner else margin + 1 for seat in (0, 1)]
    assert Record.of(spieltisch.load("havalandi", handicap=handicap), moves).replay().winners == [1 - winner]


def test_jordan_gets_none():
    assert spieltisch.load("pirates", players=1, handicap=[12]).start().scores == [12, 0]
    assert spieltisch.load("pirates", players=1, handicap="even").start().scores == [0, 0]
    with pytest.raises(BadOption, match="one number for each player: 1, not 2"):
        spieltisch.load("pirates", players=1, handicap=[0, 12])


@pytest.mark.parametrize(
    ("handicap", "message"),
    [
        ("evn", "give \"even\", or a list .* not 'evn'"),
        (5, 'give "even", or a list .* not 5'),
        (True, 'give "even", or a list'),
        ({"0": 1, "1": 2}, 'give "even", or a list'),
        ([], "one number for each player: 2, not 0"),
        ([1, 2, 3], "one number for each player: 2, not 3"),
        ([0, -1], "from 0 to 100, not -1"),
        ([0, 101], "from 0 to 100, not 101"),
        ([0, 10**5000], "from 0 to 100"),
        ([0, "9" * 5000], "from 0 to 100"),
        ([0, 1.5], "from 0 to 100, not 1.5"),
        ([0, True], "from 0 to 100"),
        ([0, None], "from 0 to 100"),
        ([0, [1]], "from 0 to 100"),
        ([0] * 5000, "more than the limit"),
    ],
    ids=range(15),
)
def test_a_bad_value_is_refused_with_its_cause(handicap, message):
    with pytest.raises(BadOption, match=message) as refusal:
        spieltisch.load("topoum", handicap=handicap)
    assert len(str(refusal.value)) < 300


def test_numpys_numbers_and_digits_are_numbers():
    assert spieltisch.load("havalandi", handicap=[np.int64(2), " 3"]).options["handicap"] == [2, 3]


def test_a_record_keeps_its_even_numbers_when_they_are_measured_again(measured):
    measured("havalandi", ({"players": 2}, [0, 3]))
    record = Record.of(spieltisch.load("havalandi", handicap="Even"), [])
    measured("havalandi", ({"players": 2}, [0, 8]))
    assert spieltisch.load("havalandi", handicap="even").start().scores == [0, 8]
    assert Record.parse(json.dumps(record.as_json())).replay().scores == [0, 3]


def test_the_last_variant_that_fits_gives_the_even_numbers(measured):
    measured(
        "topoum",
        ({"players": 2}, [0, 6]),
        ({"players": 2, "lines": "all"}, [0, 9]),
        ({"players": 2, "deck": "duel"}, [1, 0]),
    )
    duel = box_named("topoum").builtin_data()["presets"]["duel"]["types"]

    def even(**options):
        return spieltisch.load("topoum", handicap="even", **options).options["handicap"]

    assert even() == even(farmer=True) == even(deck="sappers") == [0, 6]
    assert even(lines="all") == [0, 9]
    assert even(deck="duel") == even(deck=duel[::-1]) == even(deck="duel", lines="all") == [1, 0]
    with pytest.raises(BadOption, match="No even handicap has been measured for Topoum with 3 players"):
        even(players=3)


@each_game
def test_the_shipped_even_numbers_cover_every_count_and_each_is_in_use(name):
    box = box_named(name)
    rows = even_handicaps(box)
    assert [row["options"] for row in rows[:3]] == [{"players": players} for players in (2, 3, 4)]
    for row in rows:
        assert box.load(row["options"] | {"handicap": "even"}).options["handicap"] == row["points"]
        assert min(row["points"]) == 0


def test_the_breakdown_lists_it_apart_from_the_rules_starting_points():
    assert points_by_source([], 2, [10, 16], [0, 6]) == {"start": [10, 10], "handicap": [0, 6]}
    assert points_by_source([], 2, [5, 0], [5]) == {"handicap": [5, 0]}
    assert points_by_source([], 2, [0, 0], [0, 0]) == {}


def test_the_review_and_the_replay_command_account_for_every_point(tmp_path):
    record = check_game(spieltisch.load("topoum", handicap=[0, 6]), seed=3, stride=1000)
    record.write(tmp_path / "game.json")
    replayed = json.loads(run("replay", tmp_path / "game.json", "--json").stdout)["points"]
    assert replayed == spieltisch.review(record, iterations=1).points
    assert (replayed["start"], replayed["handicap"]) == ([10, 10], [0, 6])
    assert [sum(points) for points in zip(*replayed.values(), strict=True)] == record.scores


@pytest.mark.parametrize(("text", "handicap"), [("0,5", [0, 5]), ("even", "even")])
def test_the_command_line_takes_it(text, handicap):
    flags = ["--bots", "random,random", "--games", 2, "--jobs", 1, "--json", "--option", f"handicap={text}"]
    assert (
        json.loads(run("arena", "havalandi", *flags).stdout)["options"]
        == spieltisch.load("havalandi", handicap=handicap).options
    )
