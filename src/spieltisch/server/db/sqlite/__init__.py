"""The default database: one file, which one process uses."""
