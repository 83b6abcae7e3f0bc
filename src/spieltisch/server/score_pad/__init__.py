"""Score a game that was played on cardboard."""
