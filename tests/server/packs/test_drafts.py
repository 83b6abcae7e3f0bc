"""Unfinished drafts, which belong to a person."""

import json
from dataclasses import replace

import pytest

from spieltisch.server.limits import DEFAULT_LIMITS
from spieltisch.server.tokens import new_id
from tests.server.support.client import app_client, refusal
from tests.server.support.databases import on_both_databases, sql
from tests.server.support.people import Device

pytestmark = on_both_databases

DRAFTS = "/api/packs/drafts"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def client(data, database):
    with app_client(data, limits=replace(DEFAULT_LIMITS, kept_drafts=2, kept_draft_bytes=100_000)) as client:
        yield client


def keep(device, draft, content, **query):
    body = content if isinstance(content, bytes) else json.dumps(content)
    query = {"game": "topoum"} | query
    return device.client.put(f"{DRAFTS}/{draft}", content=body, params=query, headers=device.headers)


def names(device):
    return sorted(each["name"] for each in device.get(DRAFTS))


def test_a_draft_with_any_mistakes_comes_back_whole_and_only_to_its_person(client):
    ann, ben, draft = Device(client), Device(client, "Ben"), new_id()
    content = {"name": "<b>\0\ud83c", "types": {"z": None, "a": [1.5]}}
    assert ann.get(DRAFTS) == []
    assert keep(ann, draft, content, pack="ab", version=3).json()["revision"] == 1
    seen = ann.get(f"{DRAFTS}/{draft}")
    assert json.dumps(seen["content"]) == json.dumps(content)
    assert (seen["name"], seen["game"], seen["pack"], seen["version"]) == ("<b>", "topoum", "ab", 3)
    assert "&lt;b&gt;" in client.get("/workshop/shelves", headers=ann.headers).json()["html"]
    assert draft not in client.get("/workshop/shelves", headers=ben.headers).text
    refusal(ben.ask("GET", f"{DRAFTS}/{draft}"), 404)
    refusal(keep(ben, draft, {}, revision=1), 409)
    refusal(ben.ask("DELETE", f"{DRAFTS}/{draft}?revision=1"), 409)
    assert names(ann) == ["<b>"]


def test_no_device_overwrites_or_deletes_what_it_has_not_seen(client):
    ann, draft = Device(client), new_id()
    keep(ann, draft, {"name": "Laptop"}, writer="a")
    # The laptop never got that answer.
    assert keep(ann, draft, {"name": "Laptop again"}, writer="a").json()["revision"] == 2
    assert keep(ann, draft, {"name": "Phone"}, writer="b", revision=2).json()["revision"] == 3
    refusal(keep(ann, draft, {"name": "Stale"}, writer="a", revision=2), 409)
    refusal(ann.ask("DELETE", f"{DRAFTS}/{draft}?revision=2&writer=a"), 409)
    assert names(ann) == ["Phone"]
    ann.do("DELETE", f"{DRAFTS}/{draft}?revision=3")
    refusal(keep(ann, draft, {"name": "Stale"}, writer="a", revision=2), 409)


def test_bad_input_and_limits_are_refused(client):
    ann, first = Device(client), new_id()
    for body in (b"[]", b"{", b'{"a": NaN}', b"[" * 100_000):
        assert "one JSON object" in refusal(keep(ann, first, body), 422)
    assert "Did you mean 'topoum'" in refusal(keep(ann, first, {}, game="topum"), 422)
    refusal(keep(ann, first, b" " * 2_000_000), 413)
    keep(ann, first, {"name": "One"})
    keep(ann, new_id(), {"name": "Two"})
    assert "at most 2 drafts" in refusal(keep(ann, new_id(), {}), 429)
    assert "no room" in refusal(keep(ann, first, {"map": "g" * 100_000}, revision=1), 429)
    assert names(ann) == ["One", "Two"]


def test_drafts_are_brought_along_and_deleted_with_their_person(client, data):
    ann, phone = Device(client, "Ann"), Device(client)
    keep(ann, new_id(), {"name": "Laptop"})
    keep(phone, new_id(), {"name": "Phone"})
    phone.do("POST", "/api/me/devices", key=ann.do("POST", "/api/me/link")["key"], bring=True)
    assert names(ann) == ["Laptop", "Phone"]
    ann.do("DELETE", "/api/me")
    assert sql(data, f"SELECT * FROM drafts WHERE person_id = '{ann.id}'") == []
