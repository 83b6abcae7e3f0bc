"""Users' own packs, which are uploaded, checked, stored and chosen for tables.

Worker processes import this package, so it imports nothing itself.
"""
