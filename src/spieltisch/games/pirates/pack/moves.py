"""Move ids and their texts. A move is a verb and a number: the index of what it names, or 0."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64


class Move:
    # Chance's.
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
    # The players'.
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


# By verb: its text, and the list of names that fills the gap.
NOTATION: Final = [
    ("half {}", "halves"),
    ("pick {}", "cards"),
    ("deal {}", "cards"),
    ("tile {}", "places"),
    ("fort {}", "forts"),
    ("side {}", "markets"),
    ("show {}", "figureheads"),
    ("draw {}", "quests"),
    ("board {}", "boards"),
    ("roll {}", "rolls"),
    ("roll {}", "faces"),
    ("reveal {}", "jordan_cards"),
    ("skip", ""),
    ("keep {}", "quests"),
    ("command {}", "boards"),
    ("leave", ""),
    ("swap {}", "seats"),
    ("pay {}", "seats"),
    ("cash", ""),
    ("buy {}", "places"),
    ("buy {} with rum", "places"),
    ("build {}", "places"),
    ("act", ""),
    ("do {}", "effects"),
    ("reroll", ""),
    ("die {}", "colours"),
    ("spend {}", "options"),
    ("treasure {}", "colours"),
    ("stow {}", "hideout"),
    ("fetch {}", "hideout"),
    ("fetch loose {}", "colours"),
    ("bury {}", "burial"),
    ("cube {}", "colours"),
    ("explore {}", "spaces"),
    ("follow {}", "spaces"),
    ("back {}", "spaces"),
    ("visit {}", "spaces"),
    ("trade {}", "trades"),
    ("upgrade {}", "slots"),
    ("figurehead {}", "figureheads"),
    ("market {}", "markets"),
    ("at {}", "places"),
    ("trigger {}", "places"),
    ("quest {}", "quests"),
    ("blind quest", ""),
    ("refresh", ""),
    ("play {}", "quests"),
    ("buy rum", ""),
    ("activate {}", "scrolls"),
    ("attack {}", "forts"),
    ("bribe doubloons", ""),
    ("bribe points", ""),
    ("ram", ""),
    ("sail {}", "places"),
]


@final
class Moves:
    def __init__(self, names: dict[str, list[str]]) -> None:
        texts: list[str] = []
        first: list[int] = []
        verbs: list[int] = []
        for verb, (text, named) in enumerate(NOTATION):
            first.append(len(texts))
            for name in names[named] if named else [""]:
                texts.append(text.format(name))
                verbs.append(verb)
        # Each list of names, which positions are written in too.
        self.names: Final = names
        self.texts: Final = texts
        self.first: Final = vec[i64](first)
        self.verb: Final = vec[i64](verbs)
