"""The entries that a player can look up."""

from spieltisch.core.lookup import Lookup


class HavalandiLookup(Lookup):
    pass
