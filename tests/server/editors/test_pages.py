"""The editors' routes: checks, previews and files of a draft, and their limits."""

import json
import re
import tomllib

import pytest

from spieltisch.core import box as boxes
from spieltisch.core.packs.components import components
from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.registry import box_named
from spieltisch.server.editors.previews import MOST_COMPONENTS
from spieltisch.server.limits import Limits
from tests.server.support.client import app_client, refusal

MARKUP = '<img src=x onerror="alert(1)">'


def draft_of(client, game):
    return client.get(f"/workshop/{game}/draft/builtin").json()


def ask(client, job, draft, **query):
    response = client.post(f"/workshop/{draft['game']}/draft/{job}", content=json.dumps(draft), params=query)
    assert response.status_code == 200, response.text
    return response.json()


@pytest.mark.parametrize("game", ["pirates", "topoum"])
def test_every_component_has_a_face(client, game):
    draft = draft_of(client, game)
    faces = ask(client, "faces", draft, lang="de")
    assert {"/".join(map(str, path)) for path, _ in components(box_named(game), draft)} <= set(faces)
    assert all(face["name"] for face in faces.values())
    assert not any("style=" in face["small"] for face in faces.values())
    assert ask(client, "check", draft)["mistakes"] == []


def test_two_packs_are_compared_in_the_language_asked_for(client):
    left = draft_of(client, "topoum")
    right = left | {"numbers": left["numbers"] | {"hand": 3}}
    answer = client.post("/workshop/topoum/differences?lang=de", json={"left": left, "right": right})
    [row] = answer.json()["differences"]
    assert (row["left"], row["right"]) == ([["Handkarten", "2"]], [["Handkarten", "3"]])
    assert "cannot be read" in client.post("/workshop/topoum/differences", json={"left": left}).text
    assert client.post("/workshop/chess/differences", json={}).status_code == 404


def test_a_draft_from_which_no_game_can_be_set_up_has_a_mistake(client):
    draft = draft_of(client, "topoum")
    assert ask(client, "set-ups", draft) == {"mistakes": [], "notes": []}
    draft["numbers"]["copies"] = [1, 1, 1]
    [mistake] = ask(client, "set-ups", draft)["mistakes"]
    assert "makes no game for any number of players" in mistake["text"]


def test_the_page_has_no_inline_script_or_style(client):
    page = client.get("/workshop/pirates/edit")
    assert "script-src 'self'; style-src 'self'" in page.headers["content-security-policy"]
    assert not re.search(r"<style|\sstyle=|<script(?![^>]*\ssrc=)", page.text)


@pytest.mark.parametrize("address", ["chess/edit", "relay/edit", "topoum/static/editor.js"])
def test_what_has_no_editor_is_not_found(client, address):
    assert client.get(f"/workshop/{address}").status_code == 404


def test_a_mistake_has_its_path_and_spares_the_other_faces(client):
    draft = draft_of(client, "pirates")
    draft["improvements"]["deckhand"]["cost"] = ""
    draft["improvements"]["scout"] |= {"cost": 77}
    draft["commanders"]["kraken-khan"]["back"][1]["scrolls"][0]["now"] = [{"points": 0}]
    draft["ship"]["doubloon_income"] = -1
    assert {tuple(mistake["path"]) for mistake in ask(client, "check", draft)["mistakes"]} == {
        ("improvements", "deckhand", "cost"),
        ("commanders", "kraken-khan", "back", 1, "scrolls", 0, "now", 0, "points"),
        ("ship", "doubloon_income"),
    }
    faces = ask(client, "faces", draft)
    assert not {"improvements/deckhand", "commanders/kraken-khan/back/1/scrolls/0", "ship"} & set(faces)
    assert "It costs 77 doubloons." in faces["improvements/scout"]["text"]
    assert faces["commanders/kraken-khan/back/1/scrolls/1"]["name"] == "Scroll 6 of Kraken Khan"
    assert all(f"ship/slots/{key}" in faces for key in draft["ship"]["slots"])
    refused = client.post("/workshop/pirates/draft/file", json=draft)
    assert (refused.status_code, len(refused.json()["mistakes"])) == (422, 3)


def test_an_endless_chain_shows_before_saving_and_in_german(client):
    draft = draft_of(client, "pirates")
    key = next(iter(draft["black_markets"]))
    draft["black_markets"][key]["gives"] = [{"use_market": True}]
    (mistake,) = ask(client, "check", draft)["mistakes"]
    assert mistake["path"] == ["black_markets", key]
    assert "without end" in mistake["text"]
    assert f"use_market löst den Schwarzmarkt {key!r} aus" in mistake["translated"]["de"]["text"]


def test_a_card_is_drawn_while_the_pack_makes_no_game(client):
    draft = draft_of(client, "topoum")
    draft["types"] = {"burst": draft["types"]["burst"]}
    assert ask(client, "check", draft)["mistakes"]
    faces = ask(client, "faces", draft, only="types/burst", lang="de")
    assert list(faces) == ["types/burst"]
    assert "Ausbruch" in faces["types/burst"]["large"]


def test_what_refers_to_a_missing_component_has_no_face(client):
    draft = draft_of(client, "pirates")
    draft["black_markets"]["khan"]["gives"] = [{"place_market": "nowhere"}]
    assert ask(client, "faces", draft, only="black_markets/khan") == {}


@pytest.mark.parametrize("wrong", [None, 7, "x", [], [[]], {"a": None}, {"Not a key": {}}])
def test_a_part_of_the_wrong_kind_is_a_mistake_and_no_crash(client, wrong):
    draft = draft_of(client, "topoum") | {"types": wrong, "field": wrong}
    assert ask(client, "check", draft)["mistakes"]
    assert "numbers" in ask(client, "faces", draft)


@pytest.mark.parametrize(
    ("game", "table", "key"), [("pirates", "improvements", "scout"), ("topoum", "types", "burst")]
)
def test_a_name_stays_text(client, game, table, key):
    draft = draft_of(client, game)
    draft[table][key]["name"] = {"en": MARKUP}
    (face,) = ask(client, "faces", draft, only=f"{table}/{key}").values()
    assert face["name"] == MARKUP
    for markup in (face["small"], face["large"]):
        assert "<img" not in markup
        assert "&lt;img" in markup


def test_the_file_holds_what_differs_and_opens_as_the_draft(client):
    draft = draft_of(client, "pirates") | {"name": "Mine"}
    draft["improvements"]["scout"] |= {"cost": 77, "source": "owner"}
    draft["commanders"]["kraken-khan"]["front"]["scrolls"][0]["source"] = "owner"
    del draft["improvements"]["deckhand"]
    text = ask(client, "file", draft)["text"]
    written = tomllib.loads(text)
    assert set(written) == {"game", "format", "name", "extends", "remove", "improvements", "commanders"}
    assert written["remove"] == ["improvements.deckhand"]
    assert list(written["improvements"]) == ["scout"]
    assert set(written["improvements"]["scout"]) <= {"cost", "source"}
    assert client.post("/workshop/pirates/draft/open", content=text.encode("utf-16")).json() == draft


def test_drafts_leave_nothing_in_the_servers_caches(client):
    draft = draft_of(client, "topoum") | {"name": "Never seen before"}
    before = boxes._validate_pack.cache_info(), boxes._build_game.cache_info()
    for job in ("check", "faces", "file"):
        ask(client, job, draft)
    assert (boxes._validate_pack.cache_info(), boxes._build_game.cache_info()) == before


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"\xff", b"[" * 100_000], ids=range(5))
def test_an_unreadable_draft_is_refused(client, body):
    assert "one JSON object" in refusal(client.post("/workshop/topoum/draft/faces", content=body), 422)


def test_a_draft_has_a_largest_size_and_count(client):
    refusal(client.post("/workshop/topoum/draft/check", content=b" " * (LARGEST_PACK + 1)), 413)
    draft = draft_of(client, "topoum") | {"types": {f"t{number}": {} for number in range(MOST_COMPONENTS)}}
    assert f"up to {MOST_COMPONENTS}" in refusal(client.post("/workshop/topoum/draft/faces", json=draft), 422)


@pytest.mark.parametrize("limit", ["drafts_a_minute", "drafts_at_once"])
def test_drafts_beyond_a_limit_are_refused(tmp_path, limit):
    with app_client(tmp_path, limits=Limits(**{limit: 0})) as client:
        response = client.post("/workshop/topoum/draft/check", content=b"{}")
        assert "drafts" in refusal(response, 429)
        assert "retry-after" in response.headers
