"""What the narrators of all games tell: summaries, places that exist, and moments."""

import functools
import random
import re

import pytest

import spieltisch
from spieltisch.core.i18n import LANGUAGES, translator
from spieltisch.core.scene import seat_view
from spieltisch.core.seat_names import seat_names
from spieltisch.core.story import board_area
from spieltisch.server.tables.history import History
from spieltisch.server.tables.rendering.passages import story_of
from tests.support.play import random_moves

GAMES = {
    "havalandi": ("havalandi", {"players": 3}),
    "topoum": ("topoum", {"players": 3, "deck": "expansion", "farmer": True, "truce": True}),
    "pirates": ("pirates", {"players": 3}),
    "solo": ("pirates", {"players": 1}),
}
BIG_EVENTS = {"launch", "pavilion-bonus", "truce-drawn", "peace", "capture", "fort-beaten", "fort-holds"}
ON_THE_BOARD = {"place", "launch", "enter", "step", "lay", "line", "sail", "buy", "explore", "fort-beaten"}
# Such as H3, 3c, san-felipe or pi-place.
NOTATION = re.compile(r"\b[A-Z]\d|\b\d[a-e]\b|\b[a-z]+-[a-z]+\b|%\(|None")
every_game = pytest.mark.parametrize("key", GAMES)


@functools.cache
def history_of(key):
    name, options = GAMES[key]
    game = spieltisch.load(name, **options)
    return History(game).updated(random_moves(game, 1))


def told(key, language="en"):
    history = history_of(key)
    game, words = history.game, translator("spieltisch.server.pages", language)
    story = story_of(game, game.box.scene(), game, history.moves, seat_names(game, (), language), words)
    seen = [event for events in history.events for event in events if event.seen_by(0)]
    return story, [story.told(passage, 0) for passage in story.passages(seen)]


@every_game
def test_the_places_exist_in_the_drawings(key):
    history, rng = history_of(key), random.Random(1)
    game, lines = history.game, [line for passage in told(key)[1] for line in passage.lines]
    places = {place for line in lines for place in line.line.places}
    assert all(line.line.places for line in lines if line.event.kind in ON_THE_BOARD)
    moves = len(history.moves)
    for made in (*rng.sample(range(moves // 2, moves), 3), moves):
        for viewer in (0, None):
            view = seat_view(history.state(made), viewer, seat_names(game))
            drawn = game.box.scene().draw(view)
            assert places - set(re.findall(r' id="([^"]+)"', drawn.stage + drawn.purse)) == set()


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_turn_is_summed_up_in_words_and_no_points_go_untold(key, language):
    story, passages = told(key, language)
    scores = history_of(key).state(0).scores
    for passage in passages:
        summary = story.narrator.summary(passage.events)
        assert summary.endswith((".", "!"))
        assert passage.mover is None or summary.startswith(story.names[passage.mover])
        for line in passage.lines:
            assert not NOTATION.search(f"{summary} {line.line.text} {line.line.where}")
            scores[line.event.seat] += line.event.points
    assert scores == history_of(key).state(len(history_of(key).moves)).scores


@every_game
def test_big_events_have_moments(key):
    big = [
        line.key in passage.moments
        for passage in told(key)[1]
        for line in passage.lines
        if line.event.kind in BIG_EVENTS
        or (line.event.kind, line.event.facts) == ("round-ends", {"round": 1})
    ]
    assert big
    assert all(big)


def test_the_truces_moment_has_everyones_points():
    story, passages = told("topoum")
    (truce,) = [passage for passage in passages if passage.events[0].kind == "truce-drawn"]
    gains = [f"{story.names[event.seat]} +{event.points}" for event in truce.events if event.kind == "truce"]
    assert len(gains) == 3
    assert all(gain in truce.moments[truce.lines[0].key] for gain in gains)


def test_the_areas_of_a_board():
    points = [(0, -5), (4, 4), (-5, 1), (1, 1)]
    areas = ["at the top", "at the lower right", "on the left", "in the middle"]
    assert [board_area("en", x, y, middle=2) for x, y in points] == areas
