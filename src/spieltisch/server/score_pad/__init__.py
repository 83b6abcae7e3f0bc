"""For the real table."""
