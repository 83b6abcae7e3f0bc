from types import SimpleNamespace

import pytest

from spieltisch import Event
from spieltisch.core.i18n import translator
from spieltisch.server.tables.options import DEFAULT_OPTIONS
from spieltisch.server.tables.pages import PACKAGE
from spieltisch.server.tables.rendering.ending import ending, score_rows
from spieltisch.server.tables.rendering.log import last_round
from spieltisch.server.tables.rendering.players import is_loopback
from spieltisch.server.tables.seats import Seat

ENGLISH = translator(PACKAGE, "en", "spieltisch.server.pages")
SCENE = SimpleNamespace(source_name=lambda game, source, language: source.title())


def test_the_last_round_reaches_back_to_the_actors_previous_turn():
    events = [Event("move", seat) for seat in (2, 0, 0, 1, 1, 2, 2, 0)]
    assert last_round(events, 3) == events[1:]


def test_points_for_other_seats_do_not_use_up_the_last_round():
    turns = [
        [Event("turn-starts", seat), *(Event("truce", other) for other in (0, 1, 2))]
        for seat in (2, 0, 1, 2, 0)
    ]
    events = [event for turn in turns for event in turn]
    assert last_round(events, 3) == events[len(turns[0]) :]


def finished(start, events, scores, winners):
    game = SimpleNamespace(name="any", options={}, start=lambda: SimpleNamespace(scores=start))
    state = SimpleNamespace(scores=scores, winners=winners)
    return SimpleNamespace(
        id="t",
        rematch=None,
        winners=winners,
        options=DEFAULT_OPTIONS,
        game=game,
        state=state,
        events=events,
        seats=[Seat("Ann"), Seat("Ben")],
    )


def test_the_score_has_start_points_then_play_then_the_final_steps():
    events = [Event("quest", 0, 3), Event("raid", 1, 4), Event("quest", 0, 6, {"final": True})]
    table = finished([0, 2], events, [9, 6], [0])
    rows = score_rows(table.game, table.events, SCENE, ENGLISH)
    assert [(row.name, row.points, row.final) for row in rows] == [
        ("Starting points", [0, 2], False),
        ("Quest", [3, 0], False),
        ("Raid", [0, 4], False),
        ("Quest", [6, 0], True),
    ]


@pytest.mark.parametrize(
    ("scores", "winners", "verdict", "tie_break"),
    [
        ([5, 4], [0], "Ann wins", False),
        ([5, 5], [1], "Ben wins", True),
        ([5, 5], [0, 1], "Ann and Ben share the win", False),
    ],
)
def test_the_ending_names_the_winners_and_mentions_a_tie_break(scores, winners, verdict, tie_break):
    html = ending(finished([0, 0], [], scores, winners), SCENE, (0, 1), ["Ann", "Ben"], ENGLISH)
    assert verdict in html
    assert ("tie-break" in html) == tie_break


@pytest.mark.parametrize(
    ("mine", "host", "offered"),
    [((0, 1), False, True), ((0,), False, True), ((), True, True), ((), False, False)],
)
def test_players_and_the_host_are_offered_a_rematch(mine, host, offered):
    html = ending(finished([0, 0], [], [1, 0], [0]), SCENE, mine, ["Ann", "Ben"], ENGLISH, host=host)
    assert ("Rematch" in html) == offered


@pytest.mark.parametrize(
    ("url", "loopback"),
    [
        ("http://127.0.0.1:8000/t", True),
        ("http://[::1]/t", True),
        ("http://localhost:8000/t", True),
        ("http://192.168.1.20:8000/t", False),
        ("https://games.example.org/t", False),
    ],
)
def test_links_that_only_this_computer_can_open_are_recognised(url, loopback):
    assert is_loopback(url) == loopback
