"""The text of the rules panel."""

import re

import spieltisch
from tests.server.support.client import TableClient
from tests.support.play import random_moves


def words(response):
    return " ".join(re.sub(r"<[^>]*>", "", response.json()["html"]).split())


def test_the_panel_has_the_tables_revision_and_options(client):
    table = TableClient(client, "havalandi", options={"side": "B", "cards": ["bridge", "edge"]}, rules=1)
    text = words(client.get(f"/tables/{table.id}/rules-text"))
    assert "must include the Neighbour" in text
    assert "Board: Side B" in text
    assert "End cards: On the edge and Bridge" in text
    newest = TableClient(client, "havalandi")
    assert "must include the Neighbour" not in words(client.get(f"/tables/{newest.id}/rules-text"))


def test_the_panel_lists_only_options_that_apply_in_the_pages_language(client):
    table = TableClient(client, "pirates", options={"commanders": False})
    text = words(client.get(f"/tables/{table.id}/rules-text"))
    assert "Jordan’s difficulty" not in text
    assert "Auction the commanders" not in text
    assert "Commanders spielen: nein" in words(client.get(f"/tables/{table.id}/rules-text?lang=de"))


def test_a_replay_has_the_rules_of_its_record(client):
    game = spieltisch.load("havalandi").with_rules(1)
    record = spieltisch.Record.of(game, random_moves(game, 1), [{"name": "Ann"}, {"name": "Ben"}])
    upload = client.post("/api/records", json=record.as_json()).json()
    assert "must include the Neighbour" in words(client.get(f"/records/{upload['id']}/rules-text"))


def test_an_unknown_game_has_no_rules(client):
    for kind in "tables", "records":
        assert client.get(f"/{kind}/nowhere/rules-text").status_code == 404
