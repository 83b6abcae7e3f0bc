"""Who gets a notice, when, and what it says."""

from types import SimpleNamespace

import pytest

from spieltisch.server import clock as server_clock
from spieltisch.server.tables import uptime
from spieltisch.server.turn_notices.schedule import GRACE_LOOKS
from tests.server.support.client import ANN, BEN, CY, RANDOM, eventually
from tests.server.support.databases import on_both_databases, sql
from tests.server.support.people import Device
from tests.server.turn_notices.site import PUSH, running_site, subscribe
from tests.support.clock import DAY, HOUR

pytestmark = on_both_databases


def pending(data, table):
    return sql(data, "SELECT notice_at FROM tables WHERE id = ?", table.id)[0][0] is not None


def test_the_awaited_person_gets_one_signed_and_encrypted_notice(site, push):
    table = site.table([ANN, BEN, CY])
    (device, ann), (_, ben) = site.subscribed(table, 0, push), site.subscribed(table, 1, push)
    site.after(10)
    site.after(DAY)
    (request,) = ann.requests
    assert ann.notices == [
        {
            "title": "Your turn – Relay",
            "body": "Ann, it is your turn against Ben and Cy.",
            "path": f"/tables/{table.id}",
            "tag": request.headers["topic"],
            "language": "en",
        }
    ]
    assert request.signed_claims(device.get(PUSH)["key"])["aud"] == push.origin
    assert request.headers["content-encoding"] == "aes128gcm"
    assert 6 * DAY < int(request.headers["ttl"]) <= 7 * DAY
    assert len(request.headers["topic"]) <= 32
    assert table.id not in str(request)
    assert not ben.requests

    table.play(0, "pass")
    site.after(10)
    assert (len(ann.requests), len(ben.requests)) == (1, 1)


def test_each_device_of_each_holder_is_told_in_its_language(site, push):
    table = site.table()
    laptop, first = site.subscribed(table, 0, push, language="en")
    phone = Device(site.client)
    phone.do("POST", "/api/me/devices", key=laptop.do("POST", "/api/me/link")["key"])
    second = subscribe(phone, push, language="de")
    partner, third = site.subscribed(table, 0, push, language="en")
    partner.do("PATCH", "/api/me", settings={"language": "de"})
    site.after(10)
    languages = [[notice["language"] for notice in each.notices] for each in (first, second, third)]
    assert languages == [["en"], ["de"], ["de"]]
    assert second.notices[0]["title"] == "Du bist dran – Relay"


def test_notices_stay_on_at_a_browser_that_becomes_someones_device(site, push):
    table, ann, phone = site.table(), Device(site.client), Device(site.client)
    ann.sit(table, 0)
    subscriber = subscribe(phone, push)
    phone.do("POST", "/api/me/devices", key=ann.do("POST", "/api/me/link")["key"])
    site.after(10)
    assert len(subscriber.requests) == 1


def test_a_replaced_link_gets_no_notice(site, push):
    table = site.table()
    _, ann = site.subscribed(table, 0, push)
    table.relink(0)
    site.after(10)
    assert not ann.requests


def test_one_reminder_comes_when_a_quarter_of_the_limit_is_left(site, push):
    table = site.table(turn_seconds=DAY)
    _, ann = site.subscribed(table, 0, push)
    site.after(10)
    site.after(17 * HOUR)
    assert len(ann.requests) == 1
    site.after(HOUR)
    site.after(5 * HOUR)
    assert [(notice["title"], notice["body"]) for notice in ann.notices] == [
        ("Your turn – Relay", "Ann, it is your turn against Ben. Time left: about 24 hours."),
        ("Time is running out – Relay", "Ann, it is your turn against Ben. Time left: about 6 hours."),
    ]
    assert ann.notices[0]["tag"] == ann.notices[1]["tag"]
    assert 5 * HOUR < int(ann.requests[1].headers["ttl"]) <= 6 * HOUR


@pytest.mark.parametrize(("late", "titles"), [(20 * HOUR, ["Time is running out – Relay"]), (DAY, [])])
def test_a_late_notice_is_the_reminder_or_none(site, push, late, titles):
    _, ann = site.subscribed(site.table(turn_seconds=DAY), 0, push)
    site.after(late)
    site.after(HOUR)
    assert [notice["title"] for notice in ann.notices] == titles


def test_someone_who_sees_the_table_gets_only_the_reminder_after_leaving(site, push):
    table = site.table(turn_seconds=DAY)
    _, ann = site.subscribed(table, 0, push)
    with table.live(0) as socket:
        socket.receive_json()
        site.after(10)
    tables = site.client.app.state.tables
    eventually(lambda: not tables.is_seen_here(table.id, 0))
    site.after(HOUR)
    assert not ann.requests
    site.after(18 * HOUR)
    assert [notice["title"] for notice in ann.notices] == ["Time is running out – Relay"]


def test_a_hidden_page_and_other_viewers_do_not_count(site, push):
    table = site.table()
    _, ann = site.subscribed(table, 0, push)
    with site.client.websocket_connect(f"{table.path}/live") as hidden, table.live(1) as bens:
        hidden.send_json({"token": table.tokens[0], "hidden": True})
        hidden.receive_json()
        bens.receive_json()
        site.after(10)
    assert len(ann.requests) == 1


def test_a_turn_that_ends_within_the_grace_gets_none(site, push):
    table = site.table()
    _, ann = site.subscribed(table, 0, push)
    site.clock.advance(10)
    site.look(GRACE_LOOKS)
    table.play(0, "pass")
    site.after(10)
    assert not ann.requests


@pytest.mark.parametrize(("limit", "count"), [(None, 0), (DAY, 1)])
def test_playing_alone_gets_notices_only_with_a_limit(site, push, limit, count):
    _, ann = site.subscribed(site.table([ANN, RANDOM], turn_seconds=limit), 0, push)
    site.after(10)
    assert len(ann.requests) == count


def test_turns_with_nobody_to_tell_are_not_looked_at_again(site, data):
    tables = [site.table(), site.table(), site.table([ANN, RANDOM])]
    assert all(pending(data, table) for table in tables)
    site.after(10)
    assert not any(pending(data, table) for table in tables)


def test_a_restart_loses_no_notice_and_repeats_none(tmp_path, clock, club, push):
    with running_site(tmp_path, clock, club) as before:
        device, told = before.subscribed(before.table(), 0, push)
        before.after(10)
        _, untold = before.subscribed(before.table(), 0, push)
        key = device.get(PUSH)["key"]
    with running_site(tmp_path, clock, club) as after:
        after.after(10)
    assert (len(told.requests), len(untold.requests)) == (1, 1)
    assert untold.requests[0].signed_claims(key)


def test_a_computer_that_has_slept_loses_no_reminder_and_gives_no_turn_extra_time(
    tmp_path, clock, club, push, monkeypatch
):
    def sleep(seconds):
        woken = uptime.time.time() + seconds
        monkeypatch.setattr(uptime, "time", SimpleNamespace(time=lambda: woken))
        clock.advance(seconds)

    with running_site(tmp_path, clock, club) as site:
        table = site.table(turn_seconds=4 * HOUR)
        _, ann = site.subscribed(table, 0, push)
        site.after(10)
        sleep(DAY)
        site.after(0)
        site.after(3 * HOUR)
        assert [notice["title"] for notice in ann.notices] == [
            "Your turn – Relay",
            "Time is running out – Relay",
        ]
        sleep(DAY)
        table.play(0, "pass")
        site.client.portal.call(site.client.app.state.tables.uptime.beat)
        assert round((table.see()["deadline"] - server_clock.now()) / HOUR) == 4
