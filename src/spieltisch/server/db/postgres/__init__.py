"""The database that several processes share. It needs the extra `postgres`."""
