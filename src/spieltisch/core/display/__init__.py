"""A position outside the browser: as text, and as a drawing in a notebook."""
