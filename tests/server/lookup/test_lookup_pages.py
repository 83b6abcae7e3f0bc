"""The look-up's entries and pages."""

import re

import pytest

import spieltisch
from tests.server.support.client import app_client
from tests.server.support.packs import UploadedPack

OWN_CARD = """game = "topoum"
format = 1
name = "<b>Mine"
extends = "builtin"
[types.dig]
name = { en = "<i>Spade's", de = "Schippe" }
source = "owner"
"""


def entries_of(name, language="en"):
    game = spieltisch.load(name)
    return [entry for group in game.box.lookup().groups(game, language) for entry in group.entries]


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
def test_each_entry_has_its_passages_in_the_rules_and_each_card_there_an_entry(name):
    game, entries = spieltisch.load(name), entries_of(name)
    ids = set(re.findall(r' id="([^"]+)"', game.box.scene().rules_for(game, "en")))
    passages = {passage for entry in entries for passage in entry.passages}
    assert passages <= ids
    assert {each for each in ids if re.match("(card|quest|commander|figurehead|icon)-", each)} <= passages
    assert set(re.findall(r'href="#([^"]+)"', "".join(entry.picture for entry in entries))) <= ids
    keys = [entry.key for entry in entries]
    assert len(set(keys)) == len(keys)
    assert [entry.key for entry in entries_of(name, "de")] == keys


def test_a_stand_in_is_marked_as_one():
    origins = {entry.key: entry.origin for name in ("pirates", "topoum") for entry in entries_of(name)}
    assert {origins[key] for key in ("card-deckhand", "card-dig", "icon-rum")} == {"house"}
    assert origins["card-flamethrower"] == "printed"


def test_an_owners_pack_has_its_own_page_where_its_names_stay_text(tmp_path):
    with app_client(tmp_path) as client:
        pack = UploadedPack(client, OWN_CARD).created["id"]
        games = client.get("/lookup").text
        page = client.get(f"/lookup/topoum?pack={pack}").text
        for address in ("/lookup/chess", "/lookup/topoum?pack=gone", f"/lookup/pirates?pack={pack}"):
            assert client.get(address).status_code == 404
    assert f'href="/lookup/topoum?pack={pack}"' in games
    assert "Schippe" in page
    assert '&lt;i&gt;Spade&#39;s</strong><span class="origin owner">' in page
    assert "<i>Spade" not in page
    assert "<b>Mine" not in games + page
