"""A position as JSON data and as text, and loading one from the data."""
