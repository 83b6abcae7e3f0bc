"""A position as numbers: the evaluation for bots and the observations for research. It is compiled."""
