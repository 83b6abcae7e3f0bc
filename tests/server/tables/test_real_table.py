"""Tables with real dice and cards."""

import pytest

import spieltisch
from spieltisch.server.standings.outcomes import counts
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.real_table.changes import first_change
from spieltisch.server.tables.seats import Seat
from tests.server.support.cardboard import Cardboard, public_events
from tests.server.support.client import ANN, BEN, RANDOM, TableClient, app_client, eventually, kinds, refusal
from tests.server.support.databases import on_both_databases, on_postgres

TOGETHER = (ANN | {"screen": "here"}, BEN | {"screen": "here"})
CARDS = {"cards": ["edge", "solitude"]}
ENTERED = TableOptions(chance="entered")


def real_table(client, game, seats=TOGETHER, **more):
    return TableClient(client, game, seats, chance="entered", **more)


def waiting(table):
    """The table once no bot is thinking."""
    return eventually(lambda: (seen := table.see(0))["real_table"]["waits_for"] and seen)


def topoum_with_a_mole(client, **more):
    """The row has only cards of the first type, and Ann has brought in a mole. Returns the types too."""
    table = real_table(client, "topoum", **more)
    seen = table.see(0)
    while not seen["view"]["entered"]:
        seen = table.play(0, seen["moves"][0])
    return table, seen["view"]["types"]


def test_a_roll_is_asked_for_and_undo_crosses_rolls_and_seats(client):
    table = real_table(client, "havalandi", (ANN, BEN), options=CARDS)
    assert table.see(1)["moves"] == [*(f"roll {face}" for face in range(1, 7)), "table draw"]
    assert table.see()["moves"] == []
    refusal(table.post("moves", None, move="roll 2"), 403)
    table.play(1, " ROLL  2")
    refusal(table.post("moves", 1, move=table.see(0)["moves"][0]), 403)
    table.play(0, table.see(0)["moves"][0], "roll 5")
    for _ in range(3):
        seen = table.do("undo", 1)
    assert (seen["undo"], kinds(seen)) == (False, [])
    assert table.play(0, "roll 3")["log"][0]["facts"]["die"] == 3
    assert table.record().json()["moves"] == ["roll 3"]


def test_the_server_makes_one_draw_or_the_rest_of_the_set_up(client):
    table = real_table(client, "havalandi")
    assert kinds(table.play(0, "table draw")) == ["card"]
    table.do("undo", 0)
    seen = table.play(0, "table set-up")
    assert (kinds(seen), seen["moves"][0]) == (["card", "card"], "roll 1")
    assert "table set-up" in table.do("undo", 0)["moves"]


def test_an_ordinary_table_refuses_a_roll_and_its_undo_stops_at_one(client):
    table = TableClient(client, "havalandi", TOGETHER, hold=True)
    assert "real_table" not in table.see(0)
    for move in ("roll 3", "table draw"):
        refusal(table.post("moves", 0, move=move), 422)
    assert table.play(0, table.see(0)["moves"][0])["actor"] == spieltisch.CHANCE
    refusal(table.post("moves", 0, move="roll 3"), 403)
    table.do("continue", 0)
    assert "chance has moved" in refusal(table.post("undo", 0), 409)


def test_a_table_that_cannot_be_real_is_refused(client):
    def refused(game, **more):
        return client.post("/api/tables", json={"game": game, "seats": TOGETHER, "chance": "entered", **more})

    assert "cannot be played with real dice" in refusal(refused("relay"), 422)
    assert "turn_seconds" in refusal(refused("havalandi", turn_seconds=60), 422)


def test_such_a_game_is_marked_and_not_rated(client):
    table = real_table(client, "havalandi", listed=True)
    assert [each["chance"] for each in client.get("/api/listed").json() if each["id"] == table.id] == [
        "entered"
    ]
    state, seats = spieltisch.load("havalandi").start(), [Seat("Ann"), Seat("Ben")]
    assert not counts(TableChange(state, seats, False, options=ENTERED))


def test_the_table_waits_until_a_bots_move_is_carried_out(client):
    table = real_table(client, "havalandi", (ANN, RANDOM), options=CARDS)
    table.play(0, table.play(0, "roll 1")["moves"][0], "roll 2")
    seen = waiting(table)
    assert (seen["real_table"]["waits_for"], seen["real_table"]["seat"]) == ("bot", 1)
    assert "(row " in seen["real_table"]["steps"][0]
    assert "table done" in refusal(table.post("moves", 0, move="roll 3"), 422)
    assert table.play(0, "table done")["real_table"]["waits_for"] == "chance"
    assert table.do("undo", 0)["real_table"] == seen["real_table"]
    assert kinds(table.do("undo", 0)).count("roll") == 1


def test_a_bots_move_says_how_its_score_changes(client):
    table = real_table(client, "havalandi", (ANN, RANDOM), options=CARDS)
    seen = table.see(0)
    while True:
        before = seen["scores"][1]
        table.play(0, seen["moves"][0])
        seen = waiting(table)
        if seen["real_table"]["waits_for"] == "bot" and seen["scores"][1] > before:
            break
    total = seen["scores"][1]
    drawing = client.get(f"/tables/{table.id}/drawing").text
    assert f": +{total - before}, which makes {total}." in drawing


def test_a_bots_cards_are_shown_or_drawn_by_the_server(client):
    table = real_table(client, "topoum", (ANN, RANDOM))
    seen = waiting(table)
    while seen["real_table"]["waits_for"] != "chance" or seen["real_table"]["seat"] != 1:
        table.play(0, seen["moves"][0])
        seen = waiting(table)
    assert seen["view"]["hand_sizes"] == [2, 0]
    seen = table.play(0, f"draw {seen['view']['types'][-1]}", "table draw")
    assert (seen["view"]["hand_sizes"], seen["real_table"]["waits_for"]) == ([2, 2], "move")


def test_no_answer_shows_a_card_that_nobody_has_named(client):
    table, types = topoum_with_a_mole(client)
    seen = table.see(0)
    assert (seen["view"]["hand"], seen["real_table"]["named"]) == (None, [[], []])
    assert seen["real_table"]["unnamed"] == [2, 2]
    assert "drawn" not in kinds(seen)
    assert {f"play {key}" for key in types[1:]} <= set(seen["moves"])
    html = client.get(f"/tables/{table.id}/drawing", headers=table.headers(0)).json()["html"]
    assert "tp-hand-" not in html


def test_hints_wait_until_the_hand_is_named_and_a_name_can_be_undone(client):
    table, types = topoum_with_a_mole(client, hints=True)
    assert "Name each" in refusal(table.post("hints", 0), 409)
    seen = table.play(0, *[f"table name {types[-1]}"] * 2)
    assert seen["real_table"]["named"] == [[types[-1]] * 2, []]
    assert [move for move in seen["moves"] if move.startswith("play")] == [f"play {types[-1]}"]
    assert table.do("hints", 0)["hints"]
    html = client.get(f"/tables/{table.id}/drawing", headers=table.headers(0)).json()["html"]
    assert "tp-hand-" in html
    assert table.do("undo", 0)["real_table"]["unnamed"] == [1, 2]


def test_a_card_that_cannot_be_drawn_says_where_it_is(client):
    table = real_table(client, "havalandi")
    table.play(0, "card edge")
    assert "It lies open already." in refusal(table.post("moves", 0, move="card edge"), 422)

    table = real_table(client, "pirates")
    seen = table.see(0)
    while not seen["moves"][0].startswith("deal "):
        seen = table.play(0, seen["moves"][0])
    table.play(0, dealt := seen["moves"][0])
    assert "It is here: place 1 of column 1." in refusal(table.post("moves", 0, move=dealt), 422)

    table, types = topoum_with_a_mole(client)
    absent = next(key for key in spieltisch.load("topoum").pack["types"] if key not in types)
    assert "not in this game’s deck" in refusal(table.post("moves", 0, move=f"play {absent}"), 422)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("topoum", {"players": 2}),
        ("topoum", {"players": 4, "truce": True, "farmer": True}),
        ("pirates", {"players": 4, "auction": True}),
        ("pirates", {"players": 2, "commanders": False}),
    ],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_game_is_followed_without_its_secrets(name, options, seed):
    game = spieltisch.load(name, **options)
    cardboard = Cardboard(game, seed)
    change = first_change(game.start(), [Seat("Ann")] * game.players, False, ENTERED)
    change.open_with(())
    while request := change.request():
        named = [card.split()[-1] for card in change.hands.named(request.seat or 0)]
        change.choose([cardboard.entry(len(change.texts), request.kind, request.seat, request.moves, named)])
    assert public_events(game, change.texts) == public_events(game, cardboard.moves)


def test_the_end_waits_to_be_confirmed_and_the_game_has_its_review(client):
    table = real_table(client, "havalandi", hold_last_move=True)
    seen = table.see(0)
    while seen["real_table"]["waits_for"] != "end":
        before, seen = seen, table.do("moves", 0, move=seen["moves"][0], version=seen["version"])
    assert "End the game" in client.get(f"/tables/{table.id}/drawing", headers=table.headers(0)).text
    assert table.do("undo", 0)["moves"] == before["moves"]
    assert table.play(0, before["moves"][0], "table done")["over"]
    assert client.post(f"{table.path}/review").status_code == 202
    eventually(lambda: client.get(f"{table.path}/review").json()["status"] == "done")


@on_both_databases
def test_all_that_was_entered_outlasts_a_restart(tmp_path):
    with app_client(tmp_path) as client:
        table, types = topoum_with_a_mole(client)
        before = table.play(0, f"table name {types[1]}", f"play {types[2]}")
    with app_client(tmp_path) as table.client:
        assert table.see(0) == before
        assert table.do("undo", 0)["real_table"]["unnamed"] == [1, 2]


@on_postgres
def test_rewritten_draws_reach_another_process(tmp_path):
    with app_client(tmp_path) as one, app_client(tmp_path) as other:
        table, types = topoum_with_a_mole(one)
        for key in types[1:4]:
            table.client = other
            table.see(0)
            table.client = one
            played = table.play(0, f"play {key}")
            table.client = other
            assert table.see(0) == played
            table.do("undo", 0)
