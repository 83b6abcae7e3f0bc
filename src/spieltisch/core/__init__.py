"""What all games share: the protocol, chance, events, geometry, packs, records and scenes."""
