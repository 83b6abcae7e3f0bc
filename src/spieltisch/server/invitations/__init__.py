"""Tables that wait for their players."""
