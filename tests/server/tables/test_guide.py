"""The guide on the table page: it leads through a hint or a lesson, and says so when it leads no further."""

import html
import re

import pytest

from spieltisch.lab.analysis.hints import Hint
from spieltisch.server.tables.bots import Bots
from tests.server.support.lessons import LessonClient
from tests.support.registered_games import LESSONS

MOST_TAPS = 200


class Page:
    """Asks for drawings and taps what the guide rings, as the page's script does."""

    def __init__(self, table):
        self.table, self.query = table, {}

    def look(self, **query):
        self.query |= query
        table = self.table
        answer = table.client.get(
            f"/tables/{table.id}/drawing", params=self.query, headers=table.headers(table.seat)
        )
        self.drawn = answer.raise_for_status().json()
        return self.drawn

    def text(self, element):
        found = re.search(rf'<(\w+)[^>]* id="{element}"[^>]*>(.*?)</\1>', self.drawn["html"], re.DOTALL)
        return found and html.unescape(re.sub(r"<[^>]+>", "", found[2])).strip()

    def do(self, call, **body):
        self.table.do(call, self.table.seat, **body)
        return self.look(pick="")

    def tap(self):
        click = self.drawn["guide"]["click"]
        return self.do("moves", moves=click["moves"]) if click["moves"] else self.look(pick=click["pick"])

    def tap_to_move(self):
        before = self.drawn["version"]
        for _ in range(MOST_TAPS):
            if self.tap()["version"] != before:
                return self.drawn
        raise AssertionError("The picks lead to no move.")


@pytest.fixture
def hinted(client, monkeypatch):
    """Opens a page where a game's first lesson stands before the move `at`, with these turns as its hints."""

    def hinted(game, at, *turns):
        async def search(self, state):
            return [Hint(moves, 0.5, "") for moves in turns]

        monkeypatch.setattr(Bots, "hint", search)
        table = LessonClient(client, game, auto_moves=True)
        while (moves := table.waiting()["moves"]) != [at]:
            table.play(table.seat, *moves)
        page = Page(table)
        page.do("leave-lesson")
        # In a hold, the position stays as the hint leaves it.
        page.do("hold", hold=True)
        page.look(hinted_at=table.do("hints", table.seat)["version"])
        return page

    return hinted


PURCHASE, OTHER_STOP = ["sail 1b", "buy 1b"], ["sail 1c", "buy 1c"]


def test_a_hint_is_followed_step_by_step_and_undo_steps_back(hinted):
    page = hinted("pirates", "sail 1b", PURCHASE)
    assert page.drawn["coach"] == "hints"
    page.look(followed=1)
    first = ("Step 1 of 2", "Sail to “Purser”.")
    assert (page.text("coach-count"), page.text("coach-text")) == first
    page.tap_to_move()
    assert (page.text("coach-count"), page.text("coach-text")) == ("Step 2 of 2", "Buy “Purser”.")
    assert 'data-moves="["buy 1b"]">Play it for me' in html.unescape(page.drawn["html"])
    page.do("undo")
    assert (page.text("coach-count"), page.text("coach-text")) == first


def test_another_move_is_said_to_leave_the_hint_and_undo_returns_to_it(hinted):
    page = hinted("pirates", "sail 1b", PURCHASE)
    page.look(followed=1)
    page.do("moves", move="sail 1c")
    assert "not the hint’s" in page.text("coach-text")
    assert (page.drawn["guide"]["click"], page.text("next-hint")) == (None, "Next hint")
    assert page.do("undo")["guide"]["click"]["moves"][0] == "sail 1b"


def test_the_move_of_another_hint_goes_on_with_that_one(hinted):
    page = hinted("pirates", "sail 1b", PURCHASE, OTHER_STOP)
    page.look(followed=1)
    page.do("moves", move="sail 1c")
    assert (page.text("coach-title"), page.text("coach-text")) == ("Hint 2", "Buy “Deckhand”.")


def test_a_roll_within_the_turn_offers_the_next_hint(hinted):
    page = hinted("pirates", "upgrade cutlass-rack", ["upgrade cutlass-rack"])
    page.look(followed=1)
    page.tap_to_move()
    assert "past a roll or draw" in page.text("coach-text")
    assert page.text("next-hint")


def test_moves_that_the_table_makes_itself_are_no_steps_and_do_not_leave_the_hint(hinted):
    # Four swords buy both cheap options and not the treasure, so there is nothing to ask.
    page = hinted("pirates", "die gold", ["die emerald", "spend doubloons", "spend points"])
    page.look(followed=1)
    assert (page.text("coach-count"), page.text("coach-text")) == (None, "Pick the green 3.")
    assert page.tap_to_move()["coach"] is None


def test_the_card_names_every_step_that_a_ringed_shortcut_takes(hinted):
    moves = ["do explore 4", "explore 5"]
    page = hinted("pirates", moves[0], moves)
    assert page.look(followed=1)["guide"]["click"]["moves"] == moves
    assert re.fullmatch(r"Choose “Explore.*”\. .*5.*", page.text("coach-text")), page.text("coach-text")


def test_taking_back_a_move_from_before_the_hint_ends_it(hinted):
    page = hinted("pirates", "buy 1b", ["buy 1b"])
    page.look(followed=1)
    assert page.do("undo")["coach"] == "hint-end"


@pytest.mark.parametrize(
    ("game", "at", "moves"),
    [
        ("havalandi", "wind H5", ["wind H5"]),
        ("havalandi", "place I4", ["place I4", "neighbour H4", "lift H5", "lift I4", "launch"]),
        ("havalandi", "place I4", ["place I4", "neighbour H4", "lift I4", "lift H5", "launch"]),
        ("topoum", "step E6 E7", ["step E6 E7", "take 1", "at E8", "end"]),
    ],
)
def test_a_hint_leads_across_picks_to_the_end_of_the_turn(hinted, game, at, moves):
    by_hand, at_once = hinted(game, at, moves), hinted(game, at, moves)
    by_hand.look(followed=1)
    for _ in range(MOST_TAPS):
        if by_hand.tap()["coach"] != "hint-step":
            break
    assert by_hand.drawn["coach"] is None
    at_once.do("moves", moves=moves)
    assert by_hand.table.see()["view"] == at_once.table.see()["view"]
    assert by_hand.do("undo")["coach"] == "hint-step"


def test_nobody_else_sees_the_hint_that_is_followed(hinted):
    page = hinted("pirates", "sail 1b", PURCHASE)
    assert page.look(followed=1)["coach"] == "hint-step"
    watched = page.table.client.get(f"/tables/{page.table.id}/drawing", params=page.query).json()
    assert (watched["coach"], watched["guide"]) == (None, None)


@pytest.mark.parametrize("followed", [-1, 2])
def test_a_hint_that_was_not_given_cannot_be_followed(hinted, followed):
    assert hinted("pirates", "sail 1b", PURCHASE).look(followed=followed)["coach"] == "hints"


@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_in_every_step_of_a_lesson_the_prompt_and_the_card_agree(client, game, name):
    table = LessonClient(client, game, name)
    page, steps = Page(table), table.lesson.steps
    for index, step in enumerate(steps):
        table.waiting()
        page.look(step=index)
        assert page.text("coach-count") == f"Step {index + 1} of {len(steps)}"
        while page.text("coach-title") == step.title.en and step.moves:
            assert (page.text("step-on"), page.text("hint")) == (None, None)
            assert "Read on" not in page.text("prompt")
            if page.drawn["guide"]["click"]["pick"] == "wind":
                assert page.text("prompt") == "First choose what is in the bold ring."
            if step.moves == ("reroll",):
                assert page.text("prompt").startswith("Press “Roll again")
            assert page.tap_to_move()["coach"] == "lesson", "A move has ended the lesson."
            table.waiting()
            page.look()
        if not step.moves:
            last = step is steps[-1]
            assert ("The lesson is over" if last else "press Next") in page.text("prompt")
            assert page.text("step-on") == ("Play on by myself" if last else "Next")
            assert page.drawn["guide"]["allowed"] == []
            assert page.text("hint") is None
    later = [other for each, other in LESSONS[LESSONS.index((game, name)) + 1 :] if each == game]
    assert re.findall(r'data-lesson="([^"]+)', page.drawn["html"]) == later[:1]
