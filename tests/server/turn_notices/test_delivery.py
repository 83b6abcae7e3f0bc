"""Push services that refuse, fail and hang."""

import threading
from dataclasses import replace

import pytest

from spieltisch.server.turn_notices import outbox, service, web_push
from tests.server.support.client import eventually
from tests.server.turn_notices.mock_service import HANG
from tests.server.turn_notices.site import PUSH, running_site


@pytest.mark.parametrize(
    ("answers", "attempts", "kept"),
    [
        ([404], 1, False),
        ([410], 1, False),
        ([400], 1, True),
        ([403], 1, True),
        ([429, 503], 3, True),
        ([500] * 9, 4, True),
        ([503, 410], 2, False),
        ([(429, {"Retry-After": "86400"})], 1, True),
    ],
)
def test_the_answer_decides_on_retries_and_on_the_subscription(site, push, caplog, answers, attempts, kept):
    device, ann = site.subscribed(site.table(), 0, push)
    push.answers.extend(answers)
    site.after(10)
    assert len(ann.notices) == attempts
    assert device.get(PUSH)["endpoint"] == (ann.endpoint if kept else None)
    assert ann.endpoint not in caplog.text


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(site, push, unlisted, caplog, status):
    site.subscribed(site.table(), 0, push)
    push.answers.append((status, {"Location": f"{unlisted.origin}/elsewhere"}))
    site.after(10)
    assert (len(push.received), unlisted.received) == (1, [])
    assert f"it answered {status}" in caplog.text


def test_a_service_that_never_answers_is_given_up(site, push, monkeypatch, caplog):
    monkeypatch.setattr(web_push, "TIMEOUT_SECONDS", 0.02)
    device, ann = site.subscribed(site.table(), 0, push)
    push.answers.extend([HANG] * 4)
    site.after(10)
    assert "no answer came" in caplog.text
    eventually(lambda: len(ann.requests) == 4)
    assert device.get(PUSH)["endpoint"] == ann.endpoint


@pytest.mark.parametrize("change", ["move", "switch off"])
def test_a_notice_that_is_out_of_date_is_not_tried_again(site, push, change):
    table = site.table()
    device, ann = site.subscribed(table, 0, push)
    push.answers.append(HANG)
    site.clock.advance(10)
    site.look()
    eventually(lambda: ann.requests)
    if change == "move":
        table.play(0, "pass")
    else:
        device.do("DELETE", PUSH)
    push.released.set()
    site.settle()
    assert len(ann.requests) == 1


def test_a_hanging_service_holds_up_no_move_no_other_service_and_no_stop(
    tmp_path, clock, club, mocks, monkeypatch, caplog
):
    push, other_push, chat = mocks
    monkeypatch.setattr(outbox, "MOST_WAITING", service.PUSHES_AT_ONCE + 1)
    push.answers.extend([HANG] * 9)
    with running_site(tmp_path, clock, replace(club, channels=(f"json://{chat.address}/hook",))) as site:
        table = site.table()
        for _ in range(outbox.MOST_WAITING + 2):
            site.subscribed(table, 0, push)
        _, ben = site.subscribed(table, 1, other_push)
        clock.advance(10)
        site.look()
        eventually(lambda: len(push.received) == service.PUSHES_AT_ONCE and chat.received)
        table.play(0, "pass")
        clock.advance(10)
        site.look()
        eventually(lambda: ben.requests and len(chat.received) == 2)
        assert caplog.text.count("too many notices wait") == 2
    hanging = [thread for thread in threading.enumerate() if thread.name == "turn notice"]
    assert len(hanging) >= len(push.received) == service.PUSHES_AT_ONCE
    assert all(thread.daemon for thread in hanging)


def test_nothing_goes_to_a_service_that_is_no_longer_allowed(tmp_path, clock, club, push, caplog):
    with running_site(tmp_path, clock, club) as before:
        before.subscribed(before.table(), 0, push)
    with running_site(tmp_path, clock, replace(club, push_origins=())) as after:
        after.after(10)
    assert "no longer allowed" in caplog.text
    assert not push.received


def test_the_server_looks_by_itself(tmp_path, clock, club, push, monkeypatch):
    monkeypatch.setattr(service, "LOOK_SECONDS", 0.01)
    with running_site(tmp_path, clock, club) as site:
        table = site.table()
        _, ben = site.subscribed(table, 1, push)
        table.play(0, "pass")
        clock.advance(10)
        assert eventually(lambda: ben.notices)[0]["body"] == "Ben, it is your turn against Ann."
