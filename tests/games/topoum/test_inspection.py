"""What vetting asks of a pack of Topoum."""

import pytest

import spieltisch
from spieltisch.games.topoum import BOX
from spieltisch.lab.vetting import inspected

pytestmark = pytest.mark.engine

ANYWHERE = {"do": "lay-neutral", "where": "anywhere"}


def with_card(radius, *effects):
    data = BOX.builtin_data()
    data["field"] |= {"radius": radius, "ice": []}
    data["types"]["digger"] = {
        "source": "owner",
        "name": {"en": "Digger"},
        "category": "special",
        "effects": list(effects),
    }
    return inspected(BOX, data, "The pack")


def test_a_card_with_too_many_ways_to_try_out_is_refused():
    # A field of radius 7 has 168 hexes beside the mole's own.
    with pytest.raises(spieltisch.BadPack, match=rf"types\.digger\.effects: .* {168 * 168:,} ways"):
        with_card(7, ANYWHERE, ANYWHERE, ANYWHERE)


@pytest.mark.parametrize(
    "card",
    [
        (4, ANYWHERE, ANYWHERE, ANYWHERE),
        (7, ANYWHERE, ANYWHERE),
        (7, ANYWHERE, ANYWHERE, ANYWHERE | {"may": True}),
        (7, ANYWHERE, ANYWHERE | {"max": 2}, ANYWHERE),
    ],
)
def test_the_ways_out_that_the_refusal_names_work(card):
    assert list(with_card(*card).flaws()) == []


def test_the_quick_games_deal_every_type_and_the_owners_first():
    inspection = with_card(4, ANYWHERE)
    decks = [options["deck"] for options in inspection.trials() if "deck" in options]
    assert "digger" in decks[0]
    assert {key for deck in decks for key in deck} == set(inspection.pack.types)
