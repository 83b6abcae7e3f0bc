"""The codes of steps and of the pack's words: each has its entry, and a step keeps its named fields."""

import inspect

import pytest

from spieltisch.games.pirates.pack import codes, vocabulary
from spieltisch.games.pirates.position.views import step_data
from spieltisch.games.pirates.rules import steps
from spieltisch.games.pirates.rules.rulebook import RULES
from tests.games.pirates.positions import position

pytestmark = pytest.mark.engine

KINDS = {name.lower(): code for name, code in inspect.getmembers(steps.Step) if name.isupper()}


def test_each_kind_of_step_has_the_rule_of_its_name():
    assert {rule.name.replace("-", "_"): code for code, rule in enumerate(RULES)} == KINDS
    assert position().content.revision.step_kinds == len(KINDS)


def test_each_word_of_the_vocabulary_has_a_code():
    assert set(codes.VERB_CODES) == set(vocabulary.Effect.verbs())
    assert set(codes.COUNTER_NAMES) == set(vocabulary.COUNTERS)
    assert set(codes.OCCASION_CODES) == set(vocabulary.OCCASIONS)
    with_own_tables = {"discount", "raid_option", "trade_step", "when"}
    assert set(codes.POWER_CODES) == set(vocabulary.Power.verbs()) - with_own_tables


@pytest.mark.parametrize(
    ("step", "data"),
    [
        (steps.explore_step(steps=3, traded=0b10), {"step": "explore", "steps": 3, "traded": 0b10}),
        (
            steps.visited_step(space=16, situation=65535, treasures=2),
            {"step": "visited", "space": 16, "situation": 65535, "treasures": 2},
        ),
        (steps.follow_step(steps=2, moved=True), {"step": "follow", "steps": 2, "moved": True}),
        (
            steps.spend_step(swords=7, die_colour=codes.PEARL),
            {"step": "spend", "swords": 7, "colour": "pearl"},
        ),
        (steps.attack_step(site=codes.track_site(4)), {"step": "attack", "site": "track 4", "weakened": 0}),
        (steps.auction_step(auction_round=2, bidder=1), {"step": "auction", "price": 2, "seat": 1}),
        (
            steps.treasure_step(kind=codes.SAME, treasures=2, source=codes.Source.RAID),
            {"step": "treasure", "kind": "same", "count": 2, "source": "raid"},
        ),
    ],
)
def test_a_dump_shows_the_fields_that_a_step_was_built_with(step, data):
    assert step_data(position(), step) == data
