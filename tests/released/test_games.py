"""Games that a release played must play the same for ever. `tools/pin_games.py` wrote them.

A failure here means that stored records or trained networks would break. Never pin the games again to get
past one: raise the game's `revision`, and keep the old behaviour for the old one.
"""

import functools
import json

import pytest

import spieltisch
from tools.pin_coverage import required, used
from tools.pin_format import PINNED, SEPARATOR, STEP_COLUMNS, checkpoints, layout, moves_of, play_step

pytestmark = pytest.mark.engine


def each_path(pattern):
    paths = sorted(PINNED.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=[path.relative_to(PINNED).as_posix() for path in paths])


each_game = each_path("*/rules-*/game-*.json")


def read(path):
    return json.loads(path.read_text("utf-8"))


def revision_of(folder):
    return int(folder.name.removeprefix("rules-"))


@functools.cache
def opened(path):
    """The game of a file, and what the file holds."""
    pack, pinned = read(path.parent / "pack.json"), read(path)
    box = spieltisch.load(pack["game"]).box
    return box.load(pinned["options"], pack, revision_of(path.parent)), pinned


def replay(state, steps, first=1):
    for number, step in enumerate(steps, first):
        move = moves_of([step])[0]
        assert move in state.moves(), f"Step {number}: {move!r} is no longer legal."
        columns = zip(
            STEP_COLUMNS, step.split(SEPARATOR), play_step(state, move).split(SEPARATOR), strict=True
        )
        changes = [f"{column} was {then} and is {now}" for column, then, now in columns if then != now]
        assert not changes, f"Step {number}, {move!r}: {'; '.join(changes)}."


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
def test_the_first_revision_is_pinned(name):
    assert list(PINNED.glob(f"{name}/rules-1/game-*.json"))


@each_game
def test_each_step_has_the_same_legal_moves_events_and_scores(path):
    game, pinned = opened(path)
    state = game.start()
    replay(state, pinned["steps"])
    assert state.actor == spieltisch.OVER
    assert state.winners == pinned["winners"]


@each_game
def test_move_ids_and_observation_fields_are_the_same(path):
    game, pinned = opened(path)
    assert layout(game) == pinned["layout"]


@each_game
def test_each_seat_has_the_same_views_and_observations(path):
    game, pinned = opened(path)
    assert list(checkpoints(game, moves_of(pinned["steps"]))) == list(pinned["checkpoints"].items())


@each_game
def test_the_dumped_position_loads_and_plays_on(path):
    game, pinned = opened(path)
    dumped, middle = json.loads(pinned["position"]), pinned["position_after_step"]
    played = game.start()
    for move in moves_of(pinned["steps"][:middle]):
        played.play(move)
    assert played.dump() == dumped
    loaded = game.position(dumped)
    assert loaded.dump() == dumped
    replay(loaded, pinned["steps"][middle:], middle + 1)


@each_game
def test_the_game_opens_and_replays_as_a_record(path):
    pack, pinned = read(path.parent / "pack.json"), read(path)
    stored = {
        "format": 1,
        "game": pack["game"],
        "rules": revision_of(path.parent),
        "options": pinned["options"],
        "pack": pack,
        "seats": [{}] * pinned["options"]["players"],
        "moves": moves_of(pinned["steps"]),
        "scores": pinned["scores"],
    }
    state = spieltisch.Record.parse(json.dumps(stored)).replay()
    assert (state.scores, state.winners) == (pinned["scores"], pinned["winners"])


@each_path("*/rules-*")
def test_the_games_use_every_component_verb_event_and_option_value(path):
    games = [opened(each) for each in path.glob("game-*.json")]
    texts = {text for game, _ in games for text in game.texts}
    needed = required(read(path / "options-schema.json"), read(path / "pack.json"), texts)
    assert needed.difference(*(used(game, moves_of(pinned["steps"])) for game, pinned in games)) == set()
