"""The clicks that two people at one screen need to play recorded games at the table.

    .check/bin/python benchmarks/clicks.py FOLDER [--games 5] [--bot medium] [--only pirates] [--details]

It plays the records in FOLDER, and first has the bot play those that are missing. To compare with release
69cc872, run it with that release's Python first, and then with this one on the same folder.

The games go through a server in this process, with the options that the pages choose. A click is a target, a
button, a pick that leads to one, Continue, or the curtain. Each choice takes the fewest that its page offers.
"""

import argparse
import contextlib
import json
import random
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from unittest import mock

from fastapi.testclient import TestClient

import spieltisch
from spieltisch import CHANCE, OVER, Record, State
from spieltisch.core import scene
from spieltisch.server.app import create_app
from spieltisch.server.timing import Timing

GAMES = ("havalandi", "pirates", "topoum")
KINDS = ("target", "button", "pick", "continue", "curtain")
NAMES = ("Ann", "Ben")
ITERATIONS = 200
MOST_PICKS = 20
# Release 69cc872 has none of the options that the pages choose today, and another name for `seat_view`.
IS_OLD = not hasattr(scene, "seat_view")
OPTIONS = {"hold": True} if IS_OLD else {"hold": True, "auto_moves": True, "hold_last_move": True}
seat_view = getattr(scene, "glance" if IS_OLD else "seat_view")


@dataclass
class Decision:
    """A recorded move of a player, with the moves that were legal then."""

    move: str
    legal: set[str]

    def fits(self, legal: set[str]) -> bool:
        return self.move in legal and len(self.legal & legal) >= min(2, len(self.legal), len(legal))


@dataclass
class Way:
    """A player's moves up to a roll, a draw or the end of the turn."""

    moves: list[str]
    asked: int
    """How many of them the player has yet to choose."""
    end: dict[str, Any]


class Page(HTMLParser):
    """The attributes of all that can be clicked in a drawing."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.elements: list[dict[str, Any]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.elements.append(dict(attrs))

    def having(self, attribute: str) -> list[dict[str, Any]]:
        return [element for element in self.elements if attribute in element]


class RecordedGame:
    """What is left of a record. The table may make a turn's moves in another order, or fewer of them."""

    def __init__(self, record: Record) -> None:
        self.state = record.load().start()
        self.turns: list[tuple[int, list[Decision]]] = []
        self.fractions: list[float] = []
        """For each of chance's moves, a random number that leads to it."""
        state = self.state.clone()
        for move in record.moves:
            if state.actor == CHANCE:
                odds, action = dict(state.odds()), state.game.action(move)
                self.fractions.append(sum(odds[each] for each in odds if each < action) + odds[action] / 2)
            else:
                if not self.turns or self.turns[-1][0] != state.actor:
                    self.turns.append((state.actor, []))
                self.turns[-1][1].append(Decision(move, set(state.moves())))
            state.play(move)
        self.scores = state.scores
        self.made = 0

    def follow(self, moves: list[str]) -> None:
        """Catch up with all the moves that the table has made."""
        for move in moves[self.made :]:
            if self.state.actor != CHANCE:
                _strike(self._turn(), self.state, move)
            self.state.play(move)
        self.made = len(moves)

    def upcoming(self, first: Sequence[str] = ()) -> Way | None:
        """The way on that begins with the moves `first`, and then follows the record. None if it cannot."""
        state, turn, moves, asked = self.state.clone(), list(self._turn()), list[str](), 0
        while state.actor == self.state.actor:
            legal = set(state.moves())
            move = first[len(moves)] if len(moves) < len(first) else _automatic_move(state)
            if move is None:
                move, asked = next((each.move for each in turn if each.fits(legal)), None), asked + 1
            if move is None:
                return None
            _strike(turn, state, move)
            moves.append(move)
            state.play(move)
        return Way(moves, asked, state.dump())

    def _turn(self) -> list[Decision]:
        while self.turns[0][0] != self.state.actor:
            del self.turns[0]
        return self.turns[0][1]


def _strike(turn: list[Decision], state: State, move: str) -> None:
    legal = set(state.moves())
    if made := next((each for each in turn if each.move == move and each.fits(legal)), None):
        turn.remove(made)


def _automatic_move(state: State) -> str | None:
    if len(state.moves()) == 1:
        return state.moves()[0]
    action = None if IS_OLD else state.game.box.automatic_move(state)
    return None if action is None else state.game.texts[action]


class Sitting:
    """One recorded game at a table, clicked through."""

    def __init__(self, client: TestClient, data: Path, record: Record, game: RecordedGame) -> None:
        self.clicks: Counter[str] = Counter()
        self.verbs: Counter[str] = Counter()
        self._client, self._data, self._game, self._present = client, data, game, {}
        body = {"game": record.game, "seats": [{"name": name, "screen": "one"} for name in NAMES], **OPTIONS}
        body |= {} if IS_OLD else {"rules": game.state.game.setup.revision}
        made = client.post("/api/tables", json=body).raise_for_status().json()
        self._id, self._headers = made["id"], {"Authorization": f"Bearer {made['seats'][0]['token']}"}

    def play(self) -> None:
        while not (seen := self._get(f"/api/tables/{self._id}"))["over"]:
            self._game.follow(self._moves())
            if seen["held"]:
                self.clicks["continue"] += 1
                self._post("continue", version=seen["version"])
                continue
            if self._present.get("present") != seen["actor"]:
                self._present = {}
            self._choose(seen["version"])
        if seen["scores"] != self._game.scores:
            print(f"  The table's moves changed the scores from {self._game.scores} to {seen['scores']}.")

    def _choose(self, version: int) -> None:
        state, pick = self._game.state, ""
        upcoming = self._game.upcoming()
        assert upcoming, f"The record has none of {state.moves()}."
        for _ in range(MOST_PICKS):
            page = Page(self._get(f"/tables/{self._id}/drawing", pick=pick, **self._present)["html"])
            if any(element["id"] == "curtain" for element in page.having("id")) or not (
                page.having("data-moves") or page.having("data-pick")
            ):
                self.clicks["curtain"] += 1
                self._present = {"present": state.actor}
            elif target := self._best_target(page, upcoming):
                moves = json.loads(target["data-moves"])
                self.clicks["button" if target.get("id", "").startswith("prompt-") else "target"] += 1
                self.verbs[moves[0].split()[0]] += 1
                ending = {"hold": False} if "data-ends-turn" in target else {}
                return self._post("moves", version=version, moves=moves, **ending)
            else:
                self.clicks["pick"] += 1
                seen = seat_view(state, state.actor, NAMES, pick=pick)
                pick = state.game.box.coach().pick_towards(seen, upcoming.moves)
        raise AssertionError(f"No click leads to {upcoming.moves}.")

    def _best_target(self, page: Page, recorded: Way) -> dict[str, Any] | None:
        """Of the targets that lead to the record's result, the one that leaves the least to choose."""
        ranked = []
        for target in page.having("data-moves"):
            way = self._game.upcoming(json.loads(target["data-moves"]))
            if way and way.end == recorded.end:
                ranked.append(
                    ((way.asked, way.moves != recorded.moves, "data-ends-turn" not in target), target)
                )
        return min(ranked, key=lambda each: each[0])[1] if ranked else None

    def _moves(self) -> list[str]:
        """The API keeps the record of a running game secret, so this reads the database."""
        with contextlib.closing(sqlite3.connect(self._data / "spieltisch.sqlite")) as database:
            query = "SELECT text FROM moves WHERE table_id = ? ORDER BY number"
            return [text for (text,) in database.execute(query, (self._id,))]

    def _get(self, path: str, **query: object) -> Any:
        return self._client.get(path, params=query, headers=self._headers).raise_for_status().json()

    def _post(self, call: str, **body: object) -> None:
        self._client.post(
            f"/api/tables/{self._id}/{call}", json=body, headers=self._headers
        ).raise_for_status()


def records(folder: Path, name: str, level: str, count: int) -> Iterator[Record]:
    for seed in range(count):
        path = folder / f"{name}-{level}-{seed}.json"
        if not path.exists():
            game, rng = spieltisch.load(name, players=len(NAMES)), random.Random(seed)
            state, moves, bot = game.start(), [], spieltisch.bot(level, seed=seed, iterations=ITERATIONS)
            while state.actor != OVER:
                moves.append(game.texts[state.sample(rng) if state.actor == CHANCE else bot.choose(state)])
                state.play(moves[-1])
            Record.of(game, moves).write(path)
        yield Record.read(path)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--bot", default="medium")
    parser.add_argument("--only", choices=GAMES)
    parser.add_argument("--details", action="store_true", help="also count the clicks by their move's verb")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    print(f"{'Clicks a game':<14}" + "".join(f"{kind:>10}" for kind in (*KINDS, "all")))
    with (
        tempfile.TemporaryDirectory() as data,
        TestClient(create_app(Path(data), Timing(hold=3600))) as client,
    ):
        for name in [arguments.only] if arguments.only else GAMES:
            clicks, verbs = Counter[str](), Counter[str]()
            for record in records(arguments.folder, name, arguments.bot, arguments.games):
                game = RecordedGame(record)
                with mock.patch.object(random.SystemRandom, "random", side_effect=game.fractions):
                    sitting = Sitting(client, Path(data), record, game)
                    sitting.play()
                clicks, verbs = clicks + sitting.clicks, verbs + sitting.verbs
            figures = [*(clicks[kind] for kind in KINDS), clicks.total()]
            print(f"{name:<14}" + "".join(f"{figure / arguments.games:>10.1f}" for figure in figures))
            if arguments.details:
                print(
                    "  " + ", ".join(f"{verb} {n / arguments.games:.1f}" for verb, n in verbs.most_common())
                )


if __name__ == "__main__":
    main()
