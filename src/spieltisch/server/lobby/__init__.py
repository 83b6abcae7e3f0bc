"""A person's games and the listed tables, for the start page."""
