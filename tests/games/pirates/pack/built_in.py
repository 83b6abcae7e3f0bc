"""The built-in pack, as TOML data and as a checked model."""

import tomllib

from spieltisch.games.pirates import BOX
from spieltisch.games.pirates.pack.schema import PiratesPack

DATA = tomllib.loads(BOX.builtin_pack())
PACK = PiratesPack.model_validate(DATA)


def pieces(table, expansion, **wanted):
    """The pieces of the expansion, or of the base game, that have the wanted values."""
    return [
        piece
        for piece in table.values()
        if piece.expansion == expansion and all(getattr(piece, name) == wanted[name] for name in wanted)
    ]
