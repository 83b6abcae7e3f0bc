"""Tools that play and study whole games."""
