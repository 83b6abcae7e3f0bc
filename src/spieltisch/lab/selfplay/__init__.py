"""Self-play data for training: what a seat saw, what the search made of it, and how the game ended."""
