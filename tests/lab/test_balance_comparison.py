"""`balance --against`: two packs or sets of options, with paired luck."""

import itertools
import json
import pickle
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

import spieltisch
from spieltisch.cli import app
from spieltisch.cli.against import Side, other_side
from spieltisch.core.errors import BadOption
from spieltisch.core.registry import box_named
from spieltisch.games.topoum.pack.schema import CATEGORIES
from spieltisch.lab.arena import Level
from spieltisch.lab.balance.comparison import HIGHER, LOWER, SAME, compare
from spieltisch.lab.balance.paired_totals import PairedRatio, PairedTotals
from spieltisch.lab.balance.report import comparison_as_html
from spieltisch.lab.balance.results import TOO_FEW
from spieltisch.lab.balance.simulation import GameSummary, PairedSimulation, Simulation
from spieltisch.lab.runners.processes import ProcessRunner


@pytest.fixture
def balance(tmp_path, monkeypatch):
    """Run the command in this process, between two random players."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ProcessRunner, "results", lambda _, work, numbers: (work(each) for each in numbers))

    def run(game, *flags):
        usual = ["--out", "r.html", "--json", "--bot", "random", "--option", "players=2"]
        result = CliRunner().invoke(app, ["balance", game, *usual, *map(str, flags)], catch_exceptions=False)
        return json.loads(result.stdout), Path("r.html").read_text("utf-8")

    return run


def summary(scores, **sources):
    wins = [float(score == max(scores)) for score in scores]
    return GameSummary(2, scores, wins, sources, 20, Counter(), [Counter(), Counter()])


def comparison_of(pairs):
    side, totals = Simulation([spieltisch.load("havalandi")], Level("random")), PairedTotals()
    for pair in pairs:
        totals.add(pair)
    return compare(PairedSimulation(side, side), totals)


def by_figure(comparison):
    return {(each.measure, each.key): each for each in comparison.differences}


def test_a_pack_against_itself_shows_no_difference(balance):
    Path("same.toml").write_text(box_named("topoum").builtin_pack(), "utf-8")
    found, html = balance("topoum", "--games", 20, "--pack", "same.toml", "--against", "builtin")
    assert {each["measure"] for each in found["differences"]} >= {"win_rate", "source", "taken", "points"}
    for each in found["differences"]:
        assert each["own"] == each["other"]
        assert each["verdict"] == (SAME if each["games"] >= 20 else TOO_FEW)
    assert found["components"] == found["against"]["components"]
    assert "No figure differs clearly." in html


def deck_of_scoring_cards(path, **points):
    """A pack of cards that pay these points for each enemy mole. Two moles each keep the noise low."""
    cards = ""
    for (key, worth), category in zip(points.items(), itertools.cycle(CATEGORIES), strict=False):
        scoring = f'do = "score", what = "enemy", where = "anywhere", points = {worth}'
        effect = scoring if worth else 'do = "periscope"'
        cards += f'[types.{key}]\nsource = "owner"\nname = {{ en = "<{key}>" }}\n'
        cards += f'category = "{category}"\neffects = [{{ {effect} }}]\n'
    Path(path).write_text(f'game = "topoum"\nextends = "builtin"\nnumbers.moles = 2\n{cards}', "utf-8")
    return f"deck={','.join(points)}"


def test_a_planted_strong_and_a_planted_useless_card_stand_at_the_two_ends(balance):
    plain = dict.fromkeys(["one", "two", "three", "four", "five"], 10)
    deck = deck_of_scoring_cards("planted.toml", strong=20, useless=0, **plain)
    deck_of_scoring_cards("even.toml", strong=10, useless=10, **plain)
    flags = ["--pack", "planted.toml", "--against", "even.toml", "--option", deck]
    found, html = balance("topoum", "--games", 500, *flags)
    first, *_, last = found["components"]
    assert (first["key"], first["verdict"]) == ("strong", "helps")
    assert (last["key"], last["verdict"]) == ("useless", "hurts")
    changes = {each["key"]: each["verdict"] for each in found["differences"] if each["measure"] == "points"}
    assert {key: verdict for key, verdict in changes.items() if verdict in (HIGHER, LOWER)} == {
        "strong": HIGHER,
        "useless": LOWER,
    }
    assert "&lt;strong&gt;: Lead in points" in html
    assert "<strong>" not in html


def test_luck_that_a_pair_shares_cancels():
    luck = [random.Random(number).randrange(1000) for number in range(20)]
    found = by_figure(comparison_of((summary([each + 4, 1]), summary([each + 2, 1])) for each in luck))
    change = found["score", ""].change
    assert (change.low, change.high) == pytest.approx((1, 1), abs=1e-3)
    assert (found["score", ""].verdict, found["turns", ""].verdict) == (HIGHER, SAME)


def test_a_source_counts_as_zero_in_the_games_that_lack_it():
    without = summary([2, 1])
    pairs = [(without, without)] * 10 + [(summary([8, 4], group=[8, 4]), without)] + [(without, without)] * 9
    group = by_figure(comparison_of(pairs))["source", "group"]
    assert (group.games, group.own, group.other) == (20, pytest.approx(6 / 20), 0)


def test_intervals_of_differences_hold_the_truth_about_nineteen_times_in_twenty():
    rng, held = random.Random(1), 0
    for _ in range(300):
        sums = PairedRatio()
        for _ in range(30):
            own, other, luck = rng.randint(1, 5), rng.randint(1, 5), rng.gauss(0, 10)
            sums.add((3 * own + luck + rng.gauss(0, 3), own), (other + luck, other))
        own, other = sums.values()
        held += abs(own - other - 2) < sums.half_width()
    assert 0.91 < held / 300 < 0.99


def test_it_says_when_the_games_are_too_few_and_how_many_it_takes():
    first, second = summary([2, 1]), summary([1, 2])
    assert {each.verdict for each in comparison_of([(first, second)] * 19).differences} == {TOO_FEW}
    found = comparison_of([(first, second), (second, first)] * 50)
    assert by_figure(found)["win_rate", "0"].verdict == TOO_FEW
    # The differences are 1 or -1, so ±0.05 takes (1.98 / 0.05)² = 1,570 games.
    assert found.games_needed == 1600


def test_solo_games_are_compared_and_their_work_can_be_sent_to_other_processes():
    side, totals = Simulation([spieltisch.load("pirates", players=1)], Level("random")), PairedTotals()
    paired = pickle.loads(pickle.dumps(PairedSimulation(side, side)))
    totals.add(pickle.loads(pickle.dumps(paired.play(0))))
    assert "Win rate of Jordan" in comparison_as_html(compare(paired, totals), *side.games * 2, "random")


def test_the_report_is_in_german_and_the_figures_stay_english(balance):
    decks = [
        "deck=bayonet,sniper,march,charge,dig,medal,burst",
        "deck=bayonet,mortar,march,charge,dig,medal,burst",
    ]
    found, html = balance(
        "topoum", "--games", 1, "--option", decks[0], "--against", decks[1], "--language", "de"
    )
    assert '<html lang="de">' in html
    assert re.search(
        "Nur auf dieser Seite.*Scharfschütze.*Nur auf der anderen Seite.*Mörser", html, re.DOTALL
    )
    assert "Sniper" not in html
    assert TOO_FEW not in html
    assert "Sniper" in [each["name"] for each in found["components"]]


@pytest.mark.parametrize(
    ("against", "side"),
    [
        (["builtin"], Side(None, ["side=A", "players=3"], 2)),
        (["Side=B"], Side(Path("a.toml"), ["players=3", "Side=B"], 2)),
        (["b.toml", "rules=1"], Side(Path("b.toml"), ["side=A", "players=3"], 1)),
    ],
)
def test_the_other_side_keeps_what_is_not_changed(against, side):
    assert other_side("havalandi", Side(Path("a.toml"), ["side=A", "players=3"], 2), against) == side


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--against", ""], "--against is empty"),
        (["--against", "a.toml", "--against", "builtin"], "more than one pack"),
        (["--against", "side=A", "--against", "side=B"], "--against sets 'side' more than once"),
        (["--against", "players=3"], "the same seats"),
        (["--against", "rules=new"], "number of a revision"),
        (["--against", "nowhere.toml"], "--against cannot be played.*nowhere.toml"),
        (["--against", "side=C"], "(?s)--against cannot be played.*'C' is not allowed"),
        (["--language", "fr"], "no language 'fr'"),
    ],
)
def test_bad_input_is_refused_before_any_game(balance, flags, words):
    with pytest.raises(BadOption, match=words):
        balance("havalandi", *flags)
    assert not Path("r.html").exists()
