"""The registered games with their options and lessons, as parameters for tests."""

import json

import pytest

from spieltisch.core.registry import box_named, game_names

GAMES = game_names()
TRIALS = [
    pytest.param(name, options, id=f"{name}-{json.dumps(options)}")
    for name in GAMES
    for options in box_named(name).trials()
]
LESSONS = [(game, name) for game in game_names() for name in box_named(game).coach().lesson_names]
