"""Worker processes for bots, hints, reviews and checks."""
