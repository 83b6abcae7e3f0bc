"""A damaged position is refused, with its cause."""

import pytest

from spieltisch import BadPosition
from tests.games.pirates.plain_pack import game
from tests.games.pirates.positions import JORDAN, RED, layout, pirate

pytestmark = pytest.mark.engine

END, TURN = {"step": "end-turn"}, {"step": "turn", "seat": RED}


def refused(cause, *pirates, table=None, **settings):
    with pytest.raises(BadPosition, match=cause):
        (table or game()).position(layout(*pirates, table=table, **settings))


@pytest.mark.parametrize("data", [None, [], "start", {}, {"game": "havalandi"}])
def test_what_is_no_position_is_refused(data):
    with pytest.raises(BadPosition):
        game().position(data)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"round": 4}, "no round 4"),
        ({"turn": 2}, "2 is none of its"),
        ({"scores": [0]}, "need 2 entries"),
        ({"track": ["base"]}, "no track"),
        ({"places": {}}, "each place"),
        ({"cards": {"1a": "trinidat"}}, "Did you mean 'trinidad'"),
        ({"cards": {"1a": "cook", "1b": "cook"}}, "cards do not add up"),
        ({"cards": {"1a": "cook"}, "pile": ["cook"]}, "cards do not add up"),
        ({"islands": {"gold": -1, "emerald": 4, "pearl": 4}}, "islands"),
        ({"forts": {"fort-3": "beaten"}}, "forts do not add up"),
        ({"forts": {"fort-3": "track 40"}}, "none of its sites"),
        ({"forts": {"fort-3": "anywhere"}}, "a fort needs a place"),
        ({"sides": ["khan"]}, "no tile"),
        ({"quest_market": ["pairs", "pairs"]}, "listed twice"),
        ({"left_on_track": [{"space": 40, "colour": "gold"}]}, "40 is none of its"),
        ({"pending": [{"step": "dance"}, END]}, "no step 'dance'"),
        ({"pending": [{"step": "raid"}, END]}, "None is none of its numbers"),
        ({"pending": [{"step": "upgrade"}]}, "must end or start a turn"),
        ({"pending": [END, END]}, "only the last pending step"),
        ({"pending": [TURN, END]}, "only the last pending step"),
        ({"pending": [{"step": "order", "steps": 2}, {"step": "upgrade"}, END]}, "needs its effects"),
        ({"do": "explore 99"}, "none of its effects"),
    ],
)
def test_a_damaged_table(damage, cause):
    refused(cause, **damage)


@pytest.mark.parametrize(
    ("red", "cause"),
    [
        (pirate("10a"), "none of its places"),
        (pirate(doubloons=-1), "doubloons"),
        (pirate(explorer=40), "40 is none of its"),
        (pirate(explorer=1, neutral=2), "never ahead"),
        (pirate(gold=1, buried_gold=2), "more treasure"),
        (pirate(covers={"coins": "gold"}), "more treasure"),
        (pirate(upgrade=1, cannon=2), "each cannon"),
        (pirate(river=2), "worked out"),
        (pirate(owns="cook cook"), "listed twice"),
    ],
)
def test_a_damaged_pirate(red, cause):
    refused(cause, red)


def test_a_piece_in_two_places():
    refused("listed twice", pirate(quests="pairs"), pirate(quests="pairs"))
    refused("figureheads do not add up", pirate(owns="lion"), figurehead_market=["lion"])
    refused("boards do not add up", pirate(commander="iron-ingrid"), pirate(commander="iron-ingrid"))


@pytest.mark.parametrize(
    ("turn", "pending"),
    [
        (JORDAN, [{"step": "sail"}, END]),
        (JORDAN, [{"step": "jordan-raids"}, {"step": "upgrade"}, END]),
        (JORDAN, [{"step": "cube"}, TURN]),
        (RED, [{"step": "seat", "seat": JORDAN}, {"step": "cube"}, END]),
    ],
)
def test_jordan_is_never_given_a_decision(turn, pending):
    refused("Jordan makes no decisions", table=game(players=1), turn=turn, pending=pending)


def test_jordan_has_no_doubloons():
    refused("Jordan has no doubloons", pirate(), pirate(doubloons=1), table=game(players=1))
