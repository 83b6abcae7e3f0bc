"""Positions as JSON data and as text, loading them, and the reasons why a move is illegal."""
