"""Analysis for the coach: hints, reviews, luck and the probability of winning."""
