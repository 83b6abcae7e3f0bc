"""The web server. Worker processes import this package, so it imports nothing itself."""
