"""Rematches that rotate the seats, and how everyone reaches them."""

import pytest

from tests.server.support.client import ANN, BEN, CY, TableClient
from tests.server.support.databases import on_both_databases
from tests.server.support.people import Device

pytestmark = on_both_databases


def go_to_rematch(table):
    table.id = table.as_host("rematch?rotate=true").json()["id"]
    table.path, table.tokens = f"/api/tables/{table.id}", [*table.tokens[1:], table.tokens[0]]


def test_a_match_has_one_game_from_each_seat_with_a_running_total(client):
    table, begun = TableClient(client, seats=[ANN, BEN, CY], match=True), []
    assert table.see()["match"] == {"number": 1, "games": 3, "scores": [], "totals": [0, 0, 0], "winners": []}
    for points in (1, 3, 2):
        end = table.play(0, *["step"] * points, "finish")
        begun.append((end["seats"][0]["name"], end["colours"][0], end["match"]["number"]))
        go_to_rematch(table)
    assert begun == [("Ann", "red", 1), ("Ben", "blue", 2), ("Cy", "yellow", 3)]
    # In the third game the order is Cy, Ann, Ben.
    assert end["match"]["scores"] == [[0, 1, 0], [0, 0, 3], [2, 0, 0]]
    assert (end["match"]["totals"], end["match"]["winners"]) == ([2, 1, 3], [2])
    assert (table.see()["seats"], table.see()["match"]["scores"]) == ([ANN, BEN, CY], [])


def test_whoever_was_replaced_by_a_bot_plays_in_the_rotated_rematch(client):
    table, ben = TableClient(client), Device(client)
    ben.sit(table, 1)
    table.as_host("seats/1/bot", bot="easy")
    table.play(0, "finish")
    go_to_rematch(table)
    assert (table.see()["seats"], ben.get(table.path)["you"]) == ([BEN, ANN], [0])
    assert [each["id"] for each in ben.get("/api/me/waiting")] == [table.id]


def test_the_rematch_is_reached_from_a_deleted_table_and_through_a_new_link(client):
    table = TableClient(client, "havalandi")
    table.play_out()
    old = table.id
    go_to_rematch(table)
    token = client.post(f"/api/tables/{old}/seats/1/link?rematches=true", headers=table.host).json()["token"]
    ben = Device(client)
    ben.do("POST", f"/api/tables/{old}/claim", token=token)
    assert ben.get(table.path)["you"] == [0]
    client.delete(f"/api/tables/{old}", headers=table.host).raise_for_status()
    assert client.get(f"/tables/{old}", follow_redirects=False).headers["location"] == f"/tables/{table.id}"


@pytest.mark.parametrize("running", [True, False])
def test_a_bot_takes_the_place_of_a_deleted_person_in_the_next_game(client, running):
    table, cy = TableClient(client, seats=[ANN, BEN, CY], match=True), Device(client)
    cy.sit(table, 2)
    if running:
        cy.do("DELETE", "/api/me")
    table.play(0, "step", "finish")
    if not running:
        cy.do("DELETE", "/api/me")
        assert (table.see()["seats"], table.see()["resigned"]) == ([ANN, BEN, CY], [])
    go_to_rematch(table)
    seen = table.see()
    assert (seen["seats"], seen["colours"]) == ([BEN, {"bot": "medium"}, ANN], ["blue", "yellow", "red"])
    assert seen["match"]["totals"] == [0, 0, 1]
