"""Writing, reading and replaying records."""

import json

import pytest

import spieltisch
from spieltisch import BadRecord, Record
from spieltisch.core.records import NewerRecord
from spieltisch.core.registry import box_named
from tests.support.play import random_moves

pytestmark = pytest.mark.engine

SEATS = [{"name": "Jörg"}, {"bot": "easy"}]


@pytest.fixture(scope="module")
def record():
    game = spieltisch.load("havalandi")
    return Record.of(game, random_moves(game, 1), SEATS).as_json()


def test_a_record_has_the_fields_of_the_contract(record):
    assert list(record) == ["format", "game", "rules", "options", "pack", "seats", "moves", "scores"]
    assert (record["format"], record["game"], record["rules"], record["seats"]) == (1, "havalandi", 2, SEATS)


def test_a_record_needs_no_installed_pack(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text(box_named("havalandi").builtin_pack().replace("t m g m t", "s s g s s"))
    game = spieltisch.load("havalandi", pack=pack)
    Record.of(game, random_moves(game, 2)).write(tmp_path / "record.json")
    pack.unlink()
    state = Record.read(tmp_path / "record.json").replay()
    assert state.actor == spieltisch.OVER
    assert "s s g s s" in state.game.pack["boards"]["A"]["map"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_record_reads_however_it_was_saved(record, encoding):
    text = json.dumps(record, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    opened = Record.parse(text.encode(encoding))
    assert opened.seats[0].name == "Jörg"
    assert opened.replay().scores == record["scores"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 3, "novelty": 1}, "newer release.*Update"),
        ({"rules": 99}, "newer release.*Update"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"options": {"players": 9}}, "2 to 4 players"),
        ({"pack": {}}, "Its pack"),
        ({"seats": []}, "0 seats for 2 players"),
        ({"moves": "roll 1"}, "moves: expected a list"),
        ({"moves": ["card edge", "card fleet", "roll 4", "place A1"]}, "move 4: 'place A1' is not legal"),
        ({"moves": ["card edge", "shuffle"]}, "move 2: 'shuffle' is no move"),
        ({"scores": [1000, 0]}, r"it says \[1000, 0\]"),
    ],
)
def test_a_bad_record_names_the_cause(record, change, words):
    with pytest.raises(BadRecord, match=words):
        Record.parse(json.dumps(record | change)).replay()


def test_a_record_with_a_newer_pack_is_newer_and_not_damaged(record):
    with pytest.raises(NewerRecord, match="Update Spieltisch"):
        Record.parse(json.dumps(record | {"pack": record["pack"] | {"format": 99}})).replay()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "it is empty"),
        (b'{"format": 1, "ga', "not valid JSON"),
        (b"[1, 2]", "not a Spieltisch record"),
        (b"[" * 100_000, "not valid JSON"),
        (b" " * 5_000_000, "larger than the limit of 4 MB"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_record_is_refused(content, words):
    with pytest.raises(BadRecord, match=words):
        Record.parse(content)
