"""A game as plain text: its name and options on top, and then its moves, as a person would note them."""
