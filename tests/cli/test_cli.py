"""`spieltisch replay`, and how the commands refuse bad input."""

import json

import pytest

import spieltisch
from spieltisch import Record
from tests.games.havalandi.reference_games import reference_game
from tests.support.commands import assert_refused, run


@pytest.fixture
def played():
    return reference_game("a2")


@pytest.fixture
def path(tmp_path, played):
    game = spieltisch.load("havalandi", **played["options"])
    seats = [{"name": "[bold]Ann\x1b[2J"}, {"bot": "easy"}]
    Record.of(game, [step[0] for step in played["steps"]], seats).write(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_replay_prints_the_result_with_names_as_text(path, played):
    out = run("replay", path).stdout
    assert "Won by [bold]Ann [2J." in out
    assert out.splitlines()[-2].split() == ["total", *map(str, played["steps"][-1][2])]


def test_replay_prints_json(path, played):
    result = json.loads(run("replay", path, "--json").stdout)
    assert (result["scores"], result["winners"]) == (played["steps"][-1][2], played["winners"])
    assert (result["moves"], result["over"]) == (len(played["steps"]), True)
    assert [sum(points) for points in zip(*result["points"].values(), strict=True)] == result["scores"]


def test_a_record_that_does_not_replay_names_the_move(path):
    path.write_text(path.read_text().replace('"place H2"', '"place A1"'))
    assert_refused(run("replay", path), "move 5: 'place A1' is not legal")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["replay", "nowhere.json"], "Cannot read nowhere.json"),
        (["replay", "."], "Cannot read ."),
        (["replai"], "replay"),
        (["--port", "70000"], "--port"),
        (["serve", "--prot", "1"], "--prot"),
    ],
)
def test_bad_input_gets_a_message(arguments, words):
    assert_refused(run(*arguments), words)


def test_a_pack_with_an_endless_chain_is_refused_before_any_game(tmp_path):
    pack = tmp_path / "loop.toml"
    pack.write_text(
        'game = "pirates"\nextends = "builtin"\nblack_markets.bury.gives = [{ use_market = true }]'
    )
    assert_refused(
        run("arena", "pirates", "--bots", "random,random", "--games", 2, "--pack", pack), "without end"
    )
