"""`spieltisch pack`, the published schemas and the manual of packs."""

import json
import os
import re
import subprocess
import sys
import tomllib

import jsonschema_rs
import pytest

import spieltisch
from spieltisch.cli import main
from spieltisch.core.packs.json_schema import pack_json_schema
from spieltisch.core.registry import box_named
from tests.support.play import random_moves
from tools.pack_docs import DOCS, GAMES, generated

EXAMPLES = {
    tomllib.loads(text)["game"]: text
    for text in re.findall(r"```toml\n(game = .*?)```", (DOCS / "packs.md").read_text("utf-8"), re.DOTALL)
}


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["spieltisch", "pack", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("game", GAMES)
def test_export_check_and_load_give_the_built_in_games(run, tmp_path, game):
    status, text, _ = run("export", game)
    assert (status, text[0]) == (0, "#")
    (tmp_path / "mein Pack ä.toml").write_bytes(text.replace("\n", " \r\n").encode("utf-16"))
    status, summary, _ = run("check", "mein Pack ä.toml")
    assert status == 0
    assert f"Stand-ins: {json.dumps(tomllib.loads(text)).count(json.dumps('house'))}." in summary
    assert run("export", game, "--pack", "mein Pack ä.toml", "--out", "again.toml")[0] == 0
    for file in ("mein Pack ä.toml", "again.toml"):
        assert random_moves(spieltisch.load(game, pack=file), 1) == random_moves(spieltisch.load(game), 1)


def test_an_export_is_utf_8_whatever_the_terminal():
    command = [sys.executable, "-m", "spieltisch", "pack", "export", "pirates"]
    done = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert done.stdout.decode() == box_named("pirates").builtin_pack()


def test_an_export_replaces_a_file_only_when_asked(run, tmp_path):
    (mine := tmp_path / "mine.toml").write_text("my work")
    status, _, message = run("export", "topoum", "--out", "mine.toml")
    assert (status, mine.read_text()) == (2, "my work")
    assert "--overwrite" in message
    assert run("export", "topoum", "--out", "mine.toml", "--overwrite")[0] == 0
    assert mine.read_text("utf-8") == box_named("topoum").builtin_pack()
    assert run("export", "topoum", "--out", "no/folder.toml")[0] == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "'game' is missing"),
        ('Game = "topum"', "Did you mean 'topoum'"),
        ('game = "topoum"\nnumbers.hand = 3', 'needs extends = "builtin"'),
        ('game = "topoum"\nextends = "builtin"\nnumbers.hnd = 3', "numbers: unknown key 'hnd'"),
    ],
)
def test_check_gives_mistakes_on_standard_error(run, tmp_path, text, words):
    (tmp_path / "mine.toml").write_text(text)
    status, result, message = run("check", "mine.toml")
    assert (status, result) == (2, "")
    assert words in message
    assert "mine.toml" in message


@pytest.mark.parametrize("game", GAMES)
def test_the_manuals_example_passes_the_check_and_plays(run, tmp_path, game):
    (tmp_path / "mine.toml").write_text(EXAMPLES[game], "utf-8")
    status, summary, _ = run("check", "mine.toml")
    assert status == 0
    assert " owner)" in summary
    state = spieltisch.load(game, pack="mine.toml").start()
    state.playout(1)
    assert state.winners


@pytest.mark.parametrize("game", GAMES)
def test_the_published_schema_takes_whole_and_extending_packs(run, game):
    published = json.loads((DOCS / "schemas" / f"{game}.json").read_text("utf-8"))
    assert json.loads(run("schema", game)[1]) == published
    valid = jsonschema_rs.validator_for(published).is_valid
    whole, example = box_named(game).builtin_data(), tomllib.loads(EXAMPLES[game])
    assert valid(whole)
    assert valid(example)
    assert valid(whole | {"extends": "builtin"})
    assert not valid({key: value for key, value in example.items() if key != "extends"})
    section = list(example)[-1]
    for wrong in ({"unknown": 1}, {"game": "chess"}, {section: {"Not a key": {}}}):
        assert not valid(whole | wrong)
        assert not valid(example | wrong)


@pytest.mark.parametrize("game", GAMES)
def test_every_key_has_a_description_and_is_in_the_manual(game):
    schema, manual = pack_json_schema(box_named(game)), (DOCS / "packs.md").read_text("utf-8")
    for table in (schema, *schema["$defs"].values()):
        for key, about in table["properties"].items():
            assert about.get("description"), key
            assert f"`{key}" in manual


def test_the_schemas_and_the_manual_are_current():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert not stale, "Run tools/pack_docs.py."


def test_a_pack_goes_to_a_workbook_and_back(run, tmp_path):
    assert not run("export", "havalandi", "--out", "box.XLSX", "--language", "de")[0]
    assert "is fine: “Standard”" in run("check", "box.XLSX")[1]
    assert not run("convert", "box.XLSX", "box.toml")[0]
    assert not run("convert", "box.toml", "again.xlsx")[0]
    builtin = spieltisch.load("havalandi").pack
    assert tomllib.loads((tmp_path / "box.toml").read_text("utf-8")) == builtin
    assert spieltisch.load("havalandi", pack="again.xlsx").pack == builtin
    assert "exists already" in run("convert", "box.XLSX", "box.toml")[2]
    assert "Choose .xlsx" in run("convert", "box.toml", "box.ods")[2]
