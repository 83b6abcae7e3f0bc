import random

import spieltisch
from spieltisch.server.tables import changes
from tests.server.support.client import ANN, BEN, CY, TableClient, app_client, kinds, refusal


class ScriptedDice(random.Random):
    """A random generator that returns the given fractions in turn, to fix chance's outcomes."""

    def __init__(self, *fractions):
        super().__init__()
        self.fractions = list(fractions)

    def random(self):
        return self.fractions.pop(0)


def test_what_a_seat_and_a_spectator_get_does_not_depend_on_anothers_hand(client, monkeypatch):
    def dealt(*fractions):
        monkeypatch.setattr(changes, "SYSTEM_RANDOM", ScriptedDice(*fractions))
        table = TableClient(client, "whisper")
        table.play(0, "play 1")
        return [client.get(table.path, headers=table.headers(seat)).content for seat in (0, None, 1)]

    low, high = dealt(0, 0, 0, 0), dealt(0, 0, 0.99, 0.99)
    assert low[:2] == high[:2]
    assert low[2] != high[2]


def test_a_hidden_event_leaves_no_gap_in_the_indexes(client):
    table = TableClient(client)
    table.play(0, "mutter", "step")
    assert kinds(table.see(0)) == ["roll", "mutter", "step"]
    for seat in (1, None):
        assert [(entry["index"], entry["kind"]) for entry in table.see(seat)["log"]] == [
            (1, "roll"),
            (2, "step"),
        ]
    table.do("undo", 0)
    table.do("undo", 0)
    assert kinds(table.see(0)) == kinds(table.see(1)) == ["roll"]


def test_a_shared_screen_shows_the_acting_seat_and_otherwise_no_secrets(client):
    table = TableClient(client, seats=[ANN | {"screen": 1}, BEN | {"screen": "1"}, CY | {"screen": 2}])
    assert table.tokens[0] == table.tokens[1] != table.tokens[2]
    seen = table.play(0, "mutter")
    assert (seen["you"], seen["view"]["viewer"], kinds(seen)) == ([0, 1], 0, ["roll", "mutter"])
    seen = table.play(0, "pass")
    assert (seen["view"]["viewer"], kinds(seen)) == (1, ["roll", "pass"])
    assert table.see(2)["view"]["viewer"] == 2
    seen = table.play(0, "mutter", "pass")
    assert (seen["view"]["viewer"], kinds(seen)) == (None, ["roll", "pass", "pass"])


def test_the_record_of_a_game_with_secrets_is_given_only_at_the_end(client):
    table = TableClient(client, "whisper", [ANN, {"bot": "hard"}])
    refusal(table.record(), 403)
    refusal(client.get(f"{table.path}/record", headers=table.headers(0)), 403)
    seen = table.play_out()
    assert spieltisch.Record.parse(table.record().content).replay().scores == seen["scores"]


def test_no_token_is_stored(tmp_path):
    with app_client(tmp_path) as client:
        table = TableClient(client)
        table.play(0, "step")
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("*.sqlite*"))
    assert table.id.encode() in stored
    assert not any(token.encode() in stored for token in [*table.tokens, table.created["host_token"]])
