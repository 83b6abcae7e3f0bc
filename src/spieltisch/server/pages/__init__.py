"""The pages in the browser. They know no game: each game's scene draws itself into them."""

from spieltisch.server.pages.routes import mount

__all__ = ["mount"]
