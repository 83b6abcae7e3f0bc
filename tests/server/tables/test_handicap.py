"""A handicap at the table: from the request to the log, the rules, the final score and the rematch."""

import json
import re

import pytest

import spieltisch
from spieltisch.core.i18n import translator
from spieltisch.server.tables.rendering.ending import score_rows
from tests.server.support.client import ANN, BEN, RANDOM, TableClient, app_client, refusal
from tests.server.support.databases import sql


def words(html):
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


def test_a_table_stores_the_numbers_of_even_and_nothing_without_a_handicap(tmp_path):
    even = spieltisch.load("topoum", handicap="even")
    with app_client(tmp_path) as client:
        table, plain = (
            TableClient(client, "topoum", options={"handicap": "even"}),
            TableClient(client, "topoum"),
        )
        seen = table.see()
    assert (seen["options"], seen["scores"]) == (even.options, even.start().scores)
    stored = {key: json.loads(options) for key, options in sql(tmp_path, "SELECT id, options FROM tables")}
    assert stored[table.id]["handicap"] == even.options["handicap"]
    assert "handicap" not in stored[plain.id]


def test_the_log_and_the_rules_name_it(client):
    table = TableClient(client, "havalandi", [ANN, {"name": "<b>Ben"}], options={"handicap": [0, 5]})
    html = client.get(f"/tables/{table.id}/drawing").json()["html"]
    assert "Handicap: &lt;b&gt;Ben starts with 5 extra points." in html
    assert "Handicap: Ann" not in html
    rules = words(client.get(f"/tables/{table.id}/rules-text?lang=de").json()["html"])
    assert "Vorgabe: 0 für Platz 1 und 5 für Platz 2" in rules


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_the_rules_page_marks_it_as_a_house_rule(client, game):
    chapter = client.get(f"/games/{game}/rules").text.partition('<h2 id="handicap">')[2]
    assert '<span class="origin house">' in chapter.partition("</p>")[0]


def test_the_final_score_has_a_row_for_it():
    game = spieltisch.load("topoum", handicap=[0, 6])
    rows = score_rows(game, [], game.box.scene(), translator("spieltisch.server", "de"))
    assert [(row.name, row.points) for row in rows] == [("Startpunkte", [10, 10]), ("Vorgabe", [0, 6])]


def test_the_record_and_the_rematch_keep_it(client):
    table = TableClient(client, "havalandi", [RANDOM, RANDOM], options={"handicap": [3, 0]})
    scores = table.until(lambda seen: seen["over"])["scores"]
    record = spieltisch.Record.parse(table.record().text)
    assert (record.options["handicap"], record.replay().scores) == ([3, 0], scores)
    rematch = table.as_host("rematch").json()["id"]
    assert client.get(f"/api/tables/{rematch}").json()["options"]["handicap"] == [3, 0]


def test_a_bad_one_is_refused_for_programs_and_in_the_pages_language(client):
    form = {"game": "havalandi", "seats": [ANN, BEN], "options": {"handicap": [0, 500]}}
    assert "from 0 to 100, not 500" in refusal(client.post("/api/tables", json=form), 422)
    objection = client.post("/games/havalandi/check?lang=de", json=form).json()["objection"]
    assert objection == "Die Vorgabe für Platz 2 muss eine ganze Zahl von 0 bis 100 sein."


def test_the_check_of_the_form_gives_the_even_numbers_whichever_handicap_is_chosen(client):
    form = {"game": "topoum", "seats": [ANN, BEN, RANDOM], "options": {"handicap": [1, 2, 3]}}
    even = spieltisch.load("topoum", players=3, handicap="even").options["handicap"]
    assert client.post("/games/topoum/check", json=form).json() == {"objection": None, "even": even}
