"""Games as plain text."""

import json
import random

import pytest
from typer.testing import CliRunner

import spieltisch
from spieltisch import BadRecord, Record
from spieltisch.cli import app
from spieltisch.core.move_lists.lines import lines_of
from spieltisch.core.move_lists.moves import read_moves
from tests.support.play import random_moves

HEADING = "game: havalandi\ncards: edge, fleet\nseat 1: Jürgen\n"
PLAIN = HEADING + "roll 4\nplace D3\n"
OWN_PACK = (
    'game = "havalandi"\nformat = 1\nname = "Mine"\nextends = "builtin"\n[boards.A]\npavilion_bonus = 5\n'
)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.upper().replace("JÜRGEN", "Jürgen"),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r").encode("utf-16"),
        PLAIN.encode("cp1252"),
        PLAIN.replace("\n", "  \n\n\t").replace(" ", "\u00a0"),
        PLAIN.replace(":", " ="),
        "Friday at Ann's\nDate: 3 May\n=====\n" + PLAIN,
        "[Club night]\nGame: the second\n" + PLAIN,
        "Havalandi\n" + PLAIN,
        "seat 1: Jürgen\nHavalandi\nCards: Edge; Fleet\nMoves:\nroll 4\nplace d3",
        HEADING + "1. roll 4\n2) place D3\n3.\n",
        HEADING + "#1 roll 4\n(2)\tplace D3",
        HEADING + "1: roll 4, place D3.",
        HEADING + "- roll 4\n• place D3",
        HEADING + '1;"roll 4";\n2,"place D3",\n;;',
        "# first game\n" + HEADING + "// turn 1\nroll 4 # note: lucky\nplace D3 // 3 points",
    ],
)
def test_a_list_reads_the_same_however_it_is_typed(content):
    game = spieltisch.load("havalandi", cards=["edge", "fleet"])
    assert Record.parse(content) == Record.of(game, ["roll 4", "place D3"], [{"name": "Jürgen"}, {}])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEADING + "\nroll 4\nplase D3", 6, "'plase D3' is no move of Havalandi. Did you mean 'place D3'?"),
        (HEADING + "roll 4\nroll 2\nnonsense", 5, "'roll 2' is against the rules here"),
        (HEADING + "place D3", 4, "a roll or draw comes next: roll 1, roll 2"),
        (PLAIN + "players: 3", 6, "belong above the first move"),
        ("roll 4\n" + HEADING, 2, "belong above the first move"),
        ("game: chess\ne4", 1, "'chess'"),
        ("player: 3\n" + PLAIN, 1, "no option 'player'. Did you mean 'players'?"),
        (HEADING + "players: 9", 4, "cannot be set up with 'players: 9'"),
        (HEADING + "rules: 99", 4, "cannot be set up with 'rules: 99'"),
        (HEADING + "Cards: edge, bridge", 4, "already given in line 2"),
        (HEADING + "seat 3: Cy", 4, "no seat 3 in a game of 2"),
        (HEADING + "seat 2: " + "x" * 201, 4, "at most 200"),
        (HEADING + "x" * 2001, 4, "at most 2000"),
        (HEADING + "pack: Mine", 4, "played with the pack 'Mine'"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, cause):
    with pytest.raises(BadRecord) as refusal:
        Record.parse(text)
    assert str(refusal.value).startswith(f"Line {line}: ")
    assert cause in refusal.value.said_in("en")
    assert refusal.value.said_in("de").startswith(f"Zeile {line}: ")


def test_moves_without_a_game_and_endless_lists_are_refused():
    with pytest.raises(BadRecord, match="starts with its game"):
        Record.parse("roll 4\nplace D3")
    with pytest.raises(BadRecord, match="at most 50000 lines"):
        Record.parse(HEADING + "roll 4\n" * 50_000)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("havalandi", {"side": "B", "players": 3}),
        ("pirates", {"handicap": [0, 4]}),
        ("topoum", {"farmer": True}),
    ],
)
def test_a_whole_game_reads_back_with_all_some_or_none_of_its_forced_moves(name, options):
    game, rng = spieltisch.load(name, **options), random.Random(0)
    seats = [{"name": "Ann #1, “A”"}, *[{"bot": "easy"}] * (game.players - 1)]
    record = Record.of(game, random_moves(game, 1), seats)
    heading, moves = record.as_move_list().split("\n\n")
    state, forced = game.start(), []
    for move in record.moves:
        forced.append(len(state.moves()) == 1)
        state.play(move)
    assert any(forced) or name == "havalandi"
    for share in (0, 0.5, 1):
        rows = zip(moves.splitlines(), forced, strict=True)
        kept = [row for row, is_forced in rows if not (is_forced and rng.random() < share)]
        assert Record.parse("\n".join([heading, *kept])) == record
    with pytest.raises(BadRecord, match="after the end of the game"):
        Record.parse(record.as_move_list() + record.moves[0])


def test_a_list_keeps_its_revision_and_names_its_pack(tmp_path):
    (pack := tmp_path / "mine.toml").write_text(OWN_PACK)
    record = Record.of(spieltisch.load("havalandi", pack, cards=["edge", "fleet"], rules=1), ["roll 4"])
    (path := tmp_path / "game.txt").write_text(record.as_move_list())
    assert Record.read(path, pack) == record
    with pytest.raises(BadRecord, match="the pack 'Mine'"):
        Record.read(path)


def test_the_command_line_replays_a_list_and_reviews_it_so_far(tmp_path):
    (path := tmp_path / "game.txt").write_text(PLAIN + "stay\nroll 2\n", "utf-8")
    replayed = json.loads(CliRunner().invoke(app, ["replay", str(path), "--json"]).stdout)
    # D3 lies beside a pavilion.
    assert (replayed["scores"], replayed["over"]) == ([3, 0], False)
    reviewed = CliRunner().invoke(app, ["review", str(path), "--so-far", "--iterations", "5"]).stdout
    assert "The game is not over." in reviewed
    assert "after move 3" in reviewed


class ScriptedGame:
    """A game, and its state, in which each decision offers fixed moves. None of ours is as ambiguous."""

    texts = ("skip", "take", "end")
    actor = 0

    def __init__(self, decisions):
        self.decisions = list(decisions)

    def action(self, text):
        return self.texts.index(text)

    def actions(self):
        return [self.action(text) for text in self.decisions[0].split()] if self.decisions else []

    def step(self, action):
        del self.decisions[0]

    def clone(self):
        return ScriptedGame(self.decisions)

    start = clone


@pytest.mark.parametrize("text", ["skip, skip, take, end", "skip, take, end", "skip, skip, end"])
def test_a_move_that_is_forced_or_chosen_is_read_so_that_the_whole_list_is_legal(text):
    game = ScriptedGame(["skip", "skip end", "take", "skip end"])
    assert read_moves(game, lines_of(text)) == ["skip", "skip", "take", "end"]


def test_a_list_that_leaves_out_all_forced_moves_comes_before_one_that_leaves_out_some():
    game = ScriptedGame(["take", "skip", "skip end", "skip end"])
    assert read_moves(game, lines_of("skip, end")) == ["take", "skip", "skip", "end"]
