"""The log's passages, where the viewer left off, and the news of an undo."""

import re

import pytest

from spieltisch import Event
from spieltisch.core.i18n import translator
from spieltisch.core.story import Moment, Narrator
from spieltisch.server.tables.pages import PACKAGE
from spieltisch.server.tables.rendering import log as log_module
from spieltisch.server.tables.rendering.log import log_of
from spieltisch.server.tables.rendering.passages import Story
from tests.server.support.client import TableClient

ENGLISH = translator(PACKAGE, "en", "spieltisch.server.pages")
NAMES = ["Ann", "Ben", "<Cy>"]


def story(tell=lambda event: event.kind):
    return Story(Narrator(tell), NAMES, ENGLISH)


def texts(log):
    return [[told.line.text for told in entry.passage.lines] for entry in log.entries]


def test_the_log_has_the_newest_passage_last_and_cuts_between_passages(monkeypatch):
    monkeypatch.setattr(log_module, "LOG_PASSAGES", 2)
    events = [Event(kind, seat) for kind, seat in [("a", 0), ("b", 1), ("c", 1), ("", 0), ("d", 0), ("e", 0)]]
    log = log_of(story(), events, None, 0, whole=False)
    assert texts(log) == [["b", "c"], ["d", "e"]]
    assert not log.complete
    assert log_of(story(), events, None, 0, whole=True).complete


def test_a_public_line_has_the_same_key_for_every_viewer():
    events = [Event("a", 0), Event("secret", 0, audience=1), Event("b", 0)]
    assert [story().passages(seen)[0].keys for seen in (events, events[::2])] == [
        ["1", "1-1", "2"],
        ["1", "2"],
    ]


def test_a_notice_does_not_split_a_turn():
    events = [Event("a", 0), Event("new-link", 1), Event("b", 0)]
    log = log_of(story(), events, None, 0, whole=False)
    assert texts(log) == [["a", "b"]]
    assert log.entries[0].notices == [(1, "The host has made a new link for seat 2: Ben.")]


def test_a_resignation_stands_before_the_turn_that_the_bot_then_plays():
    def resignation(seat):
        return Event("seat-resigned", seat, facts={"bot": "easy"})

    def places(*events):
        (entry,) = log_of(story(), events, None, 0, whole=False).entries
        return len(entry.take_overs), len(entry.notices)

    assert places(Event("a", 0), resignation(0), Event("b", 0)) == (1, 0)
    assert places(Event("a", 0), resignation(0)) == (0, 1)
    assert places(Event("a", 0), resignation(1), Event("b", 0)) == (0, 1)


@pytest.mark.parametrize(
    ("movers", "actor", "missed"),
    [
        ([0, 1, 2, 0, 1, 2], 0, 4),
        ([0, 1, 2, 0, 1, 2, 0], 0, 4),
        ([0, 1, 2, 0, 1], 2, 4),
        ([0, 1, 2, 0], 1, None),
        ([-1, 1, 2], 0, 1),
        ([-1, 0], 0, None),
    ],
)
def test_the_viewer_left_off_after_their_last_finished_turn(monkeypatch, movers, actor, missed):
    monkeypatch.setattr(log_module, "LOG_PASSAGES", 1)
    events = [Event(str(at), seat) for at, seat in enumerate(movers)]
    first = log_of(story(), events, 0, actor, whole=False).first_missed
    assert (first and int(first.events[0].kind)) == missed


def test_only_a_passage_that_has_changed_is_told_again():
    asked = []
    telling = story(lambda event: asked.append(event.kind) or event.kind)
    events = [Event("a", 0), Event("b", 1)]
    before = log_of(telling, events, 0, 1, whole=False)
    asked.clear()
    after = log_of(telling, [events[0], Event("other", 1)], 0, 1, whole=False)
    assert asked == ["other"]
    assert after.entries[0].passage.html == before.entries[0].passage.html


def test_a_summary_has_each_seats_points_and_names_stay_text():
    class OnePassage(Narrator):
        def opens_passage(self, event, passage):
            return False

    events = [Event("a", 0, 3), Event("b", 0, 4), Event("c", 2, -1), Event("d", 1)]
    telling = Story(OnePassage(lambda event: event.kind), NAMES, ENGLISH)
    html = str(log_of(telling, events, None, 0, whole=False).entries[0].passage.html)
    assert re.sub("<[^>]*>", "", html.partition("</summary>")[0]).strip() == "a +7&lt;Cy&gt; −1"


def test_a_drawing_has_the_moments_of_its_lines():
    class WithMoments(Narrator):
        def moment(self, event, passage):
            return Moment("<Won>", "Ann wins.", "M0 0", 0) if event.kind == "big" else None

    telling = Story(WithMoments(lambda event: event.kind), NAMES, ENGLISH)
    moments = log_of(telling, [Event("a", 0), Event("big", 0), Event("b", 1)], 1, 1, whole=False).moments
    assert list(moments) == ["2"]
    assert "&lt;Won&gt;" in moments["2"]


def test_everyone_is_told_of_an_undo(client):
    table = TableClient(client, "havalandi", hold=True)

    def news(seat):
        return client.get(f"/tables/{table.id}/drawing", headers=table.headers(seat)).json()["undone"]

    table.play(0, table.see(0)["moves"][0])
    assert news(1) is None
    version = table.do("undo", 0)["version"]
    for seat in (0, 1, None):
        assert (news(seat)["version"], news(seat)["text"]) == (version, "Ann takes a move back.")
