"""The list of finished games, and the results of those that were played on cardboard."""
