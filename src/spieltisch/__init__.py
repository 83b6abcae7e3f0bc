"""Modern board games for people, bots and researchers.

>>> import spieltisch
>>> state = spieltisch.load("havalandi", players=2).start()
"""

from spieltisch import deprecated, pickling
from spieltisch.bots import Bot, bot
from spieltisch.core.build import COMPILED, VERSION
from spieltisch.core.errors import (
    BadOption,
    BadPack,
    BadPosition,
    BadRecord,
    Error,
    IllegalMove,
    UnknownGame,
    UnreadableMove,
)
from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.records import Record
from spieltisch.core.registry import game_names, load, register
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.lab.analysis.hints import Hint, hint
from spieltisch.lab.analysis.review import review

__version__ = VERSION

deprecated.install()
pickling.install()

__all__ = [
    "CHANCE",
    "COMPILED",
    "OVER",
    "BadOption",
    "BadPack",
    "BadPosition",
    "BadRecord",
    "Bot",
    "Error",
    "Event",
    "Game",
    "Hint",
    "IllegalMove",
    "Record",
    "State",
    "UnknownGame",
    "UnreadableMove",
    "bot",
    "game_names",
    "hint",
    "load",
    "register",
    "review",
]
