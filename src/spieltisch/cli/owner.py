def owner() -> None:
    """Print the link to the owner's page."""
