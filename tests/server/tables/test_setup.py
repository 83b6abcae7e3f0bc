"""The set-up page's check of its form, and the settings that the games offer it."""

import itertools
import re

import pytest

from spieltisch.bots import LEVELS
from spieltisch.core.registry import box_named
from tests.server.support.client import ANN, BEN, CY, app_client
from tests.server.support.databases import sql
from tests.server.support.packs import TWO_BOARDS


def objection(client, game, seats=(ANN, BEN), pack=None, **options):
    form = {"game": game, "seats": seats, "options": options, "pack": pack}
    return client.post(f"/games/{game}/check?lang=de", json=form).raise_for_status().json()["objection"]


def test_the_check_names_what_a_pack_cannot_play_and_creates_no_table(tmp_path):
    with app_client(tmp_path) as client:
        pack = client.post("/api/packs", content=TWO_BOARDS).json()["id"]
        assert objection(client, "havalandi", pack=pack, side="A") is None
        assert objection(client, "havalandi", (ANN, BEN, CY), pack, side="B") is None
        assert "Seite A" in objection(client, "havalandi", (ANN, BEN, CY), pack, side="A")
    assert sql(tmp_path, "SELECT id FROM tables") == []


def test_cards_are_named_by_their_titles_and_categories(client):
    deck = ["bayonet", "sniper", "march", "tunnel", "mortar", "medal", "red-cross"]
    assert "Kategorie „Ausbreitung“" in objection(client, "topoum", deck=deck)
    assert "„Ausbruch“ gehört zur Erweiterung" in objection(
        client, "topoum", deck=[*deck[2:], "dig", "burst"], expansion=False
    )


def offered(setting, players, flags):
    """The values that the page lets a player choose, with these flags on."""

    def is_open(part):
        return (part.players is None or players in part.players) and (
            not part.needs or part.needs.flag in flags
        )

    if not is_open(setting):
        return []
    values = [choice.value for choice in setting.choices if is_open(choice)]
    if setting.kind == "some":
        return [preset.values for preset in setting.presets if set(preset.values) <= set(values)]
    return [True] if setting.kind == "flag" else values


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_the_game_accepts_every_flag_choice_and_preset_that_is_not_greyed_out(game):
    box = box_named(game)
    settings = box.scene().settings("en")
    parts = [part for setting in settings for part in (setting, *setting.choices)]
    needed = {part.needs.flag for part in parts if part.needs}
    for players, flags in itertools.product(box.players, {frozenset(), frozenset(needed)}):
        for setting in settings:
            for value in offered(setting, players, flags):
                options = {
                    "players": players,
                    **{flag: flag in flags for flag in needed},
                    setting.option: value,
                }
                assert box.load(options).players == players


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_the_page_rates_every_level_against_the_other_bots(client, game):
    html = client.get(f"/games/{game}/new").text
    ratings = dict(re.findall(r'data-level="(\w+)".*Rating among the bots: (-?\d+)\.', html))
    assert (tuple(ratings), ratings["easy"]) == (LEVELS, "1000")
    assert "not from games against people" in html
