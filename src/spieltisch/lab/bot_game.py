"""One game between bots, from its start to its end."""

import random
from collections.abc import Sequence
from typing import Protocol

from spieltisch.bots.levels import Bot, SearchResult
from spieltisch.core.game import Game
from spieltisch.core.records import LONGEST_NAME, Record
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.lab.agents import Agent, AgentFailed
from spieltisch.lab.search_results import search_result, think_method


class Player(Protocol):
    def choose(self, state: State) -> int: ...


class BotGame:
    """Plays one game between `players`, who are listed by seat. `luck` makes chance's moves.

    Subclasses override `decide` and `make` to collect data.
    """

    def __init__(self, game: Game, players: Sequence[Player], luck: random.Random) -> None:
        self.state = game.start()
        self.players = players
        self.luck = luck
        self.actions: list[int] = []

    def play(self) -> State:
        """Play to the end and return the final state. An `AgentFailed` gets the record of the game so far."""
        state = self.state
        try:
            while (actor := state.actor) != OVER:
                action = state.sample(self.luck) if actor == CHANCE else self.decide(actor)
                self.make(action)
                self.actions.append(action)
        except AgentFailed as failure:
            seats = [{"bot": str(getattr(each, "name", "agent"))[-LONGEST_NAME:]} for each in self.players]
            moves = [state.game.texts[action] for action in self.actions]
            failure.record = Record.of(state.game, moves, seats).as_json()
            raise
        return state

    def decide(self, seat: int) -> int:
        return self.players[seat].choose(self.state)

    def think(self, seat: int) -> SearchResult:
        """The seat's move, with the statistics of its search if its player has `think`."""
        state, player = self.state, self.players[seat]
        if isinstance(player, Bot | Agent):
            return player.think(state)
        think = think_method(player)
        return (think and search_result(state, think(state))) or SearchResult.plain(player.choose(state))

    def make(self, action: int) -> None:
        self.state.apply(action)
