"""The layout, scripts and styles that all pages share, and the site-wide pages. None of them knows a game."""
