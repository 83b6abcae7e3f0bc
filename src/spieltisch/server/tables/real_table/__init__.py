"""Tables at which people enter the rolls and draws of a game on cardboard."""
