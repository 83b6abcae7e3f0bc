"""Text is read as it was written, in every supported encoding, and other files are refused."""

import gzip
import json

import pytest

from spieltisch import BadPack, Record, load
from spieltisch.core.registry import box_named
from spieltisch.core.util.files import MEGABYTE, decoded
from tests.support.play import random_moves

UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
BOM = "\ufeff"
SMALL_PACK = 'game = "topoum"\nformat = 1\nextends = "builtin"\nname = "{}"\n'
WINDOWS_CHARACTERS = bytes(range(128, 256)).decode("cp1252", "ignore")

in_every_encoding = pytest.mark.parametrize(
    ("encoding", "mark"), [*((each, mark) for each in UNICODE for mark in ("", BOM)), ("cp1252", "")]
)


def read(raw):
    return decoded(raw, "The file", 4 * MEGABYTE, BadPack)


@in_every_encoding
@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_a_built_in_pack_is_read_as_written(game, encoding, mark):
    text = box_named(game).builtin_pack().encode(encoding, "replace").decode(encoding)
    assert read((mark + text).encode(encoding)) == text


@in_every_encoding
def test_a_record_is_read_as_written(encoding, mark):
    game = load("havalandi")
    record = Record.of(game, random_moves(game, 1), [{"name": "Jürgen"}, {"name": "Zoë"}])
    text = json.dumps(record.as_json(), ensure_ascii=False)
    assert Record.parse((mark + text).encode(encoding)) == record


@in_every_encoding
def test_a_small_pack_is_read_as_written_with_any_single_odd_character(encoding, mark):
    odd = [character + after for character in WINDOWS_CHARACTERS for after in ("", "aB")]
    for name in ("Plain", "Größe für Bären", "„Süß“ – 3 €", *odd):
        text = SMALL_PACK.format(name)
        assert read((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["日本語のパック", "Пакет", "😀", "a\u200bb", "\ufffd", "Ã¤"])
def test_other_scripts_are_read_as_written(encoding, name):
    text = f"# {name}\n" * 30 + SMALL_PACK.format(name)
    assert read(text.encode(encoding)) == text


@in_every_encoding
@pytest.mark.parametrize(
    "text",
    [
        "# padding\n" * 30_000 + SMALL_PACK.format("Bär"),
        SMALL_PACK.format("Plain") + "# Café",
        "# coding: latin-1\n" + SMALL_PACK.format("Bär"),
        "# coding: utf-8\n" + SMALL_PACK.format("Bär"),
        "",
    ],
    ids=["far down", "last character", "claims Latin-1", "claims UTF-8", "empty"],
)
def test_the_place_of_an_accent_and_what_a_comment_claims_do_not_matter(text, encoding, mark):
    assert read((mark + text).encode(encoding)) == text


@in_every_encoding
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_become_line_feeds_and_a_closing_ctrl_z_is_dropped(encoding, mark, line_end):
    text = SMALL_PACK.format("Bär")
    assert read((mark + text.replace("\n", line_end) + "\x1a").encode(encoding)) == text


@pytest.mark.parametrize(
    "raw",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"PK\x03\x04\x14\0\0\0\x08\0",
        gzip.compress(SMALL_PACK.encode(), mtime=0),
        bytes(64),
        bytes(range(256)),
        SMALL_PACK.format("\0").encode(),
        SMALL_PACK.encode("utf-16")[:-1],
        b'name = "\x81"\n',
    ],
    ids=["PNG", "ZIP", "gzip", "zeros", "every byte", "a null", "cut UTF-16", "not in Windows-1252"],
)
def test_what_is_not_text_is_refused(raw):
    with pytest.raises(BadPack, match="The file is not a text file"):
        read(raw)
