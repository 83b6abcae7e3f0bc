"""What the coach works out: hints, reviews, luck and the probability of winning."""
