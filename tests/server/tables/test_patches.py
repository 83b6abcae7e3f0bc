"""The drawings that a page's socket is sent."""

import asyncio
import random
import statistics
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spieltisch.server.tables import changes, live
from spieltisch.server.tables.patches import Patcher
from tests.server.support.client import ANN, BEN, CY, TableClient, closing_code
from tests.support.patches import patched

PIECES = [' id="', ' data-zoom="', "ä𝄞", "\xff" * 300, *(f'<g id="piece-{number}">' for number in range(4))]


def fetched(table, seat, **screen):
    query = {"lang": "en", **screen}
    return table.client.get(f"/tables/{table.id}/drawing", params=query, headers=table.headers(seat)).json()


@given(st.lists(st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map("".join))))
def test_each_patch_rebuilds_its_text_from_the_one_before(texts):
    patcher, text = Patcher(), ""
    for parts in texts:
        patch, checksum = patcher.patch_to(parts)
        text = patched(text, patch)
        assert (text, checksum) == ("".join(parts), zlib.adler32(text.encode()))


def test_a_patch_leaves_out_the_face_of_a_card_that_has_become_a_target():
    patcher, heading, face = Patcher(), "<h1>Café</h1>", ' data-zoom="ace">A face</p><p id="next"></p>'
    plain = '<p id="card" class="plain"'
    patcher.patch_to([heading, plain + face])
    patch, _checksum = patcher.patch_to([heading, '<p id="card" class="target"' + face])
    kept, at_face = len(f"{heading}<p".encode()), len((heading + plain).encode())
    assert patch == [[0, kept], ' id="card" class="target"', [at_face, at_face + len(face)]]


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_after_moves_and_undos_the_patched_drawing_is_the_fetched_one_for_under_6_kb(
    client, game, monkeypatch
):
    monkeypatch.setattr(changes, "SYSTEM_RANDOM", random.Random(1))
    rng, table, sizes = random.Random(1), TableClient(client, game, [ANN, BEN, CY], hold=True), []
    with table.page_socket(0) as page:
        page.next()
        for _ in range(40):
            seen = [table.see(seat) for seat in range(3)]
            undoer = next((seat for seat in range(3) if seen[seat]["undo"]), None)
            if undoer is not None and rng.random() < 0.2:
                table.do("undo", undoer)
            elif seen[0]["held"]:
                table.do("continue", undoer)
            else:
                table.play(actor := seen[0]["actor"], rng.choice(seen[actor]["moves"]))
            assert page.next() == fetched(table, 0)
            sizes.append(len(page.frame))
    assert statistics.mean(sizes) <= 6000


def test_each_screen_is_drawn_and_stays_until_the_next(client):
    table = TableClient(client, "topoum", [each | {"screen": "here"} for each in (ANN, BEN)])
    actor, drawings = table.see()["actor"], []
    screens = [{}, {"lang": "de"}, {"present": actor, "covered": True}, {"present": actor, "whole_log": True}]
    with table.page_socket(0) as page:
        page.next()
        for number, screen in enumerate(screens):
            drawings.append(page.ask(number=number, **screen))
            assert (drawings[-1], page.message["number"]) == (fetched(table, 0, **screen), number)
        assert [drawing["viewer"] for drawing in drawings] == [None, None, None, actor]
        table.play(actor, table.see(actor)["moves"][0])
        assert page.next() == fetched(table, 0, **screens[-1])


def test_a_spectator_who_claims_to_be_present_sees_no_seat(client):
    table = TableClient(client, "topoum")
    with table.page_socket(0) as seated, table.page_socket(None, present=0) as watching:
        assert seated.next()["viewer"] == 0
        assert watching.next() == fetched(table, None)
        assert all(isinstance(item, str) for item in watching.message["patch"])


def test_presence_comes_without_a_drawing_and_a_replaced_link_gets_no_more(client):
    table = TableClient(client, "havalandi")
    with table.page_socket(0) as page:
        page.next()
        with table.live(1):
            assert page.socket.receive_json() == {"presence": {"seats": [True, True], "watchers": 0}}
            table.relink(0)
            assert closing_code(page.socket) == 4403


@pytest.mark.parametrize("screen", [{"lang": "fr"}, {"present": "me"}, {"colour": 1}, {"number": -1}, [], 7])
def test_a_malformed_screen_closes_the_socket(client, screen):
    with TableClient(client, "havalandi").page_socket(0) as page:
        page.next()
        page.socket.send_json({"screen": screen})
        assert closing_code(page.socket) == 4422


def test_a_game_without_a_scene_has_no_drawings(client):
    with TableClient(client).page_socket(0) as page:
        assert closing_code(page.socket) == 4404


def test_a_program_that_sends_a_screen_later_is_not_answered(client):
    with TableClient(client).live(0) as socket:
        socket.receive_json()
        socket.send_json({"screen": {}})
        socket.send_json({"ping": 1})
        assert socket.receive_json() == {"pong": 1}


def test_a_burst_of_screens_shares_one_drawing(client, monkeypatch):
    resume = asyncio.Event()
    monkeypatch.setattr(live, "PAUSE_SECONDS", 3600)
    monkeypatch.setattr(live, "_pause", lambda seconds: resume.wait())
    with TableClient(client, "havalandi").page_socket(0) as page:
        page.next()
        for number in range(1, 6):
            page.socket.send_json({"screen": {"number": number}})
        page.socket.send_json({"ping": 1})
        assert page.socket.receive_json() == {"pong": 1}
        client.portal.call(resume.set)
        page.next()
        assert page.message["number"] == 5


def test_a_minimal_answer_holds_only_the_version(client):
    table = TableClient(client)
    body, headers = {"version": 1, "move": table.see(0)["moves"][0]}, {"Prefer": "return=minimal"}
    assert client.post(f"{table.path}/moves", json=body, headers=table.headers(0) | headers).json() == {
        "version": 2
    }
