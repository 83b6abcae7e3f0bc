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
        (NameStyle.PAGE, ["Ann", "Bot (easy) 2", "Ada", "Bot (easy) 4"]),
        (NameStyle.API, ["Ann", "Easy bot 2", "Ada", "Easy bot 4"]),
        (NameStyle.TERMINAL, ["Ann", "Bot (easy) 2", "Bot (Ada)", "Bot (easy) 4"]),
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


@pytest.mark.parametrize("style", NameStyle)
@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["Ben", "Ann", "Ann"], ["Ben", "Ann 2", "Ann 3"]),
        (["Ann", "ANN", "Ａnn"], ["Ann 1", "ANN 2", "Ａnn 3"]),
        (["Ann", "Ann", "Ann 2"], ["Ann 1", "Ann 2 2", "Ann 2"]),
    ],
)
def test_people_whose_names_look_alike_get_the_numbers_of_their_seats(style, given, expected):
    assert names(*({"name": name} for name in given), style=style) == expected


@pytest.mark.parametrize("style", NameStyle)
def test_a_person_cannot_have_the_name_of_an_opponent_that_the_rules_run(style):
    game = spieltisch.load("pirates", players=1)
    assert seat_names(game, [RecordedSeat(name="Jordan")], style=style) == ["Jordan 1", "Jordan"]


def test_a_person_cannot_have_a_bots_name_and_keeps_their_number_when_a_bot_takes_over():
    assert names({"name": "Bot (easy)"}, EASY) == ["Bot (easy) 1", "Bot (easy) 2"]
    assert names({"name": "easy bot"}, EASY, style=NameStyle.API) == ["easy bot 1", "Easy bot 2"]
    assert names(ANN, ANN | EASY) == ["Ann 1", "Ann 2 (bot)"]
    assert names({"name": "Ann (bot)"}, ANN | EASY) == ["Ann (bot) 1", "Ann (bot) 2"]


@pytest.mark.parametrize("style", [NameStyle.PAGE, NameStyle.API])
def test_a_name_cannot_reorder_the_text_around_it(style):
    given = ["שרה", "ليلى", "\u202eAnn\u2069", "שרה"]
    assert names(*({"name": name} for name in given), style=style) == [
        "\u2068שרה 1\u2069",
        "\u2068ليلى\u2069",
        "Ann",
        "\u2068שרה 4\u2069",
    ]


def test_every_built_in_bot_has_a_label():
    assert list(bot_labels("en")) == list(LEVELS)
