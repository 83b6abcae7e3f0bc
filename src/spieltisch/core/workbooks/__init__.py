"""A pack as a spreadsheet: a sheet for each kind of component, and one for all other values."""
