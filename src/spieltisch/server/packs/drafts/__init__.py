"""Unsaved work in the editors, which is kept for its person so that any of their devices can go on."""
