"""Balance reports on the versions of uploaded packs, which are made in the background."""
