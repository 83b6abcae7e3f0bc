"""The statistics of the tools that measure handicaps and ratings, on made-up results."""

import numpy as np
import pytest

from tools.measure_handicap import evening_points, plainly_uneven
from tools.rate_levels import fit_ratings


def scores(means, games, spread=10):
    rng = np.random.default_rng(1)
    return np.round(rng.normal(means, spread, (games, len(means))) + rng.normal(0, 30, (games, 1)))


def test_the_handicap_makes_up_for_each_seats_mean():
    assert evening_points(scores([60, 55, 48], 20_000)) == [0, 5, 12]
    assert evening_points(scores([50, 57], 20_000)) == [7, 0]


def test_a_steady_seat_needs_more_than_its_mean_among_erratic_ones():
    assert evening_points(scores([50, 50, 50], 20_000, spread=[20, 20, 2])) > [0, 0, 1]


def test_a_variant_is_uneven_only_if_enough_games_show_a_large_miss():
    assert plainly_uneven(scores([60, 50], 300), [0, 0])
    assert not plainly_uneven(scores([60, 50], 300), [0, 10])
    assert not plainly_uneven(scores([90, 50], 8), [0, 0])
    assert not plainly_uneven(scores([51, 50], 20_000), [0, 0])


def pairing(stronger, weaker, games, wins):
    return {"levels": [stronger, weaker], "games": games, "wins": wins}


def test_odds_of_ten_to_one_are_400_points_and_easy_has_1000():
    pairings = [pairing("easy", "random", 110_000, 100_000), pairing("hard", "easy", 101_000, 100_000)]
    ratings = fit_ratings(["random", "easy", "hard"], pairings)
    assert [rating for rating, _ in ratings.values()] == pytest.approx([600, 1000, 1800], abs=1)


def test_a_level_that_never_loses_gets_a_finite_rating():
    # With the shared win that is added, the odds are 50.5 to 0.5.
    ratings = fit_ratings(["easy", "hard"], [pairing("hard", "easy", 50, 50)])
    assert ratings["hard"][0] == pytest.approx(1000 + 400 * np.log10(101))
