"""The versions of a pack, and their balance reports."""

import re
from dataclasses import replace

import pytest

from spieltisch.core import registry
from spieltisch.server.limits import DEFAULT_LIMITS
from spieltisch.server.packs.balance.jobs import balance_report
from tests.server.support.client import WAIT_SECONDS, TableClient, app_client, eventually, refusal
from tests.server.support.databases import on_both_databases, sql
from tests.server.support.packs import UploadedPack, card_game_pack
from tests.support import minimal_scene

pytestmark = on_both_databases

LIMITS = replace(DEFAULT_LIMITS, packs_a_minute=1000, pack_versions=2, pack_version_bytes=50_000)


@pytest.fixture(autouse=True)
def _register_card_game(monkeypatch):
    monkeypatch.setitem(registry._registered, minimal_scene.BOX.name, minimal_scene.BOX)


@pytest.fixture(scope="module")
def client(tmp_path_factory, database):
    with app_client(tmp_path_factory.mktemp("data"), limits=LIMITS) as client:
        yield client


def put(client, pack, text, **query):
    return client.put(pack.path, content=text, params=query, headers=pack.owner)


def versions(client, pack):
    return [(each["version"], each["name"]) for each in client.get(f"{pack.path}/versions").json()]


def finished(client, pack, **query):
    def seen():
        return client.get(f"{pack.path}/balance", params=query).json()

    eventually(lambda: seen()["status"] in ("done", "failed"))
    return seen()


def test_a_save_keeps_the_version_before_and_a_stale_one_is_refused(client):
    pack = UploadedPack(client, card_game_pack(8, "One"))
    assert put(client, pack, card_game_pack(9, "Two")).json()["version"] == 2
    assert "at version 2, not 1" in refusal(put(client, pack, card_game_pack(10, "Stale"), version=1), 409)
    assert put(client, pack, card_game_pack(10, "Three"), version=2).json()["version"] == 3
    assert versions(client, pack) == [(3, "Three"), (2, "Two"), (1, "One")]
    assert client.get(f"{pack.path}/file?version=1").text == card_game_pack(8, "One")
    refusal(client.get(f"{pack.path}/file?version=4"), 404)
    refusal(client.get(f"{pack.path}/file?version={2**70}"), 422)


def test_a_changed_download_is_stored_as_changed_and_under_its_files_name(client):
    text = client.get("/workshop/havalandi/builtin.toml").text
    pack = UploadedPack(client, text.replace("pavilion_bonus = 7", "pavilion_bonus = 70", 1), "Attic.toml")
    assert (pack.created["name"], pack.created["origins"]["owner"], pack.created["stand_ins"]) == (
        "Attic",
        1,
        1,
    )
    opened = client.post(
        "/workshop/havalandi/draft/open", content=client.get(f"{pack.path}/file").content
    ).json()
    assert opened["boards"]["A"]["source"] == "owner"


def test_the_uploader_restores_a_version_as_the_newest(client):
    pack = UploadedPack(client, card_game_pack(8, "One"))
    put(client, pack, card_game_pack(9, "Two"))
    refusal(client.post(f"{pack.path}/versions/1/restore"), 403)
    refusal(client.post(f"{pack.path}/versions/7/restore", headers=pack.owner), 404)
    client.post(f"{pack.path}/versions/1/restore", headers=pack.owner).raise_for_status()
    assert versions(client, pack) == [(3, "One"), (2, "Two"), (1, "One")]
    assert client.get(f"{pack.path}/file").text == card_game_pack(8, "One")
    assert TableClient(client, "murmur", pack=pack.id).see()["pack"]["name"] == "One"


def test_the_oldest_versions_go_by_number_and_size_but_never_the_last(client):
    pack = UploadedPack(client, card_game_pack(8, "1"))
    for name in "234":
        put(client, pack, card_game_pack(8, name))
    assert versions(client, pack) == [(4, "4"), (3, "3"), (2, "2")]
    put(client, pack, card_game_pack(8, "Large").ljust(60_000))
    put(client, pack, card_game_pack(8, "6"))
    assert versions(client, pack) == [(6, "6"), (5, "Large")]


def test_a_report_stays_with_its_version_and_is_a_page_without_inline_style(client):
    pack = UploadedPack(client, card_game_pack(8, "<style>One"))
    assert client.get(f"{pack.path}/balance").json()["status"] == "none"
    refusal(client.get(f"{pack.path}/balance/file"), 404)
    assert "at most 1500 games" in refusal(client.post(f"{pack.path}/balance?games=1501"), 422)
    assert client.post(f"{pack.path}/balance?games=4").status_code == 202
    put(client, pack, card_game_pack(9, "Two"))
    assert finished(client, pack, version=1)["games"] == 4
    assert [each["balance_games"] for each in client.get(f"{pack.path}/versions").json()] == [0, 4]
    assert client.post(f"{pack.path}/balance?version=1&games=3").json()["status"] == "done"
    client.post(f"{pack.path}/balance?version=1&games=6")
    assert finished(client, pack, version=1)["games"] == 6

    address = f"/workshop/packs/{pack.id}/versions/1/balance"
    page, own = client.get(address), client.get(f"/workshop/packs/{pack.id}")
    assert address in own.text
    assert "6 games with the pack <b>&lt;style&gt;One</b>" in page.text
    assert not re.search("<style|style=|http-equiv", page.text + own.text)
    assert page.headers["content-security-policy"] == own.headers["content-security-policy"]
    assert client.get(f"{address}.css").text in client.get(f"{pack.path}/balance/file?version=1").text
    for path in (f"{address}?", f"{pack.path}/balance/file?version=1&"):
        for language, words in (("en", "How to read this report"), ("de", "So liest du diesen Bericht")):
            text = client.get(f"{path}lang={language}").text
            assert (text.count("<html"), words in text) == (1, True)
    assert ".whisker" in client.get(f"{address}.css").text


def test_reports_queue_go_on_after_a_restart_and_are_deleted_with_their_pack(tmp_path):
    endless = replace(LIMITS, balance_reports=2, balance_games=10**9)
    with app_client(tmp_path, limits=endless) as client:
        first, second, third = (UploadedPack(client, card_game_pack(8)) for _ in range(3))
        assert client.post(f"{first.path}/balance?games={10**9}").json()["status"] == "running"
        waiting = client.post(f"{second.path}/balance?games=5").json()
        assert (waiting["status"], waiting["ahead"]) == ("waiting", 1)
        assert "Too many balance reports" in refusal(client.post(f"{third.path}/balance"), 429)
        put(client, first, card_game_pack(9))
    with app_client(tmp_path, limits=replace(endless, balance_seconds=0)) as client:
        # Without any time, each report has the one game that is always played.
        assert [finished(client, pack, version=1)["games"] for pack in (first, second)] == [1, 1]
        for pack in (first, second):
            client.delete(pack.path, headers=pack.owner).raise_for_status()
        assert client.get(f"/workshop/packs/{first.id}").status_code == 404
    assert (
        sql(tmp_path, "SELECT * FROM balance_reports") == sql(tmp_path, "SELECT * FROM pack_versions") == []
    )


@pytest.mark.parametrize("deleted", ["/balance", ""], ids=["cancelled", "with its pack"])
def test_a_report_that_is_no_longer_wanted_makes_way_for_the_next(tmp_path, deleted):
    long = replace(LIMITS, balance_games=10**9, balance_seconds=2 * WAIT_SECONDS)
    with app_client(tmp_path, limits=long) as client:
        first, second = (UploadedPack(client, card_game_pack(8)) for _ in range(2))
        client.post(f"{first.path}/balance?games={10**9}")
        client.post(f"{second.path}/balance?games=5")
        eventually(lambda: client.get(f"{first.path}/balance").json()["progress"])
        refusal(client.delete(first.path + deleted, headers=second.owner), 403)
        client.delete(first.path + deleted, headers=first.owner).raise_for_status()
        assert finished(client, second)["games"] == 5


def test_a_cancelled_report_leaves_the_stored_one_and_can_be_asked_for_again(tmp_path):
    long = replace(LIMITS, balance_games=10**9, balance_seconds=2 * WAIT_SECONDS)
    with app_client(tmp_path, limits=long) as client:
        pack = UploadedPack(client, card_game_pack(8))
        client.post(f"{pack.path}/balance?games=4")
        assert finished(client, pack)["games"] == 4
        client.post(f"{pack.path}/balance?games={10**9}")
        eventually(lambda: client.get(f"{pack.path}/balance").json()["progress"])
        seen = client.delete(f"{pack.path}/balance", headers=pack.owner).json()
        assert (seen["status"], seen["games"]) == ("done", 4)
        client.post(f"{pack.path}/balance?games=6")
        assert finished(client, pack)["games"] == 6


def test_progress_counts_the_games_played(client):
    whole = client.get(f"/workshop/packs/{UploadedPack(client, card_game_pack(8)).id}/versions/1/whole").text
    shares = []
    balance_report("murmur", whole, 4, 10**9, lambda done, total: shares.append(done / total))
    assert shares == [0.25, 0.5, 0.75, 1]
