"""The default coach, and the fallback to English in lessons and packs."""

import pytest

import spieltisch
from spieltisch.core.coaching import Coach
from spieltisch.core.lessons import Text
from spieltisch.core.packs.model import Name
from tests.support.play import play


@pytest.mark.parametrize(
    ("language", "reason"), [("en", "Points in this turn: 4."), ("de", "Punkte in diesem Zug: 4.")]
)
def test_the_default_coach_explains_a_turn_by_its_points(language, reason):
    state = spieltisch.load("whisper").start()
    play(state, "draw 2", "draw 8", "draw 3", "draw 4", "play 2")
    assert Coach().explain(state, ["play 4"], ["Ann", "Ben"], language).reason == reason


@pytest.mark.parametrize("kind", [Text, Name])
def test_a_text_falls_back_to_english(kind):
    text = kind(en="Mole", de="Maulwurf")
    assert [text.said_in(language) for language in ("en", "de", "fr")] == ["Mole", "Maulwurf", "Mole"]


def test_a_name_may_lack_its_german():
    assert Name(en="Mole").said_in("de") == "Mole"
