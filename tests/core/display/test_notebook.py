"""A position as a drawing for notebooks."""

import html
import random
import re
from html.parser import HTMLParser

import pytest

import spieltisch
from tests.support.play import random_position

GAMES = ("havalandi", "pirates", "topoum")


def tags(source):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(source)
    return found


def page(shown):
    (outer, _), (frame, attributes), (text, _) = tags(shown._repr_html_())
    assert (outer, frame, attributes["sandbox"], text) == ("div", "iframe", "", "pre")
    return attributes["srcdoc"]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("moves", [0, 70, None])
def test_a_drawing_needs_nothing_from_outside(name, moves):
    drawn = page(random_position(name, moves))
    assert not re.search(r"<script|<link|<img|@import|url\((?![\"']?(#|data:))", drawn)
    ids = {attributes.get("id") for _, attributes in tags(drawn)}
    used = {attributes["href"][1:] for tag, attributes in tags(drawn) if tag == "use"}
    assert used
    assert used <= ids
    assert ("Won by Seat" in drawn) == (moves is None)
    assert ("Chance moves next." in drawn) == (random_position(name, moves).actor == spieltisch.CHANCE)


def test_the_viewers_text_is_left_where_the_frame_is_taken_out():
    shown = random_position("topoum", 110).show(1, names=["<b>", "Bo"])
    left = re.sub(r"<iframe.*</iframe>", "", shown._repr_html_(), flags=re.DOTALL)
    assert html.unescape(re.sub(r"<.*?>", "", left)).strip() == str(shown)


@pytest.mark.parametrize("name", ["pirates", "topoum"])
def test_only_a_seats_own_drawing_shows_its_secrets(name):
    state = random_position(name, 110)
    twin = state.resample(1, random.Random(1))
    assert twin.view(0) != state.view(0)
    assert page(twin) == page(state)
    assert page(twin.show(1)) == page(state.show(1))
    assert page(twin.show(0)) != page(state.show(0))


@pytest.mark.parametrize("name", GAMES)
def test_names_stay_text_in_german_too(name):
    drawn = page(random_position(name, 110).show(0, "DE", ["'></iframe><marquee>&lt;", "Bo"]))
    assert "marquee" not in {tag for tag, _ in tags(drawn)}
    assert "Aus der Sicht von &#39;&gt;&lt;/iframe&gt;&lt;marquee&gt;&amp;lt;" in drawn


def test_a_game_without_a_scene_is_its_text():
    shown = random_position("whisper", 4).show(names=["<b>", "Bo"])._repr_html_()
    assert shown.startswith("<pre>Whisper: &lt;b&gt; to move\n")
