"""The moves that a table makes unasked lose nothing. The engine itself says what each answer leads to."""

import random
from collections import Counter
from typing import NamedTuple

import pytest

import spieltisch
from spieltisch import CHANCE, OVER
from spieltisch.core.automatic_moves import as_a_table_plays, unasked_move
from spieltisch.games.pirates import BOX
from spieltisch.games.pirates.pack.codes import Source, Verb
from tests.games.pirates.positions import RED, pirate, position, raiding
from tests.support.play import random_move

MOST_POSITIONS = 300
# These moves only say what comes next. What the player knows counts for all others.
ORDERING = ("do", "visit", "spend", "skip")
REWARDS = [
    [{"points": 2}],
    [{"doubloons": 1}, {"points": 1}],
    [{"points": 1, "per": "doubloon", "max": 20}],
    [{"points": 1, "per": "treasure"}],
    [{"cube": 1}],
    [{"treasure": 1, "kind": "gold"}],
    [{"treasure": 2, "kind": "pearl"}, {"cube": 1}],
    [{"bury": 1}, {"cube": 1}],
    [{"quest": 1}, {"cube": 1}],
    [{"attack": 0}, {"cube": 1}],
    [{"upgrade": 1}],
]


class Outcome(NamedTuple):
    position: dict
    wealth: tuple
    knowledge: dict
    """By move, how many rolls and draws the player had seen when they first made it."""

    def is_as_good_as(self, other):
        return (
            all(mine >= theirs for mine, theirs in zip(self.wealth, other.wealth, strict=True))
            and all(seen >= other.knowledge.get(move, 0) for move, seen in self.knowledge.items())
            and self.position == other.position
        )


def outcomes_after(start, first, luck):
    """Every end of the turn after this move, with the same luck on each way. None if there are too many."""
    outcomes, ways = [], [(start, first, 0, {})]
    for _ in range(MOST_POSITIONS):
        if not ways:
            return outcomes
        state, action, seen, knowledge = ways.pop()
        state, move = state.clone(), start.game.texts[action]
        if state.actor == CHANCE:
            seen += 1
        elif not move.startswith(ORDERING):
            knowledge = {move: seen} | knowledge
        state.step(action)
        if state.actor == OVER:
            data, seat = state.dump(), start.actor
            wealth = (data["scores"].pop(seat), data["pirates"][seat].pop("doubloons"))
            lasting = {key: value for key, value in data.items() if key not in ("spent", "moves_made")}
            outcomes.append(Outcome(lasting, wealth, knowledge))
        else:
            actions = state.actions()
            actions = [actions[luck % len(actions)]] if state.actor == CHANCE else actions
            ways += [(state, each, seen, knowledge) for each in actions]
    return None


def own_pack(rng):
    """The built-in pack with other rewards wherever the automatic moves look ahead, and emptier islands."""
    pack = BOX.builtin_data()
    pack["numbers"]["island_cubes"] = rng.randrange(3)
    for table in ("hideout", "burial", "black_markets", "raid_options"):
        for piece in pack[table].values():
            if rng.random() < 0.3:
                piece["gives"] = rng.choice(REWARDS)
    for location in pack["locations"].values():
        if rng.random() < 0.5:
            location["actions"] = rng.choice([*REWARDS[6:10], [{"black_market": 1}, {"cube": 1}]])
    return pack


def turns_with_an_order(game, rng):
    """From positions of a random game: the start of a raid, or of effects whose order may be automatic."""
    effects = [
        effect
        for effect in game.content.effects
        if effect.verb in (Verb.RAID, Verb.AROUND) or any(part.verb == Verb.CUBE for part in effect.parts)
    ]
    state = game.start()
    while state.actor != OVER:
        if state.actor != CHANCE and state.moves()[0].startswith("sail"):
            start = state.clone()
            start.depth = 0
            start.resolve(rng.choice(effects), Source.LOCATION)
            start.settle()
            yield start
        state.play(random_move(state, rng))


def games(revision, changed):
    for seed in range(8 if changed else 2):
        rng = random.Random(seed)
        yield (
            BOX.load({"players": 1 + seed % 4}, own_pack(rng) if changed else None).with_rules(revision),
            rng,
        )


@pytest.mark.parametrize(("revision", "changed"), [(1, False), (2, False), (2, True)])
def test_no_other_answer_leads_to_anything_better_or_to_more_knowledge(revision, changed):
    proven = Counter()
    for game, rng in games(revision, changed):
        for state in turns_with_an_order(game, rng):
            while state.actor != OVER:
                if state.actor != CHANCE and state.moves()[1:] and (move := automatic(state)):
                    assert automatic(state.resample(None, rng)) == move
                    proven[move.split()[0]] += loses_nothing(state, move, rng.randrange(720))
                state.play(random_move(state, rng))
    assert min(proven["spend"], proven["do"]) >= 5, proven


def loses_nothing(state, move, luck):
    """Assert it, and return True, unless the turn has too many ways to list them."""
    outcomes = {}
    for each in state.moves():
        outcomes[each] = outcomes_after(state, state.game.action(each), luck)
        if outcomes[each] is None:
            return False
    for other in outcomes.keys() - {move}:
        for outcome in outcomes[other]:
            assert any(each.is_as_good_as(outcome) for each in outcomes[move]), (move, other, state.dump())
    return True


def automatic(state):
    action = unasked_move(state, auto_moves=True)
    return action and state.game.texts[action]


@pytest.mark.parametrize(("die", "expected"), [(1, True), (2, False), (3, True), (4, True), (5, False)])
def test_a_raid_option_is_taken_only_if_the_swords_pay_for_all_in_reach(die, expected):
    state = raiding(pirate(), die, die, die, die="gold")
    assert automatic(state) == ("spend points" if expected else None)


def test_a_raid_option_that_counts_something_is_left_to_the_player():
    pack = BOX.builtin_data()
    pack["raid_options"]["points"]["gives"] = [{"points": 1, "per": "doubloon"}]
    state = raiding(pirate(), 3, 3, 3, die="gold", table=BOX.load({"players": 2}, pack))
    assert automatic(state) == "spend doubloons"


@pytest.mark.parametrize(("cubes", "expected"), [(1, "do treasure 1"), (0, None)])
def test_a_cube_waits_for_a_treasure_unless_an_island_is_empty(cubes, expected):
    game = spieltisch.load("pirates", players=2)
    islands = {"gold": cubes, "emerald": 3, "pearl": 3}
    assert automatic(position(table=game, do="(treasure 1 and cube 1)", islands=islands)) == expected


@pytest.mark.parametrize(
    ("other", "gold", "expected"), [("pearl", 3, "trigger 1a"), ("pearl", 1, "trigger 2a"), ("bury", 3, None)]
)
def test_of_black_markets_that_pay_only_points_the_best_is_triggered(other, gold, expected):
    game = spieltisch.load("pirates", players=2)
    cards, markets = {"1a": "havana", "2a": "nassau"}, {"1a": ("gold", RED), "2a": (other, RED)}
    state = position(pirate(gold=gold, pearl=2), table=game, cards=cards, markets=markets, do="use-market")
    assert len(state.moves()) == 2
    assert automatic(state) == expected


def test_any_turn_is_rewritten_into_what_the_table_plays_and_gains_no_less():
    rewritten = 0
    for game, rng in games(2, changed=True):
        for start in turns_with_an_order(game, rng):
            while start.actor == CHANCE:
                start.apply(start.sample(rng))
            if start.actor == OVER:
                continue
            # As a turn that the table has waited for: its first move is the player's own.
            planned, moves = start.clone(), []
            while planned.actor == start.actor:
                moves.append(random_move(planned, rng))
                planned.play(moves[-1])
            state, played = start.clone(), as_a_table_plays(start, moves)
            for at, move in enumerate(played):
                assert automatic(state) in (None, move) if at else move == moves[0]
                state.play(move)
            rewritten += played != moves
            assert state.actor == planned.actor, (moves, played)
            assert state.actor == CHANCE or state.scores[start.actor] >= planned.scores[start.actor]
    assert rewritten >= 5
