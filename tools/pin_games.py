"""Pin how the installed build plays a game: `python -m tools.pin_games GAME`, from the repository's root.

It plays many seeded games, keeps a few that between them use everything, and writes them to
`tests/released/games/GAME/rules-REVISION`. A revision is pinned once, and its files are never changed.
The pinned games of the revision before are played again as far as they fit, so that fewer new ones will do.
With `--option KEY=VALUE` it adds a few games with a later option to a revision that is pinned already.
"""

import argparse
import json
import random
import sys
from collections import Counter, deque
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import spieltisch
from spieltisch import CHANCE, OVER, Game, State
from spieltisch.cli.flags import parse_options
from tools.pin_coverage import Data, listed_components, option_values, required, used
from tools.pin_format import PINNED, moves_of, pinned

BOT_ITERATIONS = 8
# Each game takes one of these shares of random moves. The bot makes the others, and gets further.
RANDOM_SHARES = (0.0, 0.0, 0.05, 0.2, 0.8)
# A move that the games so far have made less often than this is always made.
RARE = 4
# So many moves of an earlier game are searched for one that is legal now.
LOOK_AHEAD = 4
GAMES_WITH_A_NEW_OPTION = 3


class Candidate(NamedTuple):
    game: Game
    moves: list[str]
    labels: set[str]


def random_game(name: str, schema: Data, pack: Data, rng: random.Random) -> Game:
    """The game with random options, drawn again until they fit together."""
    components = listed_components(schema, pack)
    while True:
        options = {
            option: rng.choice(values)
            for option, values in option_values(schema, pack).items()
            if option == "players" or rng.random() < 0.5
        }
        for option, value in options.items():
            if value == []:
                options[option] = rng.sample(components, rng.randint(1, len(components)))
        try:
            return spieltisch.load(name, **options)
        except spieltisch.BadOption:
            continue


def play(game: Game, rng: random.Random, made: Counter[str], earlier: Sequence[str] = ()) -> list[str]:
    """The moves of one whole game, which follows the `earlier` moves wherever they are legal.

    `made` counts the players' moves across games.
    """
    bot = spieltisch.bot("hard", seed=rng.getrandbits(32), iterations=BOT_ITERATIONS)
    state, random_share, moves = game.start(), rng.choice(RANDOM_SHARES), []
    script = deque(earlier)
    while state.actor != OVER:
        if move := next((move for move in islice(script, LOOK_AHEAD) if move in state.moves()), ""):
            while script.popleft() != move:
                pass
            made[move] += 1
        elif state.actor == CHANCE:
            move = game.texts[state.sample(rng)]
        else:
            move = min(state.moves(), key=made.__getitem__)
            if made[move] >= RARE:
                action = rng.choice(state.actions()) if rng.random() < random_share else bot.choose(state)
                move = game.texts[action]
            made[move] += 1
        state.play(move)
        moves.append(move)
    return moves


def capture_all_moles(rng: random.Random) -> Candidate:
    """A game of Topoum in which seat 0 has to `release` a mole. Ordinary play hardly ever gets there."""
    game = spieltisch.load("topoum", players=3, deck="field-hospital", truce=True)
    while True:
        state, moves = game.start(), []
        while state.actor != OVER:
            turns = [random_turn(state.clone(), rng) for _ in range(1 if state.actor == CHANCE else 60)]
            for move in max(turns)[1]:
                state.play(move)
                moves.append(move)
        if any(move.startswith("release") for move in moves):
            return Candidate(game, moves, used(game, moves))


def random_turn(state: State, rng: random.Random) -> tuple[int, list[str]]:
    """How much a random turn of Topoum helps to capture the moles of seat 0, and its moves."""
    if state.actor == CHANCE:
        return 0, [state.game.texts[state.sample(rng)]]
    seat, worth, moves = state.actor, 0, []
    while state.actor == seat:
        moves.append(rng.choice(state.moves()))
        for event in state.narrate(moves[-1]):
            worth += 20 * (event.kind == "capture" and event.facts["mole"] == 0) - 20 * (
                event.kind == "ransom"
            )
            worth -= 5 * (event.kind in ("play", "take") and event.facts["card"] == "prisoner-of-war")
            worth += event.kind == "enter" and seat == 0
    return worth, moves


def select(candidates: list[Candidate]) -> list[Candidate]:
    """A greedy set cover of all the candidates' labels, in which a rare label weighs more."""
    counts = Counter(label for candidate in candidates for label in candidate.labels)
    missing = {label: len(candidates) // count for label, count in counts.items()}
    chosen = []
    while missing:
        best = max(candidates, key=lambda each: sum(missing.get(label, 0) for label in each.labels))
        chosen.append(best)
        missing = {label: weight for label, weight in missing.items() if label not in best.labels}
    return chosen


def write(path: Path, data: Any) -> None:
    path.write_text(json.dumps(data, indent=1) + "\n", "utf-8")


def add_games(standard: Game, folder: Path, options: Data, count: int) -> None:
    """Pin further games with these options, chosen from `count`, and played with the folder's own pack."""
    schema, pack = (json.loads((folder / name).read_bytes()) for name in ("options-schema.json", "pack.json"))
    rng, made, candidates = random.Random(0), Counter[str](), []
    for _ in range(count):
        others = random_game(standard.name, schema, pack, rng).options
        game = standard.box.load(others | options, pack, standard.revision)
        moves = play(game, rng, made)
        candidates.append(Candidate(game, moves, used(game, moves)))
    chosen = select(candidates)[:GAMES_WITH_A_NEW_OPTION]
    for number, each in enumerate(chosen, len(list(folder.glob("game-*.json"))) + 1):
        write(folder / f"game-{number:02}.json", pinned(each.game, each.moves))
    print(f"Added {len(chosen)} games to {folder}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=spieltisch.game_names())
    parser.add_argument("--candidates", type=int, default=500, help="how many games to choose from")
    parser.add_argument("--option", action="append", metavar="KEY=VALUE", help="add games with this option")
    arguments = parser.parse_args()
    standard = spieltisch.load(arguments.game)
    folder = PINNED / standard.name / f"rules-{standard.revision}"
    if arguments.option and folder.exists():
        add_games(standard, folder, parse_options(arguments.option), arguments.candidates)
        return
    if folder.exists():
        sys.exit(f"{folder} exists: revision {standard.revision} of {standard.name} is pinned already.")

    schema, pack = standard.box.options_schema().model_json_schema(), standard.pack
    rng, made, candidates = random.Random(0), Counter[str](), []
    for path in sorted(folder.with_name(f"rules-{standard.revision - 1}").glob("game-*.json")):
        earlier = json.loads(path.read_text("utf-8"))
        game = spieltisch.load(standard.name, **earlier["options"])
        moves = play(game, rng, made, moves_of(earlier["steps"]))
        candidates.append(Candidate(game, moves, used(game, moves)))
    for _ in range(arguments.candidates):
        game = random_game(standard.name, schema, pack, rng)
        moves = play(game, rng, made)
        candidates.append(Candidate(game, moves, used(game, moves)))
    if standard.name == "topoum":
        candidates.append(capture_all_moles(rng))
    chosen = select(candidates)
    texts = {text for each in chosen for text in each.game.texts}
    if unused := required(schema, pack, texts).difference(*(each.labels for each in chosen)):
        sys.exit(f"No game used: {', '.join(sorted(unused))}. Raise --candidates.")

    folder.mkdir(parents=True)
    write(folder / "pack.json", pack)
    write(folder / "options-schema.json", schema)
    for number, each in enumerate(chosen, 1):
        write(folder / f"game-{number:02}.json", pinned(each.game, each.moves))
    print(f"Pinned {len(chosen)} games in {folder}.")


if __name__ == "__main__":
    main()
