"""The validation issues of packs, and their messages."""

import pickle

import pytest

import spieltisch
from spieltisch import BadPack, BadRecord, Record
from spieltisch.core.errors import strip_controls
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.registry import box_named
from tests.support.play import random_moves

pytestmark = pytest.mark.engine


def refusal(game, text):
    with pytest.raises(BadPack) as raised:
        box_named(game).whole_pack(parse_pack(f'extends = "builtin"\n{text}', "Mine"), "Mine")
    return raised.value


def paths(game, text):
    return sorted(".".join(map(str, mistake.path)) for mistake in refusal(game, text).mistakes)


def test_every_mistake_of_a_board_is_listed():
    drawn = box_named("havalandi").builtin_data()["boards"]["A"]["map"].split("\n")
    drawn[1:4] = ["g", "x g g", "g g y g"]
    board = '[boards.A]\npavilion_bonus = -1\nflags = ["Z9", "A1", "A1", "B2"]\nmap = """{}"""'
    assert paths("havalandi", board.format("\n".join(drawn))) == [
        *("boards.A.flags.0", "boards.A.flags.2"),
        *["boards.A.map"] * 3,
        "boards.A.pavilion_bonus",
    ]


def test_a_wrong_card_hides_no_mistake_of_the_whole_pack():
    text = """
    remove = ["types.dgi"]
    types.dig.category = "expanson"
    types.march.effects = [{ do = "step", flanks = true, min = 3, max = 2, wher = "run" }]
    presets.one = { name.en = "One", types = ["snipr", "march", "march"] }
    field.ice = ["E5", "Z1"]
    """
    assert paths("topoum", text) == [
        *("field.ice.0", "field.ice.1"),
        *["presets.one.types"] * 3,
        "remove.0",
        "types.dig.category",
        *(f"types.march.effects.0.{key}" for key in ("flanks", "max", "wher")),
    ]
    for word in ("dig", "expansion", "where", "sniper"):
        assert f"Did you mean '{word}'" in str(refusal("topoum", text))


def test_a_misspelt_key_is_one_mistake():
    text = """
    improvements.new = { name.en = "New", tier = 2, kind = "crew", cots = 1, now = [{ pionts = 1 }] }
    burial.gold-1.needs = "posiedon"
    """
    assert paths("pirates", text) == [
        "burial.gold-1.needs",
        "improvements.new.cots",
        "improvements.new.now.0.pionts",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("numbers.hand = true", "numbers.hand: expected a number, not true"),
        ("numbers.hand = 1.5", "numbers.hand: should be a valid integer"),
        ("numbers.hand = 2024-01-02", "not the date or time 2024-01-02"),
        ("name = 12:30:00", "name: should be a valid string"),
        ("name = 3", "name: should be a valid string"),
        ("numbers = { hand = 1, Hand = 2 }", "'hand' and 'Hand' are the same key"),
        ("types.dig.expansion = true\ntypes.DIG.expansion = false", "'dig' and 'DIG' are the same key"),
        ('include = "other.toml"', "unknown key 'include'"),
        ("name = Mine", 'line 2.*Text needs "quotes"'),
        ("name = “Mine”", "straight quotes"),
        ("numbers.row = [1, –1]", "plain minus sign"),
        ("numbers.row = [1 0]", "line 2.*A comma or a closing"),
        ("[types.Große Sappe]", "letters a to z"),
        ('a = """\ng\nb = """\ng\n"""', 'starts in line 2 lacks its closing """'),
        ('types.dig.name = "Graben"', "a name is written { en = "),
        ('types.digg.picture = "x"', "'name' is missing.*no 'digg'.*Did you mean 'dig'"),
        ('remove = ["dig"]', "Did you mean 'types.dig'"),
        ('[types.dig]\nremove = ["types.march"]', "unknown key 'remove'. It belongs at the top"),
        ("a = " + "[" * 10**5, "limit is 120 levels"),
        ('a."b".' * 10**5 + "c = 1", "32 parts in a dotted key"),
        ("numbers.hand = 0x" + "f" * 10**5, "limit of 100 characters"),
        ("a = [" + "1," * 51_000 + "]", "limit of 50,000 values"),
        ("".join(f"k{number} = 1\n" for number in range(600)), "600 mistakes.*and 100 more"),
    ],
    ids=range(23),
)
def test_a_refusal_names_its_cause(text, words):
    with pytest.raises(BadPack, match=f"(?s)^Mine.*{words}"):
        raise refusal("topoum", text)


def test_a_missing_extends_is_reported_first():
    with pytest.raises(BadPack) as raised:
        box_named("topoum").whole_pack(
            {"game": "topoum", "format": 1, "name": "Mine", "numbers": {"hand": 3}}
        )
    assert 'needs extends = "builtin"' in raised.value.mistakes[0].text


def test_a_number_in_quotes_counts_where_only_some_numbers_do():
    data = {"extends": "builtin", "improvements": {"deckhand": {"tier": "2"}}}
    assert box_named("pirates").whole_pack(data)["improvements"]["deckhand"]["tier"] == 2


@pytest.mark.parametrize(
    ("game", "text", "german"),
    [
        ("topoum", "numbers.hnad = 1", "Der Schlüssel 'hnad' ist unbekannt. Meintest du 'hand'? Zur Wahl"),
        ("topoum", 'types.dig.category = "100%s"', "'100%s' ist nicht erlaubt. Zur Wahl stehen: combat"),
        ("topoum", 'remove = ["numbers.hand"]', "'hand' fehlt."),
        ("topoum", 'numbers.hand = "zwei"', "eine ganze Zahl hin, nicht 'zwei'."),
        ("topoum", "numbers.hand = 9", "höchstens 6 sein, nicht 9."),
        ("topoum", "numbers.hand: 3", "In Zeile 2, Spalte 13"),
        ("topoum", 'remove = ["types.sniper"]', "Den Kartentyp 'sniper' gibt es nicht."),
        ("havalandi", 'boards.A.flags = ["Z9"]', "Die Fahne 'Z9' steht auf keinem Abflugplatz."),
        ("pirates", 'chart.columns = ["x"]', "Eine Spalte besteht aus"),
        ("pirates", "improvements.deckhand.income = [{ raid = 1 }]", "Für Einkommen geht nur doubloons"),
        ("topoum", 'types.dig.effects = [{ do = "step", flanks = true }]', "gehören zu remove."),
    ],
    ids=range(11),
)
def test_a_mistake_can_be_said_in_german_in_another_process(game, text, german):
    said = pickle.loads(pickle.dumps(refusal(game, text))).mistakes[0].text
    assert german in said.said_in("de")
    assert said.said_in("en") == said


def test_a_mistake_deep_in_an_effect_is_found():
    effects = "[{ go_back = 1, then = " * 50 + "[{ pionts = 1 }]" + "}]" * 50
    assert "Did you mean 'points'" in str(refusal("pirates", f"improvements.deckhand.now = {effects}"))


def test_a_pack_extends_no_file(tmp_path):
    other = tmp_path / "other.toml"
    other.write_text(box_named("topoum").builtin_pack(), "utf-8")
    with pytest.raises(BadPack, match=r"extends: .* Choose from: builtin"):
        box_named("topoum").whole_pack({"extends": str(other)})


def test_odd_spellings_are_mended_outside_text_only():
    text = "a = True\xa0\nb = [FALSE, \"True\", '''TRUE'''] # \"\nc = \"\\\"True\xa0\"\nTrue-x = 1"
    assert parse_pack(text, "") == {"a": True, "b": [False, "True", "TRUE"], "c": '"True\xa0', "True-x": 1}


def test_a_packs_text_cannot_steer_a_terminal():
    sign = "\\u001b[2J\\u009b"
    text = f'"{sign}" = 1\nremove = ["{sign}"]\nfield.ice = ["{sign}"]\ntypes."{sign}".category = "{sign}"'
    assert str(refusal("topoum", text)).replace("\n", "").isprintable()
    assert str(refusal("topoum", "\x1b[2J")).isprintable()
    assert strip_controls("\ud800a\u202e👩\u200d🔬") == " a 👩\u200d🔬"
    assert box_named("topoum").load({}, {"extends": "builtin", "name": "a\x1b[2Jb"}).pack["name"] == "a [2Jb"


def test_mistakes_survive_a_trip_to_another_process():
    error = refusal("topoum", "numbers.hand = -1")
    assert pickle.loads(pickle.dumps(error)).mistakes == error.mistakes


def test_a_record_replays_with_a_pack_that_only_an_earlier_release_would_load():
    game = spieltisch.load("topoum")
    record = Record.of(game, random_moves(game, 1))
    pack = game.pack
    pack["numbers"] |= {"own_base_points": True, "moles": 4.0, "tiles": "16"}
    pack["types"]["DIG"] = pack["types"]["dig"]
    assert record.model_copy(update={"pack": pack}).replay().scores == record.scores


def test_a_record_never_depends_on_the_built_in_pack():
    record = Record.of(box_named("topoum").load({}, {"extends": "builtin"}), [])
    assert record.pack == box_named("topoum").builtin_data()
    with pytest.raises(BadRecord, match="needs its whole pack"):
        record.model_copy(update={"pack": {"extends": "builtin"}}).load()
