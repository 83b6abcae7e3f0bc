"""Reviews in the background."""

import os
from dataclasses import replace

import psutil
import pytest

import spieltisch
from spieltisch.core.i18n import translator
from spieltisch.lab.analysis.findings import LuckEvent
from spieltisch.server.limits import DEFAULT_LIMITS
from spieltisch.server.records.pages import PACKAGE
from spieltisch.server.records.positions import ReplayView
from spieltisch.server.records.replays import Replay
from spieltisch.server.records.report import report
from tests.server.support.client import ANN, RANDOM, TableClient, app_client, eventually, refusal
from tests.server.support.databases import back_up_and_restore, on_both_databases, sql
from tests.server.support.records import UploadedRecord, review_once
from tests.support.play import random_moves

pytestmark = on_both_databases

QUICK = replace(DEFAULT_LIMITS, review_iterations=10, record_seconds=60)
ENDLESS = replace(QUICK, review_iterations=10**9, reviews=2)


@pytest.fixture(scope="module")
def record():
    game = spieltisch.load("havalandi")
    return spieltisch.Record.of(game, random_moves(game, 1), [{"name": "<b>Ann"}, {"bot": "easy"}])


def test_a_review_is_the_librarys_and_is_stored_backed_up_and_deleted_with_its_game(tmp_path, record):
    data, restored = tmp_path / "data", tmp_path / "restored"
    restored.mkdir()
    with app_client(data, limits=QUICK) as client:
        upload = UploadedRecord(client, record.as_json())
        assert client.get(f"{upload.path}/review").json()["status"] == "none"
        assert client.post(f"{upload.path}/review").status_code == 202
        done = review_once(client, upload.path, "done")
        assert done["review"] == spieltisch.review(record, iterations=10).model_dump()
        for language, heading in [("en", "Points given away"), ("de", "Verschenkte Punkte")]:
            html = client.get(f"{upload.page}/report?lang={language}").json()["html"]
            assert heading in html
            assert "&lt;b&gt;Ann" in html
            assert "<b>Ann" not in html
        back_up_and_restore(data, restored)
    with app_client(restored, limits=ENDLESS) as client:
        assert client.post(f"{upload.path}/review").json() == done
        assert client.get(upload.path).json() == record.as_json()
        sql(restored, "UPDATE reviews SET method = method - 1")
        assert client.get(f"{upload.path}/review").json()["status"] == "none"
        client.delete(upload.path, headers=upload.uploader).raise_for_status()
    assert sql(restored, "SELECT * FROM reviews") == []


def test_the_last_draw_is_told_without_the_final_scoring():
    game = spieltisch.load("topoum")
    replay = Replay(spieltisch.Record.of(game, random_moves(game, 1)))
    view = ReplayView(replay, game.box.scene(), translator(PACKAGE, "en", "spieltisch.server.pages"))
    stroke = LuckEvent(at=replay.length - 1, until=replay.length, seat=0, points=2)
    found = spieltisch.review(replay.record, iterations=1).model_copy(update={"strokes": [stroke]})
    final = [view.scene.tell(game, event, view.names, "en") for event in replay.events if event.final]
    html = report(view, found).unescape()
    assert any(final)
    assert not [line for line in final if line and line in html]


def test_reviews_queue_behind_live_tables_and_go_on_after_a_restart(tmp_path, record):
    with app_client(tmp_path, limits=ENDLESS) as client:
        first, second, third = (UploadedRecord(client, record.as_json()).path for _ in range(3))
        earlier = set(psutil.Process().children())
        assert client.post(f"{first}/review").json()["status"] == "running"
        for _ in range(2):
            waiting = client.post(f"{second}/review").json()
            assert (waiting["status"], waiting["ahead"]) == ("waiting", 1)
        assert "Too many reviews" in refusal(client.post(f"{third}/review"), 429)
        (reviewer,) = eventually(lambda: set(psutil.Process().children()) - earlier)
        eventually(lambda: reviewer.nice() >= min(19, os.nice(0) + 10))
        assert TableClient(client).play(0, "step")["scores"] == [1, 0]
        against_a_bot = TableClient(client, seats=[ANN, RANDOM], options={"simple": [1]})
        assert against_a_bot.play(0, "pass")["actor"] == 1
        against_a_bot.until(lambda seen: seen["actor"] == 0)
        assert client.get(f"{first}/review").json()["status"] == "running"
    assert not reviewer.is_running()
    with app_client(tmp_path, limits=QUICK) as client:
        assert review_once(client, first, "done") == review_once(client, second, "done")
        assert client.get(f"{third}/review").json()["status"] == "none"


def test_a_tables_review_that_overruns_fails_and_can_be_asked_for_again(tmp_path):
    with app_client(tmp_path, limits=replace(ENDLESS, review_seconds=0)) as client:
        table = TableClient(client, "havalandi")
        scores = table.play_out()["scores"]
        client.post(f"{table.path}/review")
        review_once(client, table.path, "failed")
        assert client.post(f"{table.path}/review").json()["status"] == "running"
        review_once(client, table.path, "failed")
    with app_client(tmp_path, limits=QUICK) as client:
        assert client.get(f"{table.path}/review").json()["status"] == "none"
        client.post(f"{table.path}/review")
        points = review_once(client, table.path, "done")["review"]["points"]
        assert [sum(by_source) for by_source in zip(*points.values(), strict=True)] == scores
        client.delete(table.path, headers=table.host).raise_for_status()
    assert sql(tmp_path, "SELECT * FROM reviews") == []
