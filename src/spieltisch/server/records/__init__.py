"""Games that are over: replays, uploaded records, reviews, and new tables from their positions.

Worker processes import this package, so it imports nothing itself.
"""
