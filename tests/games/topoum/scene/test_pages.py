"""The cover, the set-up page and the rules page."""

import pytest

import spieltisch
from spieltisch.games.topoum import BOX
from spieltisch.games.topoum.scene.cards import faces_of
from spieltisch.games.topoum.scene.pages import cover, rules, settings
from tests.games.topoum.drawings import assert_self_contained

GAME = spieltisch.load("topoum")
PACK = GAME.components


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_pages_carry_their_own_art(language):
    offered = {setting.option: setting for setting in settings(language)}
    # The set-up page itself offers these two, for every game.
    assert set(offered) == set(BOX.options_schema().model_fields) - {"players", "handicap"}
    deck = offered["deck"]
    assert {choice.value for choice in deck.choices} == set(PACK.types)
    assert [preset.values for preset in deck.presets] == [preset.types for preset in PACK.presets.values()]
    page = rules(language)
    for markup in page, cover(language).picture, "".join(choice.picture for choice in deck.choices):
        assert_self_contained(markup)
    assert all(faces_of(GAME, language).text(key) in page for key in PACK.types)
    assert all(f'class="origin {origin}"' in page for origin in ("printed", "reported", "house"))
