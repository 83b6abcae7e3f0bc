"""Reading a pack from a file."""

import pytest

import spieltisch
from spieltisch import BadOption, BadPack
from spieltisch.core.registry import box_named
from tests.support.play import random_moves

pytestmark = pytest.mark.engine

PACK = box_named("havalandi").builtin_pack().replace('"Standard"', '"Höhenflug"')


def load(tmp_path, content, **options):
    path = tmp_path / "mein Pack ä.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return spieltisch.load("havalandi", pack=path, **options)


@pytest.mark.parametrize(
    "content",
    [
        PACK.encode("utf-8-sig"),
        PACK.encode("utf-16"),
        PACK.encode("utf-16-be"),
        PACK.encode("cp1252"),
        PACK.replace("\n", "\r\n"),
        PACK.replace("\n", "\r"),
        PACK.replace("\n", "  \n"),
        PACK.replace('source = "house"', 'Source = "HOUSE"').replace("[boards.A]", "[boards.a]"),
        PACK.replace('"havalandi"', '"Havalandi"').replace('"C2"', '"c2"').replace("m g m", "M G M"),
    ],
    ids=range(9),
)
def test_a_pack_reads_however_it_was_saved(tmp_path, content):
    game = load(tmp_path, content)
    assert game.pack["name"] == "Höhenflug"
    assert random_moves(game, 1) == random_moves(spieltisch.load("havalandi"), 1)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (PACK.replace('"havalandi"', '"topoum"'), "is for the game 'topoum'"),
        (PACK.replace("format = 1", "format = 2"), "Update Spieltisch"),
        (PACK.replace("flags", "flag", 1), "boards.A: unknown key 'flag'. Did you mean 'flags'"),
        (PACK.replace('"house"', '"hous"'), "2 mistakes"),
        (PACK.replace("m g m 1", "m g m"), "row D needs 4 hexes, not 3"),
        (PACK.replace("m g m 1", "m g x 1"), "hex D3 is 'x'"),
        (PACK.replace('"C2"', '"B1"'), "flag 'B1' is on no site"),
        (PACK.replace('"F2"', '"C2"'), "listed twice"),
        (PACK.replace("name =", "name"), "not valid TOML.*line 6"),
        ("a = " + "[" * 5000, "nested too deeply|not valid TOML"),
        ("", "'game' is missing"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"#" * 2**21, "larger than the limit of 1 MB"),
    ],
    ids=range(13),
)
def test_a_bad_pack_names_the_file_and_the_cause(tmp_path, content, words):
    with pytest.raises(BadPack, match=words) as raised:
        load(tmp_path, content)
    assert "mein Pack ä.toml" in str(raised.value)


def test_a_missing_pack_is_named(tmp_path):
    with pytest.raises(BadPack, match=r"Cannot read .*nowhere\.toml"):
        spieltisch.load("havalandi", pack=tmp_path / "nowhere.toml")


def test_a_pack_may_hold_one_board(tmp_path):
    one_board = PACK.split("[boards.B]")[0]
    assert load(tmp_path, one_board).options["side"] == "A"
    with pytest.raises(BadOption, match=r"no side B\. Choose side A"):
        load(tmp_path, one_board, side="B")
