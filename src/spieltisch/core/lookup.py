"""The entries that a player can look up."""


class Lookup:
    pass
