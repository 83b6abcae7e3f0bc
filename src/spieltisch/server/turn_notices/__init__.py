"""Tell people that it is their turn."""
