"""Packs: a game's cards, boards and numbers as TOML data. Reading, checking, merging and writing them."""
