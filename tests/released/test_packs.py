"""The built-in pack of an earlier release still counts as built-in, in tables and in uploaded records."""

import json

import pytest

import spieltisch
from spieltisch.server.packs.origins import is_builtin
from tools.pin_format import PINNED

PACKS = sorted(PINNED.glob("*/rules-1/pack.json"))


@pytest.mark.parametrize("path", PACKS, ids=lambda path: path.parent.parent.name)
def test_a_released_pack_is_built_in_and_a_changed_one_is_not(path):
    pack = json.loads(path.read_text("utf-8"))
    box = spieltisch.load(pack["game"]).box
    assert is_builtin(box.load({}, pack, revision=1))
    assert not is_builtin(box.load({}, pack | {"name": "Mine"}, revision=1))
