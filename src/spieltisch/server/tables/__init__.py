"""Games in progress. Worker processes import this package, so it imports nothing itself."""
