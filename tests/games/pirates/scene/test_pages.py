"""The cover, the settings and the rules page."""

from xml.etree import ElementTree

import pytest

from spieltisch.core.i18n import LANGUAGES
from spieltisch.games.pirates import BOX
from spieltisch.games.pirates.scene.pages import cover, rules, settings
from tests.games.pirates.scene.assertions import references, symbols

both_languages = pytest.mark.parametrize("language", LANGUAGES)


@both_languages
def test_the_cover_and_the_rules_carry_their_own_symbols(language):
    for page in (cover(language).picture, rules(language)):
        ElementTree.fromstring(page)
        assert references(page) <= set(symbols(page))
        assert " style" not in page
    assert all(f'class="origin {origin}"' in rules(language) for origin in ("printed", "reported", "house"))


def test_every_setting_is_playable_in_solo():
    offered = settings("de")
    assert [setting.option for setting in offered] == [
        "commanders",
        "auction",
        "track_sides",
        "difficulty",
        "jordan_forts",
    ]
    for setting in offered:
        for choice in setting.choices[-1:]:
            BOX.load({"players": 1, setting.option: choice.value})
