"""The numbers that stand for terrains and end cards in the rules, and their names in packs and views.

Move ids, observations and the bots' weights are laid out by these numbers, so they must not change.
"""

from typing import Final

GRAVEL: Final = 0
MEADOW: Final = 1
TULIPS: Final = 2
SAND: Final = 3
PAVILION: Final = 4
TERRAIN_NAMES: Final = {
    GRAVEL: "gravel",
    MEADOW: "meadow",
    TULIPS: "tulips",
    SAND: "sand",
    PAVILION: "pavilion",
}
TERRAIN_OF_LETTER: Final = {"g": GRAVEL, "m": MEADOW, "t": TULIPS, "s": SAND}
LETTER_OF_TERRAIN: Final = {terrain: letter for letter, terrain in TERRAIN_OF_LETTER.items()}

# A pavilion's colour is its digit on the map.
COLOUR_COUNT: Final = 10

EDGE: Final = 0
BRIDGE: Final = 1
PAVILIONS: Final = 2
FLEET: Final = 3
ON_GRAVEL: Final = 4
MAJORITY: Final = 5
SOLITUDE: Final = 6
CARD_COUNT: Final = 7
CARD_NAMES: Final = {
    EDGE: "edge",
    BRIDGE: "bridge",
    PAVILIONS: "pavilions",
    FLEET: "fleet",
    ON_GRAVEL: "gravel",
    MAJORITY: "majority",
    SOLITUDE: "solitude",
}
CARD_CODES: Final = {name: card for card, name in CARD_NAMES.items()}

# The neutral balloons belong to a fifth seat, which never plays.
NEUTRAL: Final = 4
# In place of a site, for a balloon that is not on the board.
NOWHERE: Final = -1
