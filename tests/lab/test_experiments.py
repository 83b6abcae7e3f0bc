"""The arena's settings for each bot, its round robin and its records."""

import json
import math
from fractions import Fraction
from importlib import resources

import pytest
from typer.testing import CliRunner

import spieltisch
from spieltisch import BadOption, Record
from spieltisch.cli import app
from spieltisch.cli.entrants import player_factory
from spieltisch.lab.arena import Level, Match, Outcome, standings
from spieltisch.lab.ratings import Wins, likeliest_ratings
from spieltisch.lab.round_robin import RoundRobin

THINKER = "tests.lab.own_agents:Thinker"
HAVALANDI_AI = resources.files("spieltisch.games.havalandi") / "ai"


def arena(*arguments):
    return CliRunner().invoke(app, ["arena", "havalandi", "--jobs", "1", *map(str, arguments)])


def test_a_bots_own_budget_replaces_its_share_of_the_common_one():
    assert player_factory("medium", iterations=100)(1).iterations == 10
    own = player_factory(" Medium: iterations = 100", seconds=5)
    assert (own(1).iterations, own.label) == (100, "medium:iterations=100")


def test_an_agent_gets_its_settings():
    factory = player_factory(rf"{THINKER}:checkpoint=C:\runs\lr=3.pt:iterations=7", iterations=2)
    made = factory.made(1)
    assert (made.checkpoint, made.iterations) == (r"C:\runs\lr=3.pt", 7)
    assert len({factory, player_factory(factory.label), player_factory(THINKER)}) == 2


def test_a_level_plays_with_the_weights_that_it_is_given():
    def moves(name):
        entrants = [player_factory(name, iterations=2), Level("random")]
        return Match(spieltisch.load("havalandi"), entrants, keep_moves=True).play(0).moves

    own, other = (
        moves(f"hard:weights={HAVALANDI_AI / name}") for name in ("weights.json", "basic_weights.json")
    )
    assert own == moves("hard") != other
    with pytest.raises(BadOption, match=r"weights\.json does not fit Havalandi"):
        moves(f"hard:weights={resources.files('spieltisch.games.topoum') / 'ai' / 'weights.json'}")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("hard:iteratons=5", "no setting 'iteratons'. Did you mean"),
        ("hard:iterations=many", "settings of hard: `iterations` is a whole number"),
        ("hard:iterations=true", "`iterations` of hard is a number"),
        ("hard:iterations=", "has no value"),
        ("hard:iterations=1:iterations=2", "given twice"),
        ("hard:iterations=1:seconds=2", "not both"),
        ("hard:100", "has no setting KEY=VALUE"),
        ("seconds=1", "names no bot"),
        ("hrad:seconds=1", "no bot 'hrad'"),
        ("easy:iterations=5", "does not search"),
        ("hard:weights=missing.json", "missing.json"),
        (f"hard:weights={HAVALANDI_AI / 'ratings.json'}", "is no weights.json"),
        (f"{THINKER}:chekpoint=a", "no setting 'chekpoint'. Did you mean"),
        (f"{THINKER}:seed=1", "`seed` is no setting"),
        ("builtins:dict:depth=1", "Cannot read the parameters of builtins:dict"),
    ],
)
def test_a_bad_setting_gets_a_message(name, words):
    with pytest.raises(BadOption, match=words):
        player_factory(name)


def test_a_ratings_error_is_that_of_the_log_odds():
    (anchor, (rating, error)) = likeliest_ratings(2, [Wins([0, 1], [20, 80])], anchor=0)
    assert anchor == (1000, 0)
    assert rating == pytest.approx(1000 + 400 * math.log10(4))
    assert error == pytest.approx(400 / math.log(10) * math.sqrt(1 / 20 + 1 / 80))


def test_three_players_are_rated_by_their_shares_of_the_wins():
    everyone = RoundRobin(spieltisch.load("havalandi", players=3), [Level("random")] * 3)
    winners = [0] * 3 + [1] * 33
    outcomes = [Outcome(0, tuple(Fraction(at == winner) for at in range(3)), (0, 0, 0)) for winner in winners]
    # With the shared game, the wins are 10/3, 100/3 and 1/3.
    assert [bot["rating"] for bot in everyone.standings(outcomes)] == [1000, 1400, 600]


def test_a_round_robin_plays_each_match_and_writes_records_that_agree_with_it(tmp_path):
    names = ["random", "hard:iterations=1", f"{THINKER}:form=texts"]
    command = ["--round-robin", "--bots", ",".join(names), "--games", 2, "--records", tmp_path]
    result = json.loads(arena(*command, "--json").stdout)
    assert result["games"] == 6
    assert [match["entrants"] for match in result["matches"]] == [[0, 1], [0, 2], [1, 2]]
    alone = json.loads(arena("--bots", ",".join(names[1:]), "--games", 2, "--json").stdout)
    assert result["matches"][2]["bots"] == alone["bots"]
    assert max(result["bots"], key=lambda bot: bot["rating"])["name"] == "hard:iterations=1"

    scores = {name: [] for name in names}
    for path in tmp_path.iterdir():
        record = Record.read(path)
        assert record.replay().actor == spieltisch.OVER
        for seat, score in zip(record.seats, record.scores, strict=True):
            scores[seat.bot].append(score)
    assert [(bot["games"], bot["mean_score"]) for bot in result["bots"]] == [
        (4, sum(scores[name]) / 4) for name in names
    ]
    assert "already holds records" in str(arena(*command).exception)


def test_a_round_robin_prints_the_best_bot_first():
    lines = arena("--round-robin", "--bots", "random,hard:iterations=1", "--games", 2).stdout.splitlines()
    # 2.5 wins to 0.5, with the shared game.
    assert lines[2].split()[:2] == ["hard:iterations=1", f"{1000 + 400 * math.log10(5):.0f}"]
    assert lines[3].split() == ["random", "1000", "fixed", "2", "0.0%"]


@pytest.mark.parametrize(
    ("players", "bots", "words"), [(1, 2, "at least 2"), (3, 2, "not 2"), (4, 40, "fewer")]
)
def test_an_impossible_round_robin_is_refused(players, bots, words):
    with pytest.raises(BadOption, match=words):
        RoundRobin(spieltisch.load("pirates", players=players), [Level("random")] * bots)


def test_standings_take_the_outcomes_as_they_are_yielded():
    outcomes = [Outcome(number, (Fraction(1), Fraction(0)), (9, 3)) for number in range(4)]
    everyone = RoundRobin(spieltisch.load("havalandi"), [Level("easy"), Level("random")])
    # With the added shared win, the odds are 4.5 to 0.5.
    assert everyone.standings(iter(outcomes))[1]["rating"] == round(1000 - 400 * math.log10(9), 1)
    assert [bot["wins"] for bot in standings(["easy", "random"], iter(outcomes))] == [4, 0]


@pytest.mark.parametrize("contest", [Match, RoundRobin])
def test_a_bad_entrant_or_number_of_jobs_is_named(contest):
    game, easy = spieltisch.load("havalandi"), Level("easy")
    for entrant in ("easy", spieltisch.bot("easy")):
        with pytest.raises(BadOption, match="An entrant makes a new player"):
            contest(game, [easy, entrant])
    for jobs in (0, -1, None):
        with pytest.raises(BadOption, match="`jobs` is a number"):
            contest(game, [easy, easy]).outcomes(2, jobs)
    assert list(contest(game, [easy, easy]).outcomes(0, 2)) == []
