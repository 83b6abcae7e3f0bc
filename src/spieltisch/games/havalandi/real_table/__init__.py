"""What a table with real dice and cards needs to know of the game."""

from spieltisch.core.real_table import RealTable


class HavalandiRealTable(RealTable):
    pass
