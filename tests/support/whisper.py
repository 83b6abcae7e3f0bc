"""Whisper: a tiny interpreted game with secrets, on nothing but the public base classes.

Each player draws two cards in secret, and then they play them in turn. The highest card of each round
scores its number.
"""

from typing import Literal

from librt.vecs import vec
from mypy_extensions import i64
from pydantic import Field

from spieltisch import CHANCE, OVER, BadPosition, Event, Game, State
from spieltisch.core.box import Box, Credits
from spieltisch.core.packs.model import Pack
from spieltisch.core.schema import Schema, checked

HAND = 2


class Options(Schema):
    players: int = Field(default=2, ge=2, le=3)


class WhisperPack(Pack):
    cards: int = Field(ge=7, le=20)


class Position(Schema):
    game: Literal["whisper"]
    hands: list[list[int]]
    played: list[int]
    scores: list[int]


class WhisperState(State):
    def __init__(self, game, hands, played, scores):
        super().__init__(game, vec[i64](scores))
        self.hands = [sorted(hand) for hand in hands]
        self.played = list(played)
        self.find_actor()

    def find_actor(self):
        players = self.game.players
        if len(self.played) == HAND * players:
            self.actor = OVER
        elif not self.played and len(self.hands[-1]) < HAND:
            self.actor = CHANCE
        else:
            self.actor = len(self.played) % players

    def deck(self):
        drawn = {*self.played, *(card for hand in self.hands for card in hand)}
        return [card for card in self.game.cards if card not in drawn]

    def legal(self, choices):
        verb, cards = ("draw", self.deck()) if self.actor == CHANCE else ("play", self.hands[self.actor])
        for card in cards:
            choices.add(self.game.action(f"{verb} {card}"))

    def step(self, action):
        card = int(self.game.texts[action].split()[1])
        if self.actor == CHANCE:
            seat = next(seat for seat, hand in enumerate(self.hands) if len(hand) < HAND)
            self.hands[seat] = sorted([*self.hands[seat], card])
            self.tell(Event("draw", seat))
            self.tell(Event("drawn", seat, facts={"card": card}, audience=1 << seat))
        else:
            self.hands[self.actor].remove(card)
            self.played.append(card)
            self.tell(Event("play", self.actor, facts={"card": card}, reveals=True))
            if len(self.played) % self.game.players == 0:
                trick = self.played[-self.game.players :]
                self.points[trick.index(max(trick))] += max(trick)
                self.tell(Event("trick", trick.index(max(trick)), max(trick)))
        self.find_actor()

    def redeal(self, seat, rng):
        sizes = {other: len(hand) for other, hand in enumerate(self.hands) if other != seat}
        for other in sizes:
            self.hands[other] = []
        unseen = self.deck()
        for other, size in sizes.items():
            self.hands[other] = sorted(unseen.pop(rng.below(len(unseen))) for _ in range(size))

    def clone(self):
        return WhisperState(self.game, self.hands, self.played, self.scores)

    def dump(self):
        hands = [list(hand) for hand in self.hands]
        return {"game": "whisper", "hands": hands, "played": list(self.played), "scores": self.scores}

    def seen(self, seat):
        return {
            "hand": list(self.hands[seat]) if seat >= 0 else None,
            "hand_sizes": [len(hand) for hand in self.hands],
            "played": list(self.played),
            "scores": self.scores,
        }

    def pieces(self):
        return {"cards": len(self.deck()) + len(self.played) + sum(map(len, self.hands))}


class Whisper(Game):
    def __init__(self, setup, options, pack):
        self.cards = range(1, pack.cards + 1)
        texts = [f"{verb} {card}" for verb in ("draw", "play") for card in self.cards]
        super().__init__(setup, options.players, texts, 2 * HAND * options.players)

    def start(self):
        return WhisperState(self, [[]] * self.players, [], [0] * self.players)

    def position(self, data):
        position = checked(Position, data, BadPosition, "The position")
        return WhisperState(self, position.hands, position.played, position.scores)


class WhisperBox(Box):
    name = "whisper"
    title = "Whisper"
    credits = Credits(("Spieltisch",), ("Spieltisch",), 2026)
    players = range(2, 4)
    secrets = True

    def options_schema(self):
        return Options

    def pack_schema(self):
        return WhisperPack

    def builtin_pack(self):
        return 'game = "whisper"\nformat = 1\nname = "Eight cards"\ncards = 8\n'

    def build(self, setup, options, pack):
        return Whisper(setup, options, pack)

    def trials(self):
        return [{"players": players} for players in self.players]


BOX = WhisperBox()
