"""Helpers that read observations by field, and compare them with views."""

import copy
import random

import numpy as np

from spieltisch import CHANCE, OVER, BadPosition
from spieltisch.core.ai.observer import extent
from tests.games.mutants.checks import edited_pack, load_if_accepted, random_edits


def vector(state, seat):
    return np.array(memoryview(state.game.box.observer(state.game).observe(state, seat)), "float32")


def observed(state, seat):
    """The seat's observation as arrays, by field name."""
    values = vector(state, seat)
    return {
        field.name: values[field.offset : field.offset + extent(field)].reshape(field.shape)
        for field in state.game.box.observer(state.game).fields
    }


def named(values, names, divisor=1):
    """The values that are not 0, by name, multiplied back into whole counts."""
    return {name: round(float(value) * divisor) for name, value in zip(names, values, strict=True) if value}


def differing(one, other, seat):
    """The names of the fields in which the seat's observations of two positions differ."""
    first, second = observed(one, seat), observed(other, seat)
    return {name for name in first if not np.array_equal(first[name], second[name])}


def along_a_game(game, seed, stride):
    """Yield the first and last positions of a random game, and about one in `stride` of the others."""
    state, rng = game.start(), random.Random(seed)
    yield state.clone()
    while state.actor != OVER:
        state.apply(state.sample(rng) if state.actor == CHANCE else rng.choice(state.actions()))
        if state.actor == OVER or rng.randrange(stride) == 0:
            yield state.clone()


def single_changes(data, words):
    """Yield each small change to JSON data, as a path and the new value.

    `words(key, value)` gives the texts to try at a key.
    """
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, bool):
            yield (key,), not value
        elif isinstance(value, int):
            yield from (((key,), value + step) for step in (1, -1))
        elif value is None or isinstance(value, str):
            yield from (((key,), word) for word in words(key, value) if word != value)
        else:
            if isinstance(value, list):
                more = [[*value, word] for word in words(key, value)]
                yield from (((key,), other) for other in (value[1:], value[::-1], *more) if other != value)
            yield from (((key, *path), other) for path, other in single_changes(value, words))


def told_apart(state, changes, seat):
    """Check that each change alters the observation if and only if it alters the view.

    Returns the keys on the paths of the changes that did.
    """
    data, view, before, shown = state.dump(), state.view(seat), vector(state, seat), set()
    for path, value in changes:
        changed = part = copy.copy(data)
        for key in path[:-1]:
            part[key] = copy.copy(part[key])
            part = part[key]
        part[path[-1]] = value
        try:
            twin = state.game.position(changed)
        except BadPosition:
            continue
        shows = twin.view(seat) != view
        assert shows != np.array_equal(vector(twin, seat), before), (path, value)
        shown.update(path if shows else ())
    return shown


def check_mutants(name, count, stride):
    """Check that, with randomly edited packs, observations stay in bounds and reveal no secrets."""
    found = (
        load_if_accepted(name, edited_pack(name, random_edits(name, seed), seed), seed)
        for seed in range(100, 200)
    )
    games = (each[1] for each in found if each)
    for seed in range(count):
        game, rng = next(games), random.Random(seed)
        fields = game.box.observer(game).fields
        for state in along_a_game(game, seed, stride):
            seat = rng.randrange(game.players)
            parts = observed(state, seat)
            for field in fields:
                assert ((field.low <= parts[field.name]) & (parts[field.name] <= field.high)).all(), (
                    field.name
                )
            assert np.array_equal(vector(state.resample(seat, rng), seat), vector(state, seat))
