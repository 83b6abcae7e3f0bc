"""The table, the log, the coach and the rules page tell what a game's own revision of the rules does."""

import re

import pytest

from spieltisch.core.events import NOBODY, Event
from spieltisch.games.pirates.scene.pages import rules_for, settings
from tests.games.pirates.drawings import SCENE, choices, draw
from tests.games.pirates.plain_pack import AROUND, BOX, OFFERING, game
from tests.games.pirates.positions import ICONS, RED, pirate, position
from tests.support.play import play

NAMES = ("Ada", "Jordan")
SENTENCES = {
    1: (
        "at most twice in a turn",
        "you may attack first",
        "count as hideout",
        "must leave you one",
        "he has the first turn",
        "the market’s last figurehead",
    ),
    2: (
        "pays each time",
        "before you attack",
        "not leave it on the track",
        "even the only step",
        "You have the first turn",
        "A die picks his figurehead",
    ),
}
each_revision = pytest.mark.parametrize("rules", BOX.revisions())


def shown(state):
    return repr(draw(state, RED))


@each_revision
def test_the_rules_page_has_the_sentences_of_its_revision_only(rules):
    page = rules_for(BOX.load({}).with_rules(rules), "en")
    found = {sentence for sentences in SENTENCES.values() for sentence in sentences if sentence in page}
    assert found == set(SENTENCES[rules])


@each_revision
def test_the_table_shows_whether_maracaibos_attack_comes_last(rules):
    state = position(pirate("gulf"), table=game(rules=rules), track=["near-a", "far-a"])
    assert bool(re.search(r"Then: [^.]*[Aa]ttack any fort", shown(state))) == (rules == 2)


@each_revision
def test_the_table_says_why_ingrids_treasure_stays(rules):
    covers = {"ingrid-points-1": "gold"}
    red = pirate(commander="iron-ingrid", explorer=OFFERING - 1, gold=2, covers=covers)
    state = position(red, table=game(rules=rules), do="explore 1", track=ICONS)
    play(state, f"explore {OFFERING}")
    assert ("can only be buried" in shown(state)) == (rules == 2)
    assert (("fetch ingrid-points-1",) in choices(draw(state, RED))) == (rules == 1)


@pytest.mark.parametrize(("rules", "tip"), [(1, "paid twice in this turn"), (2, "set itself off for ever")])
def test_a_tip_warns_of_a_space_that_will_not_pay(rules, tip):
    red = pirate(commander="ravaging-rajesh", explorer=AROUND + 1, neutral=AROUND - 1)
    state = position(red, table=game(rules=rules), do="explore 1", track=ICONS)
    play(state, f"follow {AROUND}")
    assert tip not in shown(state)
    play(state, f"visit {AROUND}")
    assert tip in shown(state)


def test_the_table_and_the_coach_say_that_frank_stays():
    state = position(pirate(commander="flintlock-frank", upgrade=1), do="explore 1")
    assert ("trade flintlock-frank",) in choices(draw(state, RED))
    assert "Your explorer then stays" in shown(state)
    (instruction,) = BOX.coach().explain(state, ["trade flintlock-frank"], NAMES, "en").steps
    assert instruction.startswith("Don’t move")


def test_the_log_gives_jordan_no_income():
    event = Event("round-ends", NOBODY, 0, {"round": 1})
    assert SCENE.tell(game(players=1), event, NAMES, "en") == "Round 1 ends, and Ada collects income."


def test_the_set_up_page_preselects_forts_by_card_though_the_default_stays():
    (setting,) = (setting for setting in settings("en") if setting.option == "jordan_forts")
    assert (setting.preselected, BOX.load({}).options["jordan_forts"]) == ("card", "always")
