"""Training of a game's evaluation: self-play and fitting, in turns."""
