"""The choices and rules that the three games offer for a user's pack."""

import tomllib

import pytest

from spieltisch.core.registry import box_named
from tests.server.support.packs import MEADOW, TROPHY, TWO_BOARDS, few_commanders


def offered(pack, **options):
    """The set-up page's settings by option, and the rules page, for an uploaded pack."""
    box = box_named(pack["game"])
    game, scene = box.load(options, pack), box.scene()
    return {each.option: each for each in scene.settings_for(game, "en")}, scene.rules_for(game, "en")


@pytest.mark.parametrize(
    ("text", "sides"), [(MEADOW, {"B": (2,)}), (TWO_BOARDS, {"A": (2,), "B": (2, 3, 4)})], ids=["one", "two"]
)
def test_havalandi_offers_each_side_to_as_many_as_it_seats(text, sides):
    settings, _ = offered(tomllib.loads(text), side="B")
    choices = settings["side"].choices
    assert {choice.value: choice.players for choice in choices} == sides
    # Our description of a map fits only our map.
    assert [bool(choice.text) for choice in choices] == [players != (2,) for players in sides.values()]


def test_topoum_offers_the_packs_types_and_presets():
    settings, rules = offered(tomllib.loads(TROPHY))
    assert "Golden Trophy" in [choice.label for choice in settings["deck"].choices]
    presets = [preset.label for preset in settings["deck"].presets]
    assert "Prize giving" in presets
    assert "First game" not in presets
    assert "Golden Trophy" in rules


def test_pirates_offers_the_commanders_and_difficulties_that_the_pack_has():
    settings, rules = offered(few_commanders())
    assert list(settings["commanders"].players) == [1, 2]
    assert list(settings["auction"].players) == [2]
    assert [choice.value for choice in settings["difficulty"].choices] == [0, 1]
    names = [each["name"]["en"] for each in box_named("pirates").builtin_data()["commanders"].values()]
    assert names[0] in rules
    assert names[-1] not in rules
