"""The database: one interface, its SQLite and PostgreSQL sides, and the schema that they share."""
