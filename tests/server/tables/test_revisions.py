"""A table keeps the revision of the rules that it was opened with."""

import pytest

from tests.server.support.client import ANN, BEN, RANDOM, TableClient, refusal


def revision_of(client, table_id):
    return client.get(f"/api/tables/{table_id}/record").json()["rules"]


def test_a_table_takes_the_newest_rules_unless_it_asks_for_others(client):
    newest, first = TableClient(client, "havalandi"), TableClient(client, "havalandi", rules=1)
    assert (revision_of(client, newest.id), revision_of(client, first.id)) == (2, 1)
    assert f'href="/tables/{newest.id}/rules"' not in client.get(f"/tables/{newest.id}").text
    assert f'href="/tables/{first.id}/rules"' in client.get(f"/tables/{first.id}").text
    assert "must include the Neighbour" in client.get(f"/tables/{first.id}/rules").text


@pytest.mark.parametrize(
    ("more", "words"),
    [({"rules": 3}, "1, 2"), ({"rules": "1"}, "rules"), ({"rules": 1, "lesson": "first-game"}, "`rules`")],
)
def test_a_revision_that_cannot_be_played_is_refused(client, more, words):
    response = client.post("/api/tables", json={"game": "havalandi", "seats": [ANN, BEN], **more})
    assert words in refusal(response, 422)


def test_playing_on_keeps_the_revision_and_a_rematch_takes_the_newest(client):
    table = TableClient(client, "havalandi", seats=[ANN, RANDOM], rules=1)
    table.play_out()
    played_on = client.post(f"{table.path}/play-on", json={"at": 3, "seat": 0, "bot": "random"}).json()
    assert revision_of(client, played_on["id"]) == 1
    assert revision_of(client, table.as_host("rematch").json()["id"]) == 2
