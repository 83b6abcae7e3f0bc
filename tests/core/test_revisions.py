"""Choosing a revision of the rules."""

import pickle

import pyspiel
import pytest

import spieltisch
from spieltisch import BadOption, BadPack
from spieltisch.adapters import openspiel, pettingzoo
from spieltisch.core import registry
from tests.support import whisper
from tests.support.commands import assert_refused, run


class RevisedBox(type(whisper.BOX)):
    name = "revised"
    revision = 2


class OwnRules(whisper.BOX.options_schema()):
    rules: str = "plain"


class OwnRulesBox(RevisedBox):
    name = "own-rules"

    def options_schema(self):
        return OwnRules


@pytest.fixture(autouse=True)
def boxes(monkeypatch):
    for box in RevisedBox(), OwnRulesBox():
        monkeypatch.setitem(registry._registered, box.name, box)
        vars(box)["_builtin_json"] = whisper.BOX._builtin_json


def test_the_newest_revision_is_the_default_and_an_older_one_can_be_asked_for():
    newest, first = spieltisch.load("revised"), spieltisch.load("revised", rules=1)
    assert (newest.revision, first.revision) == (2, 1)
    assert first.options == newest.options
    assert pickle.loads(pickle.dumps(first)).revision == 1


@pytest.mark.parametrize("rules", [0, 3, -1, True, "1", 1.0, [1]])
def test_an_unknown_revision_is_told_the_known_ones(rules):
    with pytest.raises(BadOption, match=r"no revision .*1, 2\."):
        spieltisch.load("revised", rules=rules)


def test_a_games_own_option_called_rules_still_reaches_it():
    game = spieltisch.load("own-rules", rules="advanced")
    assert (game.options["rules"], game.revision) == ("advanced", 2)
    assert (game.with_rules(1).options["rules"], game.with_rules(1).revision) == ("advanced", 1)
    assert openspiel.load("own-rules", rules="advanced").game is game


def test_under_an_older_revision_a_pack_may_extend_and_is_checked_strictly(tmp_path):
    path = tmp_path / "pack.toml"
    path.write_text('format = 1\ngame = "havalandi"\nextends = "builtin"\nname = "Mine"\n')
    assert spieltisch.load("havalandi", path, rules=1).pack["name"] == "Mine"
    path.write_text(path.read_text() + 'Name = "Twice"\n')
    with pytest.raises(BadPack):
        spieltisch.load("havalandi", path, rules=1)


def test_the_adapters_take_a_revision():
    assert pettingzoo.env("revised").metadata["name"] == "spieltisch_revised_v2"
    assert pettingzoo.env("revised", rules=1).metadata["name"] == "spieltisch_revised_v1"
    first = openspiel.load("revised", rules=1)
    assert first.game.revision == pickle.loads(pickle.dumps(first)).game.revision == 1
    assert pyspiel.load_game(str(first)).game.revision == 1
    assert (
        pyspiel.load_game("spieltisch_revised").game.revision == openspiel.load("revised").game.revision == 2
    )


def test_an_openspiel_pickle_from_before_revisions_has_the_first():
    loader, (name, parameters) = openspiel.load("revised").__reduce__()
    del parameters["rules"]
    assert loader(name, parameters).game.revision == 1


@pytest.mark.parametrize("command", ["arena", "balance", "selfplay"])
def test_a_command_takes_a_revision(command, tmp_path):
    out = () if command == "arena" else ("--out", tmp_path / "out")
    assert_refused(run(command, "havalandi", "--rules", 9, *out), "no revision 9")
