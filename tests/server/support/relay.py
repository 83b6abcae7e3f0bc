"""Relay: a game with one move for each thing that the server treats differently, and no luck that matters.

step     scores a point, and the turn goes on
lean     makes no event, and the turn goes on
mutter   makes an event that only the player sees
peek     shows a secret
toss     rolls in the middle of the turn
corner   leaves the player one move, `escape`
hide     does too, but others must not learn that
end      ends the turn, and a roll starts the next
pass     ends the turn without a roll
shove    does too, and leaves the next player only `escape`
tiptoe   does too, and leaves the next player only `lean`
finish   ends the game

The seats in the option `simple` can only `end` or `leave`, which is the same, so a bot there is predictable.
"""

import os
import time
from typing import Literal

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch import CHANCE, OVER, Event, Game, State
from spieltisch.core.box import Box, Credits
from spieltisch.core.packs.model import Pack
from spieltisch.core.schema import Schema

ENDING = ("end", "pass", "shove", "tiptoe")
FREE = ("step", "lean", "mutter", "peek", "toss", "corner", "hide", *ENDING, "finish")
SIMPLE = ("end", "leave")
ROLLS = ("roll 1", "roll 2")
PHASE_AFTER = {
    "toss": "tossing",
    "corner": "cornered",
    "shove": "cornered",
    "hide": "hidden",
    "tiptoe": "leaning",
    "end": "rolling",
    "leave": "rolling",
    "finish": "over",
}


class Options(Schema):
    players: int = 2
    simple: tuple[int, ...] = ()
    fault: Literal["raise", "exit", "hang"] | None = None
    """What happens to the process that unpickles a state, which is a bot's."""


class RelayPack(Pack):
    points: int


class RelayState(State):
    def __init__(self, game, turn, phase, scores):
        super().__init__(game, vec[i64](scores))
        self.turn = turn
        self.enter(phase)

    def enter(self, phase):
        self.phase = phase
        self.actor = {"rolling": CHANCE, "tossing": CHANCE, "over": OVER}.get(phase, self.turn)

    def legal(self, choices):
        free = SIMPLE if self.turn in self.game.simple else FREE
        by_phase = {"free": free, "leaning": ("lean",), "cornered": ("escape",), "hidden": ("escape",)}
        for move in by_phase.get(self.phase, ROLLS):
            choices.add(self.game.action(move))

    def step(self, action):
        move = self.game.texts[action].split()[0]
        points = self.game.points if move == "step" else 0
        self.points[self.turn] += points
        if move == "mutter":
            self.tell(Event(move, self.turn, audience=1 << self.turn))
        elif move != "lean":
            self.tell(Event(move, self.turn, points, reveals=move == "peek"))
        if move in (*ENDING, *SIMPLE):
            self.turn = (self.turn + 1) % self.game.players
        self.enter(PHASE_AFTER.get(move, "free"))

    def choices_are_secret(self):
        return self.phase == "hidden"

    def between_turns(self):
        return self.phase == "rolling"

    def clone(self):
        return RelayState(self.game, self.turn, self.phase, self.scores)

    def dump(self):
        return {"turn": self.turn, "phase": self.phase, "scores": self.scores}

    def seen(self, seat):
        return {"viewer": seat if seat >= 0 else None, "turn": self.turn}


class Relay(Game):
    def __init__(self, setup, options, pack):
        self.simple, self.fault, self.points = options.simple, options.fault, pack.points
        super().__init__(setup, options.players, [*ROLLS, *FREE, "leave", "escape"], 10_000)

    def start(self):
        """One player has an opponent that the rules run."""
        return RelayState(self, 0, "rolling", [0] * max(2, self.players))

    def position(self, data):
        if self.fault == "raise":
            raise RuntimeError("The bot has tripped.")
        if self.fault == "exit":
            os._exit(1)
        if self.fault == "hang":
            time.sleep(600)
        return RelayState(self, **data)


class RelayBox(Box):
    name = "relay"
    title = "Relay"
    credits = Credits(("Spieltisch",), ("Spieltisch",), 2026)
    players = range(1, 4)

    def options_schema(self):
        return Options

    def pack_schema(self):
        return RelayPack

    def builtin_pack(self):
        return 'game = "relay"\nformat = 1\nname = "Relay"\npoints = 1\n'

    def build(self, setup, options, pack):
        return Relay(setup, options, pack)

    def trials(self):
        return []


BOX = RelayBox()
