"""The house option `handicap`: extra points with which each player starts."""
