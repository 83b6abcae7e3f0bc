"""The balance report and its statistics."""

import json
import pickle
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.core.registry import box_named
from spieltisch.lab.arena import Level
from spieltisch.lab.balance.report import as_html
from spieltisch.lab.balance.results import TOO_FEW, summarize
from spieltisch.lab.balance.simulation import GameSummary, Simulation
from spieltisch.lab.balance.totals import ComponentTotals, Estimate, Totals
from tests.support.commands import assert_refused, run_here

CARD = ("types", "medal")


def game_summary(scores, counts=None, offers=1):
    wins = [(score == max(scores)) / scores.count(max(scores)) for score in scores]
    taken = [Counter({CARD: count}) for count in counts or [0] * len(scores)]
    return GameSummary(len(scores), scores, wins, {"line": scores}, 20, Counter({CARD: offers}), taken)


def balance_of(games, name="topoum"):
    tally = Totals()
    for each in games:
        tally.add(each)
    return summarize(Simulation([spieltisch.load(name, players=games[0].players)], Level("random")), tally)


def test_a_single_card_is_worth_the_mean_result_of_those_who_had_it():
    games = [game_summary([30, 10, 20], [1, 0, 0])] * 15 + [game_summary([10, 12, 20], [0, 1, 0])] * 5
    (card,) = balance_of(games + [game_summary([1, 2, 3])] * 20).components
    assert (card.games, card.taken.value) == (40, 0.5)
    assert card.points.value == pytest.approx((15 * 15 + 5 * -3) / 20)
    assert card.wins.value == pytest.approx(15 / 20 - 1 / 3)
    assert card.verdict == "helps"


def test_copies_are_worth_the_slope():
    games = [
        game_summary([10 + 4 * mine, 10 + 4 * theirs], [mine, theirs], 6)
        for mine in range(4)
        for theirs in range(3)
    ]
    assert balance_of(games).components[0].points.value == pytest.approx(4)


def test_intervals_hold_the_truth_about_nineteen_times_in_twenty():
    rng, held = random.Random(1), Counter()
    for _ in range(400):
        useful, useless = ComponentTotals(), ComponentTotals()
        for _ in range(30):
            counts = [rng.randrange(3) for _ in range(3)]
            luck = [rng.gauss(0, 10) for _ in counts]
            useful.add(
                6, counts, game_summary([5 * count + each for count, each in zip(counts, luck, strict=True)])
            )
            useless.add(6, counts, game_summary(luck))
        held["points"] += useful.points().low < 5 < useful.points().high
        held["wins"] += useless.wins().low < 0 < useless.wins().high
    assert all(0.91 < count / 400 < 0.99 for count in held.values())


@pytest.mark.parametrize(
    ("first", "second", "verdicts"),
    [(500, 500, ["fair"] * 2), (600, 400, ["favoured", "behind"]), (6, 4, [TOO_FEW] * 2)],
)
def test_seats_are_judged_by_their_intervals(first, second, verdicts):
    (table,) = balance_of([game_summary([2, 1])] * first + [game_summary([1, 2])] * second).tables
    assert [seat.verdict for seat in table.seats] == verdicts


@pytest.mark.parametrize(
    ("games", "verdict"),
    [
        ([game_summary([2, 1], [1, 0])] * 6, TOO_FEW),
        ([game_summary([2, 1])] * 30, "never taken"),
        ([game_summary([2, 1], [0, 1])] * 30, "always taken, hurts"),
    ],
)
def test_a_component_is_judged_only_on_enough_games(games, verdict):
    assert balance_of(games).components[0].verdict == verdict


def two_cards(scores, medals, digs):
    other = ("types", "dig")
    taken = [Counter({CARD: medal, other: dig}) for medal, dig in zip(medals, digs, strict=True)]
    return replace(game_summary(scores), offered=Counter({CARD: 9, other: 9}), taken=taken)


def test_that_winners_play_more_cards_is_no_strength_of_a_card():
    # Each card played goes with 5 points, whichever it is.
    games = [two_cards([30, 15], [4, 1], [2, 2]), two_cards([30, 15], [2, 2], [4, 1])] * 20
    for card in balance_of(games).components:
        assert card.raw_points.value == pytest.approx(5)
        assert (card.points.value, card.verdict) == (pytest.approx(0), "no clear effect")


def test_a_card_is_worth_what_it_gives_beyond_the_others_of_its_kind():
    # A medal gives 7 points and a dig 3.
    best, worst = balance_of([two_cards([24, 16], [3, 1], [1, 3])] * 20).components
    assert (best.key, best.points.value, best.verdict) == ("medal", pytest.approx(4), "helps")
    assert (worst.key, worst.points.value, worst.verdict) == ("dig", pytest.approx(-4), "hurts")


def test_among_many_figures_one_must_be_further_from_zero_to_stand_out():
    # Three standard errors. One in 20 lies beyond 1.96, one in 200 beyond 2.81, one in 2,000 beyond 3.48.
    estimate = Estimate.around(-3, 1.96)
    assert [estimate.stands_out_among(figures, 1000) for figures in (1, 10, 100)] == [True, True, False]
    # With 20 games, 2.09 standard errors make the interval, and one in 200 lies beyond 3.17.
    assert not Estimate.around(-3, 2.09).stands_out_among(10, 20)


def test_the_sums_do_not_grow_with_the_games():
    survey, tally, sizes = Simulation([spieltisch.load("topoum")], Level("random")), Totals(), []
    games = [survey.play(number) for number in range(20)]
    for repeats in (20, 180):
        for each in games * repeats:
            tally.add(each)
        sizes.append(len(pickle.dumps([dict(tally.uptakes), [size.scores for size in tally.sizes.values()]])))
    assert sizes[1] < 1.1 * sizes[0]


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum", "whisper"])
def test_nothing_is_taken_that_was_not_offered(name):
    games = [spieltisch.load(name, **options) for options in box_named(name).trials()]
    for number, game in enumerate(games):
        result = Simulation([game], Level("random")).play(number)
        assert sum(result.taken, Counter()) <= result.offered
        assert [sum(points) for points in zip(*result.sources.values(), strict=True)] == result.scores
        known = {
            (group.key, entry.key) for group in game.box.ledger(game).groups() for entry in group.entries
        }
        assert set(result.offered) <= known
        assert bool(result.offered) == bool(known)


def test_each_player_is_dealt_two_commanders_and_takes_one():
    result = Simulation([spieltisch.load("pirates", players=3)], Level("random")).play(0)
    assert sum(group == "commanders" for group, _ in result.offered) == 6
    assert [sum(group == "commanders" for group, _ in taken) for taken in result.taken] == [1, 1, 1]


def test_commanders_drawn_by_lot_count_for_their_help_but_not_as_chosen():
    survey, tally = Simulation([spieltisch.load("pirates")], Level("random")), Totals()
    for number in range(4):
        tally.add(survey.play(number))
    commanders = [uptake for (group, _), uptake in tally.uptakes.items() if group == "commanders"]
    assert sum(each.takes for each in commanders) == 2 * 2
    assert sum(each.telling for each in commanders) == 4 * 2


def test_every_turn_of_havalandi_is_counted():
    # Two players have twenty balloons each, and a turn places at least one.
    assert 30 < Simulation([spieltisch.load("havalandi")], Level("easy")).play(0).turns <= 44


OVERPOWERED = {
    "pirates": """
[improvements.golden-goose]
source = "owner"
name = { en = "<b>Golden</b> Goose" }
tier = 1
kind = "crew"
cost = 5
points = 100
""",
    "topoum": """
[types.golden-goose]
source = "owner"
name = { en = "<b>Golden</b> Goose" }
category = "special"
effects = [{ do = "score", what = "own-base", where = "anywhere", points = 20 }]
""",
}
DECK = "deck=golden-goose,bayonet,sniper,march,charge,dig,medal"


@pytest.mark.parametrize(("name", "options"), [("pirates", []), ("topoum", ["--option", DECK])])
def test_an_overpowered_card_heads_the_report(tmp_path, name, options):
    pack, report = tmp_path / "Gänse.toml", tmp_path / "report.html"
    pack.write_text(box_named(name).builtin_pack() + OVERPOWERED[name], "utf-8")
    quick = ["--games", 40, "--iterations", 1, "--option", "players=2", "--jobs", 1]
    result = run_here("balance", name, "--pack", pack, "--out", report, "--json", *quick, *options)
    assert json.loads(result.stdout)["components"][0]["key"] == "golden-goose"
    html = report.read_text("utf-8")
    assert re.search(r'data-component="\w+\.([\w-]+)"', html)[1] == "golden-goose"
    assert "&lt;b&gt;Golden" in html
    assert not re.search(r"<b>Golden|<script|<link|src=|https?:", html)


def test_processes_give_the_same_report_for_every_number_of_players(tmp_path):
    reports = []
    for jobs in (1, 2):
        run_here(
            "balance",
            "havalandi",
            "--out",
            tmp_path / "r.html",
            "--games",
            6,
            "--bot",
            "easy",
            "--jobs",
            jobs,
        )
        reports.append((tmp_path / "r.html").read_text("utf-8"))
    assert reports[0] == reports[1]
    assert re.findall(r"<h2>(\d) players <small>2 games", reports[0]) == ["2", "3", "4"]
    assert TOO_FEW in reports[0]


@pytest.mark.parametrize(
    ("bot", "budget"),
    [
        ("random", ""),
        ("easy", ""),
        ("medium", " at 1 iteration a decision"),
        ("hard", " at 10 iterations a decision"),
        ("medium:iterations=2", " at 2 iterations a decision"),
    ],
)
def test_the_report_on_one_game_names_the_budget_that_the_bot_had(tmp_path, bot, budget):
    report = tmp_path / "r.html"
    result = run_here("balance", "havalandi", "--out", report, "--games", 1, "--bot", bot, "--iterations", 10)
    assert "report on 1 game to" in result.stdout
    html = report.read_text("utf-8")
    assert f"played by the bot {bot}{budget}, with seed" in html
    assert "<small>1 game</small>" in html


def test_solo_counts_from_the_players_average_game():
    survey, tally = Simulation([spieltisch.load("pirates", players=1)], Level("random")), Totals()
    for number in range(30):
        tally.add(survey.play(number))
    found = summarize(survey, tally)
    points = [each.points.value for each in found.components if each.points]
    assert min(points) < 0 < max(points)
    assert "Jordan" in as_html(found, survey.games[0], "random")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--out", "nowhere/report.html"], "Cannot write"),
        (["--out", "mine.toml"], "looks like a pack"),
        (["--out", "mine.xlsx"], "looks like a pack"),
        (["--out", "mine.ODS"], "looks like a pack"),
        (["--out", "r.html", "--bot", "hrad"], "Did you mean 'hard'"),
        (["--out", "r.html", "--option", "side=C"], "'C' is not allowed"),
    ],
)
def test_bad_input_is_refused_before_any_game(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    assert_refused(run_here("balance", "havalandi", *arguments), words)
    assert not list(tmp_path.iterdir())
