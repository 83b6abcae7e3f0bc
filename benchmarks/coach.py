"""The coach: whether its chances hold, whether it finds a planted blunder, and what it costs.

    .check/bin/python benchmarks/coach.py chances|blunders|cost [GAME...] [--games N] [--jobs N]

None of these games is used to fit the weights.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

import spieltisch
from spieltisch import CHANCE, OVER, Record
from spieltisch.core.registry import box_named
from spieltisch.lab.analysis.segments import segments
from spieltisch.lab.analysis.win_probability import win_probabilities, win_shares
from spieltisch.lab.runners.processes import usable_cores

GAMES = {"chances": 300, "blunders": 40, "cost": 2}
HINTS_A_GAME = 6
HINT_ITERATIONS = 40
STRONG_SECONDS = 0.02
# A planted turn has at least this many points fewer in hand than `hard`'s, when the turn is over.
CLEAR = {"havalandi": 6, "pirates": 12, "topoum": 6}
FINISHES = 4


def play_on(state, bot, luck, until=lambda state: state.actor == OVER):
    moves = []
    while not until(state):
        action = state.sample(luck) if state.actor == CHANCE else bot.choose(state)
        moves.append(state.game.texts[action])
        state.apply(action)
    return moves


def game_for_number(name, number):
    counts = box_named(name).players
    return spieltisch.load(name, players=counts[number % len(counts)])


def predictions_and_results(name, number):
    """(rating, result) pairs of one game: for the chart after each turn, and for some hints."""
    game, luck = game_for_number(name, number), random.Random(f"calibration {number}")
    end, evaluation = game.start(), game.box.evaluation()
    moves = play_on(end, spieltisch.bot("hard", seed=number, iterations=3 * game.box.decisions_a_turn), luck)
    result, turns = win_shares(end), [each for each in segments(game.start(), moves) if each.actor != CHANCE]
    chart = [
        pair
        for turn in turns[:-1]
        if turn.ends_turn
        for pair in zip(win_probabilities(turn.after, turn.actor, evaluation), result, strict=True)
    ]
    hints = [
        (spieltisch.hint(turn.before, number, iterations=HINT_ITERATIONS)[0].chance, result[turn.actor])
        for turn in luck.sample(turns, HINTS_A_GAME)
    ]
    return {"chart": chart, "hints": hints}


def calibration(name, games, pool):
    results = list(pool.map(predictions_and_results, repeat(name), range(games)))
    for kind in ("chart", "hints"):
        bands = defaultdict(list)
        for rating, result in (pair for game in results for pair in game[kind]):
            bands[round(rating * 10) * 10].append(result)
        cells = (f"{band}: {statistics.fmean(won):.0%} ({len(won)})" for band, won in sorted(bands.items()))
        print(f"{name}, {kind}: " + ", ".join(cells), flush=True)


def secured_lead(state, seat, bot, luck):
    """The seat's points in hand less its rivals' mean, once `bot` has finished the turn."""
    margins = []
    for _ in range(FINISHES):
        end = state.clone()
        play_on(end, bot, luck, lambda at: at.between_turns() if at.actor == CHANCE else at.actor != seat)
        rivals = [end.standing(other) for other in range(len(end.scores)) if other != seat]
        margins.append(end.standing(seat) - statistics.fmean(rivals))
    return statistics.fmean(margins)


def planted_blunder_rank(name, number):
    """The planted blunder's place among all the review's mistakes, from 0, or `None`. The blunder is chosen
    by points in hand alone, which the review's evaluation has no say in."""
    luck = random.Random(f"blunder {number}")
    game = spieltisch.load(name, players=2 + number % 2)
    strong = spieltisch.bot("hard", seed=number, seconds=STRONG_SECONDS)
    careless, quick = (
        spieltisch.bot("random", seed=number),
        spieltisch.bot("hard", seed=number, iterations=10),
    )
    while True:
        moves = play_on(game.start(), strong, luck)
        turns = [each for each in segments(game.start(), moves) if each.actor != CHANCE and not each.forced]
        for turn in luck.sample(turns, len(turns)):
            state, seat = turn.before.clone(), turn.actor
            slip = play_on(state, careless, luck, lambda at, seat=seat: at.actor != seat)
            if (
                secured_lead(turn.after, seat, quick, luck) - secured_lead(state, seat, quick, luck)
                >= CLEAR[name]
            ):
                record = Record.of(game, moves[: turn.at] + slip + play_on(state, strong, luck))
                places = [mistake.at for mistake in spieltisch.review(record, number).mistakes]
                return places.index(turn.at) if turn.at in places else None, len(places)


def blunders(name, games, pool):
    places, found = zip(*pool.map(planted_blunder_rank, repeat(name), range(games)), strict=True)
    top, others = sum(place in (0, 1, 2) for place in places), sum(found) - games + places.count(None)
    print(
        f"{name}: among the three worst in {top} of {games} ({top / games:.0%}), "
        f"the worst in {places.count(0)}; {others / games:.1f} other mistakes named a game",
        flush=True,
    )


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def cost(name, games, pool):
    game, thinking, hints, reviews, turns = spieltisch.load(name, players=2), 0.0, [], [], 0
    for number in range(games):
        luck, began = random.Random(number), time.perf_counter()
        moves = play_on(game.start(), spieltisch.bot("hard", seed=number), luck)
        thinking += time.perf_counter() - began
        own = [each for each in segments(game.start(), moves) if each.actor != CHANCE]
        turns += sum(each.ends_turn for each in own)
        hints += [timed(lambda each=each: spieltisch.hint(each.before)) for each in own[::2]]
        reviews.append(timed(lambda moves=moves: spieltisch.review(Record.of(game, moves))))
    turn = thinking / turns
    print(
        f"{name}: a turn of hard {turn:.2f} s; a hint {statistics.fmean(hints) / turn:.2f} of them, "
        f"at most {max(hints) / turn:.2f}; a review {max(reviews) / turn:.1f}",
        flush=True,
    )


def main():
    measures = {"chances": calibration, "blunders": blunders, "cost": cost}
    parser = argparse.ArgumentParser(description="Measure the coach.")
    parser.add_argument("measure", choices=measures)
    parser.add_argument("names", nargs="*", default=spieltisch.game_names())
    parser.add_argument("--games", type=int)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    given = parser.parse_args()
    with ProcessPoolExecutor(given.jobs) as pool:
        for name in given.names:
            measures[given.measure](name, given.games or GAMES[given.measure], pool)


if __name__ == "__main__":
    main()
