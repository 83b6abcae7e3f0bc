"""Cards that an owner writes in the vocabulary."""

import random
from typing import get_args

import pytest

from spieltisch import OVER
from spieltisch.core.errors import BadPack
from spieltisch.games.topoum.pack.vocabulary import TAKES, Where
from spieltisch.games.topoum.rules import cards
from tests.games.topoum.positions import after_aiming, after_playing, custom_game, field_of, parse_field
from tests.support.play import random_move

pytestmark = pytest.mark.engine

OWN = ["one", "two", "three", "four"]


def random_effect(rng):
    do = rng.choice(list(TAKES))
    effect = {"do": do, "may": rng.random() < 0.3}
    if not TAKES[do]:
        return effect
    effect |= {"what": rng.choice(TAKES[do]), "where": rng.choice(["near", "anywhere", *get_args(Where)])}
    extras = {"min": 2, "max": rng.randint(1, 4), "bases_around": rng.randint(1, 2)}
    effect |= {key: value for key, value in extras.items() if rng.random() < 0.15}
    if do == "remove":
        effect |= {"flanks": rng.random() < 0.5, "retreat": rng.random() < 0.5}
    return effect | ({"where": "sight"} if do == "reporter" else {})


def random_game(rng):
    """Four random types among the seven, once the pack accepts them."""
    while True:
        types = {key: [random_effect(rng) for _ in range(rng.randint(1, 3))] for key in OWN}
        options = {"players": rng.randint(2, 4), "farmer": rng.random() < 0.5, "ends": rng.random() < 0.5}
        try:
            return custom_game(types, {"copies": [4, 4, 4]}, deck=[*OWN, "bayonet", "swap", "dig"], **options)
        except BadPack:
            continue


def check_random_game(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    state = game.start()
    pieces = state.pieces()
    for made in range(game.max_moves):
        if state.actor == OVER:
            break
        state.play(random_move(state, rng))
        if made % 5 == 0:
            assert state.pieces() == pieces
            assert game.position(state.dump()).dump() == state.dump()
    assert state.actor == OVER


@pytest.mark.parametrize("seed", range(20))
def test_random_cards_that_a_pack_accepts_play_to_the_end(seed):
    check_random_game(seed)


@pytest.mark.parametrize(
    ("effects", "cause"),
    [
        ([], "effects"),
        ([{"do": "remove", "what": "bare"}], "remove works on"),
        ([{"do": "remove", "min": 3, "max": 2}], "max is less than min"),
        ([{"do": "push", "flanks": True}], "go with remove"),
        ([{"do": "dig"}], "do"),
        ([{"do": "go", "points": 2}], "go with score and drain"),
        ([{"do": "reporter"}], "sight"),
        ([{"do": "periscope", "max": 2}], "no other key"),
        ([{"do": "command"}], "an effect after it"),
        ([{"do": "dispatch"}, {"do": "step"}], "only effect"),
        ([{"do": "step", "where": "there"}], "earlier target"),
        ([{"do": "score"}, {"do": "step", "where": "there"}], "earlier target"),
        ([{"do": "periscope"}, {"do": "drain"}, {"do": "score", "where": "onward"}], "earlier target"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused(effects, cause):
    with pytest.raises(BadPack, match=cause):
        custom_game({"own": effects})


def test_only_targets_that_let_the_card_be_finished_are_offered():
    game = custom_game({"own": [{"do": "step"}, {"do": "step"}, {"do": "remove"}]})
    drawing = ". R! . . B"
    assert after_playing("own", drawing, game=game).moves() == ["at E3", "skip"]
    assert field_of(after_aiming("own", drawing, "at E3", "at E4", "at E5", game=game)) == parse_field(
        ". . . R ."
    )


def test_looking_ahead_stops_at_the_first_way_to_finish(monkeypatch):
    state = after_playing(
        "own", "R!", game=custom_game({"own": [{"do": "lay-base", "where": "anywhere"}] * 3})
    )
    tried, use = [], cards.use
    monkeypatch.setattr(cards, "use", lambda *args: (tried.append(args), use(*args)))
    assert len(state.moves()) == 60 + 1
    assert len(tried) <= 2 * 60
