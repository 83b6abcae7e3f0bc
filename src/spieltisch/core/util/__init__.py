"""Helpers that know no game: bit sets, vectors, random numbers, hex geometry and files."""
