"""Users' own packs: uploaded, vetted, kept, and chosen for tables.

Worker processes import this package, so it imports nothing itself.
"""
