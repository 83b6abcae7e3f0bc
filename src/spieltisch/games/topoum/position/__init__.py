"""A position as JSON data and as text, and the way back from the data."""
