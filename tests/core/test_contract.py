"""The public methods of games and states, and their errors."""

import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spieltisch
from spieltisch import BadOption, BadPosition, IllegalMove, UnknownGame, UnreadableMove
from spieltisch.core.util.bits import bit_count
from spieltisch.core.util.rng import Rng

pytestmark = pytest.mark.engine


@pytest.fixture
def state():
    state = spieltisch.load("havalandi", cards=["edge", "fleet"]).start()
    state.play("roll 4")
    return state


@pytest.mark.parametrize(
    ("name", "options", "error", "words"),
    [
        ("havalandy", {}, UnknownGame, "Did you mean 'havalandi'"),
        (None, {}, UnknownGame, "Choose from: havalandi"),
        ("havalandi", {"sied": "A"}, BadOption, "unknown key 'sied'. Did you mean 'side'"),
        ("havalandi", {"players": 5}, BadOption, "2 to 4 players, not 5"),
        ("havalandi", {"players": 2.5}, BadOption, "players"),
        ("havalandi", {"side": "C"}, BadOption, "Choose from: A, B"),
        ("havalandi", {"cards": ["edge", "edge"]}, BadOption, "two different"),
        ("havalandi", {"cards": ["edge", "brige"]}, BadOption, "Did you mean 'bridge'"),
        ("havalandi", {"cards": "edge"}, BadOption, "expected a list"),
        ("havalandi", {"pack": 3}, BadOption, "path of a TOML file"),
    ],
)
def test_bad_options_name_the_cause(name, options, error, words):
    with pytest.raises(error, match=words) as raised:
        spieltisch.load(name, **options)
    assert isinstance(raised.value, spieltisch.Error)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_names_and_keywords_may_be_in_any_case():
    game = spieltisch.load("Havalandi", side="b", cards=["Edge", "FLEET"])
    assert game.options == {"players": 2, "side": "B", "cards": ["edge", "fleet"]}


def test_a_move_may_be_in_any_case_and_spacing(state):
    state.play("  PLACE   d3 ")
    assert state.view(None)["just_placed"] == "D3"


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ("plcae D3", UnreadableMove, "Did you mean 'place'"),
        ("place Z9", UnreadableMove, "no move of Havalandi"),
        ("", UnreadableMove, "no move"),
        (7, UnreadableMove, "A move is text"),
        ("x" * 10**6, UnreadableMove, "no move"),
        ("place A1", IllegalMove, "not in sight"),
        ("place B1", IllegalMove, "pavilion"),
        ("place C2", IllegalMove, "taken"),
        ("roll 3", IllegalMove, "The legal moves are"),
    ],
    ids=range(9),
)
def test_a_bad_move_names_the_cause_and_changes_nothing(state, move, error, words):
    before = state.dump()
    with pytest.raises(IllegalMove, match=words) as raised:
        state.play(move)
    assert type(raised.value) is error
    assert len(str(raised.value)) < 1000
    assert state.dump() == before


@pytest.mark.parametrize("action", [-1, 10**30, 1.5, "3", None, True])
def test_a_bad_id_is_an_illegal_move(state, action):
    with pytest.raises(IllegalMove, match="no move id"):
        state.apply(action)


@pytest.mark.parametrize("seat", [-1, 2, "0", 0.5, 10**30])
def test_an_unknown_seat_has_no_view(state, seat):
    with pytest.raises(BadOption, match="no seat"):
        state.view(seat)


def test_only_chance_has_odds(state):
    with pytest.raises(IllegalMove, match="not chance's move"):
        state.odds()


def test_a_finished_game_takes_no_move(state):
    state.playout(-(10**40))
    assert state.moves() == []
    with pytest.raises(IllegalMove, match="the game is over"):
        state.play("roll 1")


def test_a_seed_is_a_whole_number(state):
    with pytest.raises(BadOption, match="whole number"):
        state.playout("one")


def test_sample_follows_the_odds():
    state, rng = spieltisch.load("havalandi", cards=["edge", "fleet"]).start(), random.Random(1)
    assert [chance for _, chance in state.odds()] == [1 / 6] * 6
    draws = [state.sample(rng) for _ in range(6000)]
    assert all(850 < draws.count(action) < 1150 for action in state.actions())


def test_the_generator_is_multiply_with_carry():
    rng = Rng(0)
    # SplitMix64's published first output for the seed 0.
    word = (0xE220A8397B1DCDAF >> 2) | 1
    for _ in range(1000):
        word = 2083801278 * (word % 2**32) + word // 2**32
        assert rng.below(1000) == word % 2**32 * 1000 // 2**32


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=4)
    | st.sampled_from(["D3", "lift", "share"]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)


@pytest.mark.parametrize("name", [name for name in spieltisch.game_names() if name != "whisper"])
@given(seed=st.integers(0, 5), data=st.data())
def test_a_damaged_position_is_refused_or_plays_to_the_end(name, seed, data):
    state, rng = spieltisch.load(name).start(), Rng(seed)
    for _ in range(40 + 7 * seed):
        state.apply(state.actions()[rng.below(len(state.actions()))])
    dump = holder = state.dump()
    key = data.draw(st.sampled_from(sorted(dump)))
    while isinstance(holder[key], (list, dict)) and holder[key] and data.draw(st.booleans()):
        holder = holder[key]
        key = data.draw(st.sampled_from(sorted(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = data.draw(st.integers(-2, 40) | junk)
    try:
        damaged = state.game.position(dump)
    except BadPosition:
        return
    damaged.view(0)
    damaged.playout(1)
    assert damaged.winners


@given(st.integers(0, 2**62 - 1))
def test_bits_are_counted(bits):
    assert bit_count(bits) == bits.bit_count()
