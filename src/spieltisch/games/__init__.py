"""The games. Each registers a box through the entry point group `spieltisch.games`."""
