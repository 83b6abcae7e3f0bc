"""The standings agree with a count by hand. In Relay, each `step` scores a point."""

import csv
import io
from datetime import datetime

import pytest

from spieltisch.server import clock
from spieltisch.server.standings import service
from tests.server.support.client import TableClient, app_client, refusal
from tests.server.support.databases import on_both_databases, sql
from tests.server.support.people import Device

pytestmark = on_both_databases
STANDINGS = "/api/standings/relay"


@pytest.fixture(scope="module")
def data(tmp_path_factory, database):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def shared_client(data):
    with app_client(data) as client:
        yield client


@pytest.fixture
def client(shared_client, data):
    sql(data, "DELETE FROM people")
    return shared_client


@pytest.fixture
def set_clock(monkeypatch):
    return lambda *moment: monkeypatch.setattr(clock, "now", lambda: int(datetime(*moment).timestamp()))


def seated(client, players, **more):
    """A table for devices, guests (None) and the levels of bots."""
    seats = [
        {"bot": each} if isinstance(each, str) else {"name": f"Seat {at}"} for at, each in enumerate(players)
    ]
    table = TableClient(client, seats=seats, **{"hold": False, "hints": False, **more})
    for seat, each in enumerate(players):
        if isinstance(each, Device):
            each.sit(table, seat)
    return table


def play(client, players, scores, **more):
    table = seated(client, players, **more)
    for seat, score in enumerate(scores):
        table.play(seat, *["step"] * score, "finish" if seat == len(scores) - 1 else "pass")
    return table


def rows(client, *columns, **query):
    found = client.get(STANDINGS, params=query).raise_for_status().json()
    return {
        row["name"]: tuple(row[name] for name in columns or ("games", "wins", "mean_score"))
        for row in found["rows"]
    }


def opponents(client, person, **query):
    found = client.get(f"{STANDINGS}/people/{person.id}", params=query).raise_for_status().json()
    return [
        (row["name"] or row["level"], row["ahead"], row["tied"], row["behind"]) for row in found["opponents"]
    ]


def test_a_season_and_each_span_of_it(client, set_clock):
    ann, ben, cy = (Device(client, name) for name in ("Ann", "Ben", "Cy"))
    set_clock(2026, 3, 1, 23, 59, 59)
    play(client, [ann, ben], [3, 1])
    set_clock(2026, 3, 2)
    play(client, [ann, ben, cy], [2, 2, 1])
    play(client, [cy, ann, None], [1, 0, 2])
    set_clock(2026, 3, 9)
    play(client, [ben, ann], [2, 1])

    assert rows(client) == {"Ann": (4, 2, 1.5), "Ben": (3, 2, 5 / 3), "Cy": (2, 0, 1)}
    assert rows(client, **{"from": "0001-01-01", "to": "9999-12-31"}) == rows(client)
    second = {"from": "2026-03-02", "to": "2026-03-02"}
    assert rows(client, **second) == {"Ann": (2, 1, 1), "Ben": (1, 1, 2), "Cy": (2, 0, 1)}
    assert rows(client, **{"from": "2026-03-03"}) == {"Ann": (1, 0, 1), "Ben": (1, 1, 2)}
    assert rows(client, to="2026-02-28") == {}
    assert opponents(client, ann) == [("Ben", 1, 1, 1), ("Cy", 1, 0, 1)]
    assert opponents(client, ann, **second) == [("Cy", 1, 0, 1), ("Ben", 0, 1, 0)]
    # Two newcomers have the variance v = 350² + 10², and c = √(2v + 173.7²) = 524.8. They move by v / 2c.
    # The uncertainty falls to √(v (1 - (√v / c)³ / 4)).
    first = rows(client, "rank", "rating", "uncertainty", to="2026-03-01")
    assert first == {"Ann": (1, 1317, 337), "Ben": (2, 1083, 337)}


def test_a_clock_that_goes_back_loses_no_game(client, set_clock):
    ann = Device(client, "Ann")
    for day in (5, 4):
        set_clock(2026, 3, day)
        play(client, [ann, None], [day - 3])
    assert rows(client) == {"Ann": (2, 2, 1.5)}


def test_games_with_hints_or_one_seat_do_not_count(client):
    ann = Device(client, "Ann")
    play(client, [ann, None], [1, 0], hints=True)
    play(client, [ann], [1])
    assert rows(client) == {}


def test_resigning_loses_and_bots_are_opponents(client):
    ann, ben = Device(client, "Ann"), Device(client, "Ben")
    table = seated(client, [ann, ben, "random"], options={"simple": [2]})
    table.play(0, "step", "step", "pass")
    ann.do("POST", f"{table.path}/seats/0/leave", resign=True)
    table.play(1, "step", "finish")
    assert rows(client) == {"Ben": (1, 1, 1), "Ann": (1, 0, 2)}
    assert opponents(client, ann) == [("random", 0, 0, 1), ("Ben", 0, 0, 1)]


def test_the_last_who_has_not_resigned_may_let_a_bot_finish(client):
    ann, ben = Device(client, "Ann"), Device(client, "Ben")
    table = seated(client, [ann, ben])
    ben.do("POST", f"{table.path}/seats/1/leave", bot="random", resign=True)
    ann.do("POST", f"{table.path}/seats/0/leave", bot="random")
    table.until(lambda seen: seen["over"])
    assert rows(client, "games", "wins") == {"Ann": (1, 1), "Ben": (1, 0)}


def test_results_outlive_their_table_and_their_opponent(client):
    ann, ben = Device(client, "Ann"), Device(client, "Ben")
    table = play(client, [ann, ben], [0, 1])
    client.post(f"{table.path}/rematch", headers=table.host).raise_for_status()
    client.delete(table.path, headers=table.host).raise_for_status()
    assert client.portal.call(client.app.state.lobby.delete_person, ben.id)
    assert rows(client, "rank", "rating", "games", "wins") == {"Ann": (1, 1083, 1, 0)}
    assert opponents(client, ann) == []
    assert "no such person" in refusal(client.get(f"{STANDINGS}/people/{ben.id}"), 404)


def test_pages_share_ranks_and_lead_to_you(client, monkeypatch):
    monkeypatch.setattr(service, "ROWS_A_PAGE", 2)
    ann, ben, cy = (Device(client, name) for name in ("Ann", "Ben", "Cy"))
    play(client, [ann, ben, cy], [1, 1, 0])
    assert rows(client, "rank") == {"Ann": (1,), "Ben": (1,)}
    assert rows(client, "rank", page=1) == rows(client, "rank", page=7) == {"Cy": (3,)}
    seen = cy.get(STANDINGS)
    assert (seen["people"], seen["pages"], seen["you"]) == (3, 2, {"id": cy.id, "rank": 3, "page": 1})


def test_names_stay_text_in_the_csv(client):
    players = [Device(client, name) for name in ("=1+1", 'Jö, "x";@A1', "007")]
    play(client, players, [2, 1, 0])
    response = client.get(f"{STANDINGS}/csv", params={"from": "2020-01-01"})
    assert response.headers["content-disposition"].endswith('"relay-standings-from-2020-01-01.csv"')
    assert response.content.startswith(
        b"\xef\xbb\xbfRank,Name,Rating,Uncertainty,Games played,Wins,Mean score\r\n"
    )
    lines = list(csv.reader(io.StringIO(response.text)))[1:]
    assert [line[:2] + line[4:] for line in lines] == [
        ["1", "'=1+1", "1", "1", "2.00"],
        ["2", 'Jö, "x";\'@A1', "1", "0", "1.00"],
        ["3", "'007", "1", "0", "0.00"],
    ]
    assert client.get(f"{STANDINGS}/csv?lang=de").text.endswith(";1;0;0,00\r\n")


def test_bad_requests_name_their_cause(client):
    assert "'2026-02-30' is not a date" in refusal(client.get(f"{STANDINGS}?to=2026-02-30"), 422)
    assert "comes after" in refusal(client.get(f"{STANDINGS}?from=2026-02-02&to=2026-02-01"), 422)
    assert "topoum" in refusal(client.get("/api/standings/topum"), 404)
    refusal(client.get(f"{STANDINGS}/people/%00"), 404)
    page = client.get("/standings/topoum?from=<b>&page=x")
    assert page.status_code == 422
    assert "&lt;b&gt;&#39; is not a date" in page.text
