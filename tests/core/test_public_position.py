import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.core.public_position import PublicPosition
from spieltisch.core.scene import seat_view
from spieltisch.core.state import State

NAMES = ("Ann", "Ben", "Cem")


def position(name, decisions):
    state, rng = spieltisch.load(name, players=3).start(), random.Random(1)
    while decisions or state.actor < 0:
        decisions -= state.actor >= 0
        state.play(rng.choice(state.moves()))
    return state


@pytest.mark.parametrize("name", ["pirates", "topoum"])
def test_shared_work_cannot_see_the_secrets_of_the_seat_that_asks_first(name):
    def whole_position(state):
        return seat_view(state, 0, NAMES, public=PublicPosition(state)).public_part(lambda seen: seen.dump())

    state = position(name, 20)
    other_secrets = state.resample(None, random.Random(2))
    assert other_secrets.view(0) != state.view(0)
    assert whole_position(other_secrets) == whole_position(state)


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
@pytest.mark.parametrize("decisions", [0, 2, 20])
def test_sharing_changes_no_drawing(name, decisions):
    state = position(name, decisions)
    scene, public = state.game.box.scene(), PublicPosition(state)
    for seat in (0, 1, 2, None):
        alone = scene.draw(seat_view(state, seat, NAMES))
        assert scene.draw(seat_view(state, seat, NAMES, public=public)) == alone
        assert "".join(alone.stage_parts) == alone.stage


def test_viewers_share_a_part_and_a_copy_with_another_state_does_not():
    state, later = position("topoum", 2), position("topoum", 3)
    public = PublicPosition(state)
    first, second = (seat_view(state, seat, NAMES, public=public) for seat in (0, 1))
    assert first.public_part(State.view, None) is second.public_part(State.view, None)
    assert replace(first, state=later).public_part(State.view, None) == later.view(None)
