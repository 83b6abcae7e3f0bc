"""Move ids and their texts. A move is a verb and a number: the index of what it names, or 0."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.util.vecs import ints
from spieltisch.games.pirates.pack.codes import by_code


class Move:
    """The verbs of moves."""

    # Moves of chance.
    HALF: Final = 0
    PICK: Final = 1
    DEAL: Final = 2
    TILE: Final = 3
    FORT: Final = 4
    SIDE: Final = 5
    SHOW: Final = 6
    DRAW: Final = 7
    BOARD: Final = 8
    ROLL: Final = 9
    ISLAND_DIE: Final = 10
    REVEAL: Final = 11
    # Moves of the players.
    SKIP: Final = 12
    KEEP: Final = 13
    COMMAND: Final = 14
    LEAVE: Final = 15
    SWAP: Final = 16
    PAY: Final = 17
    CASH: Final = 18
    BUY: Final = 19
    BUY_WITH_RUM: Final = 20
    BUILD: Final = 21
    ACT: Final = 22
    DO: Final = 23
    REROLL: Final = 24
    DIE: Final = 25
    SPEND: Final = 26
    TREASURE: Final = 27
    STOW: Final = 28
    FETCH: Final = 29
    FETCH_LOOSE: Final = 30
    BURY: Final = 31
    CUBE: Final = 32
    EXPLORE: Final = 33
    FOLLOW: Final = 34
    BACK: Final = 35
    VISIT: Final = 36
    TRADE: Final = 37
    UPGRADE: Final = 38
    FIGUREHEAD: Final = 39
    MARKET: Final = 40
    AT: Final = 41
    TRIGGER: Final = 42
    QUEST: Final = 43
    BLIND_QUEST: Final = 44
    REFRESH: Final = 45
    PLAY: Final = 46
    BUY_RUM: Final = 47
    ACTIVATE: Final = 48
    ATTACK: Final = 49
    BRIBE_DOUBLOONS: Final = 50
    BRIBE_POINTS: Final = 51
    RAM: Final = 52
    SAIL: Final = 53


# Each verb's text, and the list of names that fills its gap. Move ids are given out in this order.
NOTATION: Final = {
    Move.HALF: ("half {}", "halves"),
    Move.PICK: ("pick {}", "cards"),
    Move.DEAL: ("deal {}", "cards"),
    Move.TILE: ("tile {}", "places"),
    Move.FORT: ("fort {}", "forts"),
    Move.SIDE: ("side {}", "markets"),
    Move.SHOW: ("show {}", "figureheads"),
    Move.DRAW: ("draw {}", "quests"),
    Move.BOARD: ("board {}", "boards"),
    Move.ROLL: ("roll {}", "rolls"),
    Move.ISLAND_DIE: ("roll {}", "faces"),
    Move.REVEAL: ("reveal {}", "jordan_cards"),
    Move.SKIP: ("skip", ""),
    Move.KEEP: ("keep {}", "quests"),
    Move.COMMAND: ("command {}", "boards"),
    Move.LEAVE: ("leave", ""),
    Move.SWAP: ("swap {}", "seats"),
    Move.PAY: ("pay {}", "seats"),
    Move.CASH: ("cash", ""),
    Move.BUY: ("buy {}", "places"),
    Move.BUY_WITH_RUM: ("buy {} with rum", "places"),
    Move.BUILD: ("build {}", "places"),
    Move.ACT: ("act", ""),
    Move.DO: ("do {}", "effects"),
    Move.REROLL: ("reroll", ""),
    Move.DIE: ("die {}", "colours"),
    Move.SPEND: ("spend {}", "options"),
    Move.TREASURE: ("treasure {}", "colours"),
    Move.STOW: ("stow {}", "hideout"),
    Move.FETCH: ("fetch {}", "hideout"),
    Move.FETCH_LOOSE: ("fetch loose {}", "colours"),
    Move.BURY: ("bury {}", "burial"),
    Move.CUBE: ("cube {}", "colours"),
    Move.EXPLORE: ("explore {}", "spaces"),
    Move.FOLLOW: ("follow {}", "spaces"),
    Move.BACK: ("back {}", "spaces"),
    Move.VISIT: ("visit {}", "spaces"),
    Move.TRADE: ("trade {}", "trades"),
    Move.UPGRADE: ("upgrade {}", "slots"),
    Move.FIGUREHEAD: ("figurehead {}", "figureheads"),
    Move.MARKET: ("market {}", "markets"),
    Move.AT: ("at {}", "places"),
    Move.TRIGGER: ("trigger {}", "places"),
    Move.QUEST: ("quest {}", "quests"),
    Move.BLIND_QUEST: ("blind quest", ""),
    Move.REFRESH: ("refresh", ""),
    Move.PLAY: ("play {}", "quests"),
    Move.BUY_RUM: ("buy rum", ""),
    Move.ACTIVATE: ("activate {}", "scrolls"),
    Move.ATTACK: ("attack {}", "forts"),
    Move.BRIBE_DOUBLOONS: ("bribe doubloons", ""),
    Move.BRIBE_POINTS: ("bribe points", ""),
    Move.RAM: ("ram", ""),
    Move.SAIL: ("sail {}", "places"),
}


@final
class Moves:
    """All moves of one game, numbered from 0."""

    def __init__(self, names: dict[str, list[str]]) -> None:
        texts: list[str] = []
        first: dict[int, int] = {}
        verbs: list[int] = []
        for verb, (text, named) in NOTATION.items():
            first[verb] = len(texts)
            for name in names[named] if named else [""]:
                texts.append(text.format(name))
                verbs.append(verb)
        # The names of each kind of piece, by index. Dumps and views use them too.
        self.names: Final = names
        # By move id: its text and its verb.
        self.texts: Final = texts
        self.verb: Final = vec[i64](verbs)
        # By verb: the id of its move with the number 0.
        self.first: Final = ints(by_code(first))
