"""In the three real games, no request lets a player roll again or learn a secret."""

import contextlib
import random

import pytest

import spieltisch
from spieltisch import CHANCE, OVER
from spieltisch.server.tables import changes, live, screens
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.presence import Presence
from spieltisch.server.tables.seats import Seat
from tests.server.support.client import ANN, BEN, TableClient, app_client
from tests.server.support.databases import sql

GAMES = ("havalandi", "pirates", "topoum")


class CountedDice(random.Random):
    rolls = 0

    def random(self):
        self.rolls += 1
        return super().random()


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    monkeypatch.setattr(changes, "SYSTEM_RANDOM", CountedDice(1))
    return changes.SYSTEM_RANDOM


def people(state):
    return [Seat(name="Someone")] * state.game.players


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("name", GAMES)
def test_a_choice_that_can_be_undone_has_taught_its_player_nothing(name, players, dice):
    rng, state = random.Random(players), spieltisch.load(name, players=players).start()
    TableChange(state, people(state), hold=True).resume()
    open_choices = 0
    while state.actor != OVER:
        seat, move, rolls = state.actor, rng.choice(state.moves()), dice.rolls
        twin = TableChange(state.resample(seat, rng), people(state), hold=True)
        real = TableChange(state, people(state), hold=True)
        real.choose([move])
        if real.undo_points:
            open_choices += 1
            twin.choose([move])
            assert dice.rolls == rolls
            learnt = [
                (each.state.view(seat), [event for event in each.events if event.seen_by(seat)], each.held)
                for each in (real, twin)
            ]
            assert learnt[0] == learnt[1], move
        real.resume()
    assert open_choices > 10


@pytest.mark.parametrize("name", GAMES[1:])
def test_whether_the_server_moves_for_a_player_depends_on_no_secret(name):
    def forced(state):
        return len(state.actions()) == 1 and not state.choices_are_secret()

    rng = random.Random(1)
    for players in (2, 3, 4):
        state = spieltisch.load(name, players=players).start()
        while state.actor != OVER:
            if state.actor != CHANCE:
                assert forced(state) == forced(state.resample(None, rng)), state.moves()
            state.apply(rng.choice(state.actions()))


@pytest.mark.parametrize("name", GAMES)
def test_no_undo_restart_or_hand_over_takes_back_a_roll(tmp_path, name, dice):
    def rolled():
        state, outcomes = game.start(), []
        for (move,) in sql(tmp_path, "SELECT text FROM moves ORDER BY number"):
            outcomes += [move] * (state.actor == CHANCE)
            state.play(move)
        return outcomes

    rng, game, table, seen, known = random.Random(1), spieltisch.load(name, players=2), None, None, []
    for _ in range(3):
        with app_client(tmp_path) as client:
            table = table or TableClient(client, name, [ANN, BEN], hold=True)
            table.client = client
            assert seen in (None, [table.see(0), table.see(1)])
            for step in range(20):
                seen = [table.see(0), table.see(1)]
                undoer = next((seat for seat in (0, 1) if seen[seat]["undo"]), None)
                if undoer is not None and rng.random() < 0.3:
                    table.do("undo", undoer)
                elif seen[0]["held"]:
                    table.do("continue", undoer)
                else:
                    actor = seen[0]["actor"]
                    if step == 10:
                        assert table.as_host(f"seats/{1 - actor}/bot", bot="random").status_code == 200
                        table.relink(1 - actor)
                    table.play(actor, rng.choice(seen[actor]["moves"]))
            seen = [table.see(0), table.see(1)]
        assert rolled()[: len(known)] == known
        known = rolled()
        assert len(known) == dice.rolls


@contextlib.contextmanager
def other_secrets(table, viewer, rng):
    """Temporarily resample or erase everything in the server's table that the viewer may not know."""
    real = dict(vars(table))
    table.state = table.state.resample(viewer, rng)
    table.events = [event for event in table.events if event.seen_by(viewer)]
    table._logs = {
        seat: [event for event in log if event.seen_by(viewer)] for seat, log in table._logs.items()
    }
    table._moves = ["wiped"] * len(table._moves)
    table._undo_points = tuple(
        point._replace(state=point.state.resample(viewer, rng)) for point in table._undo_points
    )
    try:
        yield table.state.dump() != real["state"].dump()
    finally:
        vars(table).update(real)


def received(table, seat, seen, illegal, with_pages):
    client, headers, version = table.client, table.headers(seat), seen["version"]
    answers = [
        client.get(table.path, headers=headers),
        table.post("moves", seat, version=version, move=illegal),
    ]
    if with_pages:
        page = f"/tables/{table.id}"
        paths = [f"{table.path}?since=0", f"{table.path}/record", f"{table.path}?times=false"]
        paths += [f"{page}/drawing?whole_log=true&present=1", *[page] * (version == 11)]
        answers += [client.get(path, headers=headers) for path in paths]
        answers += [table.post(call, seat, version=version - 1) for call in ("undo", "continue")]
        assert [answer.status_code for answer in answers[2:6]] == [200, 403, 200, 200]
    return [(answer.status_code, answer.headers.items(), answer.content) for answer in answers]


@pytest.mark.parametrize("name", GAMES[1:])
def test_all_that_a_seat_and_a_spectator_receive_is_the_same_with_other_secrets(client, name):
    rng, table, changed = random.Random(2), TableClient(client, name), {0: 0, None: 0}
    kept = client.portal.call(client.app.state.tables.get, table.id)
    with table.live(0) as seated, table.live(None) as watching:
        sockets = {0: seated, None: watching}
        while not (seen := table.see())["over"]:
            legal = kept.state.moves()
            illegal = rng.choice([text for text in kept.game.texts if text not in legal])
            with_pages = seen["version"] % 10 == 1
            for seat, socket in sockets.items():
                while (pushed := socket.receive_json())["version"] < seen["version"]:
                    pass
                real = received(table, seat, seen, illegal, with_pages)
                with other_secrets(kept, seat, rng) as differs:
                    assert received(table, seat, seen, illegal, with_pages) == real
                    assert pushed == table.see(seat) | {"presence": pushed["presence"]}
                changed[seat] += differs
            table.do("moves", seen["actor"], version=seen["version"], move=rng.choice(legal))
    assert min(changed.values()) > seen["version"] / 2


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("name", GAMES[1:])
def test_the_bytes_on_a_pages_socket_are_the_same_with_other_secrets(client, name, seat, monkeypatch):
    """One socket is always drawn the real table, and its twin always one with other secrets."""

    async def drawing_for(table, token, wanted, hints):
        with other_secrets(table, seat, rng) if wanted.followed else contextlib.nullcontext(False) as differs:
            changed.append(differs)
            return await screens.drawing_for(table, token, wanted, hints)

    rng, table, changed = random.Random(2), TableClient(client, name), []
    monkeypatch.setattr(live, "drawing_for", drawing_for)
    monkeypatch.setattr(Presence, "at", lambda *_: {"seats": [], "watchers": 0})
    # Without hints, `followed` changes nothing in a drawing, so it can mark the twin.
    with table.page_socket(seat) as real, table.page_socket(seat, followed=1) as twin:
        for _ in range(40):
            assert real.next() == twin.next()
            assert real.frame == twin.frame
            actor = table.see()["actor"]
            table.play(actor, rng.choice(table.see(actor)["moves"]))
    assert sum(changed) > 20
