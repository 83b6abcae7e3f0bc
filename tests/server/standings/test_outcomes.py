"""Whom a seat is credited to, its place, and what that does to a rating."""

import pytest

import spieltisch
from spieltisch.server.standings.outcomes import Holder, Outcome, counts, outcomes_of
from spieltisch.server.standings.ratings import Totals, level_ratings, totals_after
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.seats import Seat
from tests.server.support.relay import RelayState


def ended(seats, scores, holders=()):
    state = RelayState(spieltisch.load("relay", players=len(seats)), 0, "over", scores)
    return outcomes_of(state, seats, [Holder(name.lower(), name, token) for name, token in holders])


@pytest.mark.parametrize("origin", ["new", "lesson", "played-on", None])
def test_only_a_table_that_began_as_a_new_game_counts(origin):
    state, seats = spieltisch.load("relay").start(), [Seat("Ann"), Seat("Ben")]
    assert counts(TableChange(state, seats, False, options=TableOptions(origin=origin))) == (origin == "new")


@pytest.mark.parametrize(
    ("tokens", "holders", "credited"),
    [
        ("ab", [("Cy", "a"), ("Ann", "a")], ["ann", None]),
        ("ab", [("Cy", "a"), ("Di", "a"), ("Ann", "b")], ["cy", "ann"]),
        ("aa", [("BEN", "a")], [None, "ben"]),
        ("aa", [("Cy", "a"), ("Di", "a")], ["cy", None]),
        ("aa", [("Ben", "a"), ("Ann", "a")], ["ann", "ben"]),
    ],
)
def test_a_seat_goes_to_its_namesake_or_else_to_the_earliest_holder(tokens, holders, credited):
    seats = [Seat("Ann", token_hash=tokens[0]), Seat("Ben", token_hash=tokens[1])]
    assert [seat.person_id for seat in ended(seats, [1, 0], holders)] == credited


def test_a_person_gets_only_one_of_two_seats_with_their_name():
    seats = [Seat("Ann", token_hash="a")] * 2
    assert [seat.person_id for seat in ended(seats, [1, 0], [("Ann", "a")])] == ["ann", None]


def test_only_a_built_in_bot_that_has_played_all_along_has_a_level():
    seats = [Seat(bot="easy"), Seat(bot="Mine"), Seat("Ann", "hard", "a")]
    assert ended(seats, [2, 5, 2], [("Ann", "a")]) == [
        Outcome(None, "easy", 2, 2, False),
        Outcome(None, None, 1, 5, True),
        Outcome(None, None, 2, 2, False),
    ]


def test_those_who_have_gone_share_the_last_place_and_never_win():
    gone = [Seat("Ann", "medium", "a", departure="left"), Seat("Ben", "medium", "b", departure="resigned")]
    places = [(seat.place, seat.won) for seat in ended([*gone, Seat(bot="easy")], [9, 5, 0])]
    assert places == [(2, False), (2, False), (1, True)]
    for alike in gone:
        assert not any(seat.won for seat in ended([alike, alike], [9, 5]))
    # All of Ann's rivals have resigned, so she may leave the rest to a bot.
    assert [(seat.place, seat.won) for seat in ended(gone, [5, 9])] == [(1, True), (2, False)]


@pytest.mark.parametrize(("own", "bots", "surprise"), [(1, 2, 10 / 11), (1, 1, 9 / 22), (2, 1, -1 / 11)])
def test_a_bot_that_is_400_ahead_is_expected_to_win_ten_games_in_eleven(own, bots, surprise):
    rating = level_ratings("topoum")["hard"] - 400
    outcomes = [Outcome("ann", None, own, 0, False), Outcome(None, "hard", bots, 0, False)]
    after = totals_after("topoum", outcomes, {"ann": Totals(rating=rating, uncertainty=0)})
    # The variance is that of the drift, 10², and Elo's scale is 400 / ln 10 = 173.7.
    assert after["ann"].rating - rating == pytest.approx(100 / 173.7 * surprise, rel=0.02)
