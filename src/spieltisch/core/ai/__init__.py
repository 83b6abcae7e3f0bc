"""Base classes that turn a position into numbers: the bots' evaluation and the researchers' observations."""
