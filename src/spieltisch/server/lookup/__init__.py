"""The quick look-up of cards and icons at the real table."""
