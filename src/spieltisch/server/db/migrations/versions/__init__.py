"""One module for each revision of the database. A released one never changes."""
