"""Face-down quests, and the boards until all have chosen, reach no other seat."""

import json
import random

import pytest

from spieltisch import IllegalMove
from tests.games.pirates.plain_pack import game, pack
from tests.games.pirates.positions import BLUE, JORDAN, RED, dealt, final_scoring, pirate, position, seen
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

BOARDS = ["gemma-grimm", "iron-ingrid", "victor-vile", "sour-seraphina"]
MARKET = ["errand-1", "errand-2"]


def known_to(seat, state, events=()):
    return json.dumps([state.view(seat), [event.as_json() for event in events if event.seen_by(seat)]])


def quests_of(state, seat):
    return [each["quest"] for each in state.dump()["pirates"][seat]["quests"]]


def guesses(state, viewer, times=120):
    rng = random.Random(1)
    return [state.resample(viewer, rng) for _ in range(times)]


def test_a_quest_from_the_deck_is_its_owners_secret():
    state = position(do="quest 1", quest_market=MARKET)
    events = play(state, "blind quest", "draw pairs")
    assert ["pairs" in known_to(seat, state, events) for seat in (RED, BLUE, None)] == [True, False, False]
    assert len(state.view(BLUE)["pirates"][RED]["quests"]) == 1


def test_nobody_learns_which_quest_you_keep():
    state = dealt(game(), until="keep")
    outcomes = []
    for move in state.moves():
        twin = state.clone()
        events = play(twin, move)
        outcomes.append([known_to(seat, twin, events) for seat in (RED, BLUE, None)])
    assert [first == second for first, second in zip(*outcomes, strict=True)] == [False, True, True]


def test_the_boards_are_hidden_until_all_have_chosen():
    state = dealt(game(), until="board")
    events = play(state, *(f"board {board}" for board in BOARDS), "command iron-ingrid")
    for seat, own in ((RED, BOARDS[:2]), (BLUE, BOARDS[2:]), (None, [])):
        assert [board for board in BOARDS if board in known_to(seat, state, events)] == own
    events = play(state, "command victor-vile")
    assert all(board in known_to(None, state) for board in BOARDS)
    assert [event.seat for event in events if event.reveals] == [RED, BLUE]


def test_a_resample_deals_the_rivals_boards_from_those_you_have_not_seen():
    state = dealt(game(), until="command", boards=BOARDS)
    play(state, "command iron-ingrid")
    twins = [twin.dump()["pirates"] for twin in guesses(state, BLUE)]
    assert {tuple(each[BLUE]["boards"]) for each in twins} == {tuple(BOARDS[2:])}
    assert {each[RED]["boards"][0] for each in twins} == set(pack()["commanders"]) - set(BOARDS[2:])


def test_jordans_quest_is_hidden_from_everyone():
    state = dealt(game(players=1), until="draw")
    events = play(state, "draw errand-1", "draw errand-2", "draw pairs")
    assert quests_of(state, JORDAN) == ["pairs"]
    assert not any("pairs" in known_to(seat, state, events) for seat in (RED, JORDAN, None))


def test_an_error_does_not_say_where_a_quest_is():
    messages = set()
    for blues in ("pairs", "errand-3"):
        state = position(pirate(), pirate(quests=blues), do="quest 1", quest_market=MARKET)
        with pytest.raises(IllegalMove) as failure:
            state.play("quest pairs")
        messages.add(str(failure.value))
    assert len(messages) == 1


def test_being_asked_to_play_a_quest_does_not_show_that_one_is_met():
    met, unmet = (position(pirate(quests=quest, gold=1), do="play-quest") for quest in ("errand-1", "pairs"))
    assert (met.moves(), unmet.moves()) == (["skip", "play errand-1"], ["skip"])
    assert known_to(BLUE, met) == known_to(BLUE, unmet)
    assert unmet.choices_are_secret()


def test_a_played_quest_is_shown_and_all_are_at_the_end():
    state = position(pirate(quests="errand-1 pairs", gold=1), do="play-quest")
    assert play(state, "play errand-1")[0].reveals
    assert [each["quest"] for each in state.view(BLUE)["pirates"][RED]["quests"]] == ["errand-1", None]
    over, events = final_scoring(pirate(quests="pairs"))
    assert "pairs" in known_to(None, over)
    assert [event.facts["quest"] for event in events if event.kind == "show-quest"] == ["pairs"]


def test_a_resample_keeps_known_quests_in_place_and_deals_the_others_anew():
    red = pirate(quests="errand-3 errand-4")
    state = position(red, pirate(quests="pairs"), do="quest 1", quest_market=MARKET)
    play(state, "quest errand-1", "draw errand-5")
    twins = guesses(state, BLUE)
    assert {(quests_of(twin, RED)[0], *quests_of(twin, BLUE)) for twin in twins} == {("errand-1", "pairs")}
    unseen = set(pack()["quests"]) - {*MARKET, "errand-5", "pairs"}
    assert {quest for twin in twins for quest in quests_of(twin, RED)[1:]} == unseen


def test_a_resample_knows_that_no_rival_began_with_the_quest_that_you_returned():
    state = dealt(game(commanders=False))
    ruled_out = {seen(state)["returned"], *quests_of(state, RED), *state.view(RED)["quest_market"]}
    assert {quests_of(twin, BLUE)[0] for twin in guesses(state, RED)} == set(pack()["quests"]) - ruled_out
    assert state.view(BLUE)["pirates"][RED]["returned"] is None


def test_a_resample_gives_the_whales_returned_quests_only_to_later_draws():
    red = pirate(owns="whale", quests="pairs")
    state = position(red, do="quest 1", quest_market=MARKET)
    play(state, "refresh", "draw errand-3", "draw errand-4", "blind quest", "draw errand-5")
    assert offered(state, "sail")
    before, after = zip(*(quests_of(twin, RED) for twin in guesses(state, BLUE)), strict=True)
    assert set(before).isdisjoint(MARKET)
    assert set(after) >= set(MARKET)
