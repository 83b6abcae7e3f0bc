"""What the page for uploads says about writing moves."""

import pytest

import spieltisch
from spieltisch.server.records.example import move_guides


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
def test_a_guide_shows_only_real_moves_and_one_of_each_kind(name):
    [guide] = [guide for box, guide in move_guides("en") if box.name == name]
    shown, texts = {move for moves, _ in guide.rows for move in moves}, set(spieltisch.load(name).texts)
    assert shown <= texts
    assert {move.split()[0] for move in shown} == {text.split()[0] for text in texts}
