"""A seat's observation as arrays, which is the same in every environment."""

from typing import Any

from spieltisch.core.ai.observer import extent
from spieltisch.core.errors import BadOption
from spieltisch.core.game import Game
from spieltisch.core.state import State
from spieltisch.core.util.extras import requires_extra

with requires_extra("research", "An environment"):
    import numpy as np
    from numpy.typing import NDArray

Observation = dict[str, NDArray[Any]]


def observe(state: State, seat: int) -> Observation:
    """What the environment gives a seat in this position, for a trained policy to play elsewhere."""
    seen = state.game.box.observer(state.game).observe(state, seat)
    mask = np.zeros(state.game.action_count, np.int8)
    if state.actor == seat:
        mask.put(state.choices().listed(), 1)
    return {"observation": np.frombuffer(seen).astype(np.float32), "action_mask": mask}  # type: ignore[call-overload, unused-ignore]


def split(game: Game, observation: Any) -> dict[str, Any]:
    """An observation's fields by name, each in its shape. A batch, or a tensor, keeps its leading axes."""
    observer = game.box.observer(game)
    vector = observation["observation"] if isinstance(observation, dict) else observation
    vector = vector if hasattr(vector, "reshape") else np.asarray(vector)
    if tuple(vector.shape[-1:]) != (observer.size,):
        raise BadOption(
            f"An observation of this game has {observer.size} numbers, not the shape {tuple(vector.shape)}."
        )
    return {
        field.name: vector[..., field.offset : field.offset + extent(field)].reshape(
            (*vector.shape[:-1], *field.shape)
        )
        for field in observer.fields
    }


def bounds(game: Game) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The lowest and the highest value of each number in an observation."""
    fields = game.box.observer(game).fields
    by_field = np.array([(field.low, field.high) for field in fields], np.float32)
    low, high = np.repeat(by_field, [extent(field) for field in fields], axis=0).T
    return low, high


def result(state: State) -> dict[str, Any]:
    """The `scores` and a flag for each of the `winners`, by seat, in arrays whose shape is fixed."""
    scores = np.array(state.scores, np.int64)
    winners = np.zeros(len(scores), np.bool_)
    winners[state.winners] = True
    return {"scores": scores, "winners": winners}
