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
TRIALS_BY_REVISION = [
    pytest.param(*trial.values, rules, id=f"{trial.id}-rules-{rules}")
    for trial in TRIALS
    for rules in box_named(trial.values[0]).revisions()
]
LESSONS = [(game, name) for game in game_names() for name in box_named(game).coach().lesson_names]
