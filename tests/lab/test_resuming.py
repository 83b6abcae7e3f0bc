"""A self-play folder goes on with the game that it was begun with, whatever a later release has changed."""

import hashlib
import json

import pyarrow.parquet as pq
import pytest

import spieltisch
from spieltisch.lab.selfplay.resuming import game_settings, with_earlier_pack
from tests.support.commands import assert_refused, run
from tools.pin_format import PINNED


def test_a_folder_keeps_its_revision_unless_another_is_asked_for(tmp_path):
    command = ["selfplay", "havalandi", "--bot", "random", "--jobs", 1, "--out", tmp_path]
    assert run(*command, "--games", 1, "--rules", 1).returncode == 0
    assert "1 is new" in run(*command, "--games", 2).stdout
    first = spieltisch.load("havalandi", rules=1)
    assert {len(mask) for mask in pq.read_table(tmp_path)["mask"]} == {first.action_count}
    assert_refused(run(*command, "--games", 3, "--rules", 2), "played with rules 1, not 2")


@pytest.mark.parametrize(("majority", "resumes"), [(5, True), (6, False)])
def test_a_pack_that_extends_the_built_in_one_is_recognised_as_a_release_made_it(tmp_path, majority, resumes):
    released = json.loads((PINNED / "topoum" / "rules-1" / "pack.json").read_bytes())
    released["scoring"] |= {"source": "owner", "majority": 5}
    earlier = {"pack": hashlib.sha256(json.dumps(released).encode()).hexdigest()}
    path = tmp_path / "pack.toml"
    path.write_text(f'game = "topoum"\nformat = 1\nextends = "builtin"\nscoring.majority = {majority}\n')
    game = with_earlier_pack(spieltisch.load("topoum", path), path, earlier)
    assert (game_settings(game, earlier)["pack"] == earlier["pack"]) == resumes


def test_an_option_that_is_newer_than_the_folder_counts_only_if_it_is_set():
    known = spieltisch.load("topoum").options
    del known["turn_back"]
    for turn_back, options in (False, known), (True, known | {"turn_back": True}):
        game = spieltisch.load("topoum", turn_back=turn_back)
        assert game_settings(game, {"options": known})["options"] == options
