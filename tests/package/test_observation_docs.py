"""docs/observations.md matches the observers."""

import spieltisch
from tools.observation_docs import PAGE, generated


def test_the_layouts_in_the_manual_are_current():
    assert PAGE.read_text("utf-8") == generated(), "Run tools/observation_docs.py."


def test_the_manual_has_every_field():
    page = PAGE.read_text("utf-8")
    for name in ("havalandi", "pirates", "topoum"):
        game = spieltisch.load(name)
        assert all(f"| `{field.name}` | {field.offset} |" in page for field in game.box.observer(game).fields)
