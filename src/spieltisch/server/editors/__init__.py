"""The pages on which a pack is edited, and the editor of components, which knows no game.

A draft is the pack being edited. Worker processes import this package, so it imports nothing itself.
"""
