"""The club's password, and the owner's page."""
