"""The game's components as data: the built-in pack, its schema, and the checks of a user's pack."""
