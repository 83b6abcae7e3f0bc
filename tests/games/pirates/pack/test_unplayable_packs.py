"""Packs that cannot make a game."""

import copy

import pytest

import spieltisch
from spieltisch.games.pirates import BOX
from tests.games.pirates.pack.built_in import DATA, PACK, pieces

pytestmark = pytest.mark.engine


def edited(changes):
    """The pack's data with the value at each dotted path replaced, or removed for None."""
    data = copy.deepcopy(DATA)
    for path, value in changes.items():
        *tables, key = path.split(".")
        table = data
        for name in tables:
            table = table[name]
        if value is None:
            del table[key]
        else:
            table[key] = value
    return data


def many_cards(count, power):
    card = DATA["improvements"]["deckhand"] | {"lasting": [power | {"gives": [{"points": 1}]}]}
    return {f"improvements.copy-{number}": card for number in range(count)}


def removed(path, table, **wanted):
    unwanted = pieces(table, False, **wanted)
    return {f"{path}.{key}": None for key, piece in table.items() if piece in unwanted}


COLUMNS = DATA["chart"]["columns"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"chart.columns": [*COLUMNS, "g."]}, "needs each of the islands g, e and p once"),
        ({"chart.columns": [*COLUMNS, ".####"]}, "place 9c touches no place of the next column"),
        ({"chart.columns": ["###", *COLUMNS[1:]]}, "No ship can reach the chart's place 2a"),
        ({"chart.columns": ["gep.", "..."]}, "4 places cannot hold all tier I Locations"),
        (
            removed("improvements", PACK.improvements, tier=1),
            "needs 15 tier I Improvements, and the base game has 0",
        ),
        ({"numbers.residences_dealt": 9}, "The base game needs 9 Residences"),
        ({"tracks.far-b": None}, "The tracks far-b are missing"),
        ({"tracks.near-a.spaces": [{}] * 50}, "An explorer track has more than 60 spaces"),
        ({"tracks.far-a.gulf": [[{"points": 1}]]}, "The track far-a: the Gulf belongs on the near halves"),
        ({"tracks.near-b.maracaibo": [{"points": 1}]}, "The track near-b: .* Maracaibo on the far ones"),
        ({"improvements.trinidad": DATA["improvements"]["deckhand"]}, "'trinidad' names 2 components"),
        ({"improvements.victor-vile-6": DATA["improvements"]["deckhand"]}, "'victor-vile-6' names 2"),
        ({"burial.gold-1.needs": "posiedon"}, "'gold-1' needs 'posiedon', which is unknown.*'poseidon'"),
        (
            {"commanders.kraken-khan.first_turn": [{"place_market": "kahn"}]},
            "place_market names 'kahn', which is no commander's black market.*'khan'",
        ),
        (many_cards(60, {"raid_option": 1}), "There are more than 60 raid options"),
        (many_cards(16, {"trade_step": True}), "More than 16 components have trade_step"),
        ({"ship.lines": [2, 5]}, "A ship slot lies beyond the ship's 2 lines"),
        (removed("jordan.cards", PACK.jordan.cards, letter="A"), "Jordan needs an A card in the base game"),
    ],
)
def test_an_unplayable_pack_is_refused_with_the_reason(changes, message):
    with pytest.raises(spieltisch.BadPack, match=message):
        BOX.load({}, edited(changes))
