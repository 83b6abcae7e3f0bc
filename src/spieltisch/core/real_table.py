"""What a table with real dice and cards needs to know of the game."""


class RealTable:
    pass
