"""The parts of the table's pages, rendered as HTML."""
