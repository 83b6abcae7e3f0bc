"""The names of seats on the pages, in the API and on the command line."""

import pytest

import spieltisch
from spieltisch.bots import LEVELS
from spieltisch.core.records import RecordedSeat
from spieltisch.core.seat_names import NameStyle, bot_labels, seat_names, stored_placeholder

ANN, EASY, AGENT = {"name": "Ann"}, {"bot": "easy"}, {"bot": "Ada"}


def names(*seats, **how):
    game = spieltisch.load("havalandi", players=len(seats))
    return seat_names(game, [RecordedSeat(**seat) for seat in seats], **how)


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (NameStyle.PAGE, ["Ann", "Bot (easy) 1", "Ada", "Bot (easy) 2"]),
        (NameStyle.API, ["Ann", "Easy bot 2", "Ada", "Easy bot 4"]),
        (NameStyle.TERMINAL, ["Ann", "Bot (easy) 1", "Bot (Ada)", "Bot (easy) 2"]),
    ],
)
def test_each_style_tells_equal_bots_apart(style, expected):
    assert names(ANN, EASY, AGENT, EASY, style=style) == expected


def test_the_pages_translate_a_stored_placeholder_and_keep_its_number():
    assert stored_placeholder(2) == "Player 3"
    seats = {"name": "Player 3"}, {"name": " "}, {"name": "Player 1"} | EASY, {"name": "Player 1b"}
    assert names(*seats, language="de") == ["Spieler 3", "Spieler 2", "Spieler 1 (Bot)", "Player 1b"]


def test_unnamed_players_are_followed_by_the_opponents_that_the_rules_run():
    game = spieltisch.load("pirates", players=1)
    assert seat_names(game, language="de") == ["Spieler 1", "Jordan"]
    assert seat_names(game, style=NameStyle.PYTHON) == ["Seat 0", "Jordan"]


def test_every_built_in_bot_has_a_label():
    assert list(bot_labels("en")) == list(LEVELS)
