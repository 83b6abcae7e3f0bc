"""The API under /api/me/push, and the addresses that it takes."""

import pytest

from spieltisch.server.turn_notices import service
from spieltisch.server.turn_notices.push_services import PushServices
from tests.server.support.client import refusal
from tests.server.support.people import Device
from tests.server.turn_notices.mock_service import HANG, Subscriber, decoded, encoded
from tests.server.turn_notices.site import PUSH, subscribe


# These two only compare strings. No server ever has these addresses.
@pytest.mark.parametrize(
    ("endpoint", "name"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", "Google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", "Mozilla"),
        ("https://web.push.apple.com:443/a", "Apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", "Microsoft"),
        ("https://push.example.org:8443/a", "https://push.example.org:8443"),
    ],
)
def test_the_known_services_and_the_owners_are_allowed(endpoint, name):
    assert PushServices(["https://Push.example.org:8443/"]).name_of(endpoint) == name


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org/fcm.googleapis.com/a",
        "https://example.org#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://\N{KELVIN SIGN}.push.apple.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/a b",
        "https://push.example.org/a",
        "http://push.example.org:8443/a",
    ],
)
def test_no_other_address_is_allowed(endpoint):
    assert PushServices(["https://push.example.org:8443"]).name_of(endpoint) is None


def test_another_address_is_refused_and_gets_nothing(site, push, unlisted):
    device = Device(site.client, "Ann")
    own = subscribe(device, push)
    assert "--push-origin" in refusal(device.ask("PUT", PUSH, **Subscriber(unlisted).as_json()), 422)
    assert device.get(PUSH)["endpoint"] == own.endpoint
    assert not unlisted.received


@pytest.mark.parametrize(
    "bad",
    [{"p256dh": encoded(b"\4" + bytes(64))}, {"p256dh": ""}, {"auth": "ä"}, {"auth": encoded(bytes(15))}],
)
def test_bad_keys_are_refused(site, push, bad):
    good = Subscriber(push)
    answer = Device(site.client).ask("PUT", PUSH, endpoint=good.endpoint, keys=good.keys | bad)
    assert "P-256" in refusal(answer, 422)


def test_a_device_switches_notices_on_and_off(site, push):
    device = Device(site.client)
    seen = device.get(PUSH)
    assert (len(decoded(seen["key"])), seen["endpoint"]) == (65, None)
    subscribe(device, push, language="de")
    renewed = subscribe(device, push)
    assert device.get(PUSH) == {"key": seen["key"], "endpoint": renewed.endpoint}
    assert device.do("POST", f"{PUSH}/test") == {"outcome": "sent"}
    assert [notice["language"] for notice in renewed.notices] == ["de"]
    device.do("DELETE", PUSH)
    assert "switched off" in refusal(device.ask("POST", f"{PUSH}/test"), 409)


def test_the_cookie_alone_subscribes_nobody(site, push):
    cookie = {"Cookie": Device(site.client, "Ann").headers["Cookie"]}
    refusal(site.client.put(PUSH, json=Subscriber(push).as_json(), headers=cookie), 403)


def test_a_subscription_belongs_to_one_device_and_goes_with_it(site, push):
    table = site.table()
    before, same = site.subscribed(table, 0, push)
    after = Device(site.client)
    after.do("PUT", PUSH, **same.as_json())
    assert before.get(PUSH)["endpoint"] is None
    after.sit(table, 0)
    after.do("DELETE", f"/api/me/devices/{after.get('/api/me')['devices'][0]['id']}")
    site.after(10)
    assert not same.requests


def test_a_test_notice_tells_how_it_went_and_is_limited(site, push, monkeypatch):
    device = Device(site.client)
    subscribe(device, push)
    push.answers.extend([201, 500, 403, 410, HANG])
    outcomes = [device.do("POST", f"{PUSH}/test")["outcome"] for _ in range(4)]
    assert outcomes == ["sent", "failed", "failed", "gone"]
    subscribe(device, push)
    monkeypatch.setattr(service, "TRIAL_PATIENCE", 0)
    assert device.do("POST", f"{PUSH}/test") == {"outcome": "waiting"}
    assert "5 test notices" in refusal(device.ask("POST", f"{PUSH}/test"), 429)
