"""The installed version, and whether the engines are compiled."""

import functools
import logging
import os
from importlib import metadata

from spieltisch.core import state

VERSION = metadata.version("spieltisch")
COMPILED = not state.__file__.endswith(".py")


@functools.cache
def mention_if_interpreted() -> None:
    """Log a warning, once, if the engines are not compiled. Without logging set up it goes to stderr."""
    # While ./play compiles, it says so itself.
    if not COMPILED and "SPIELTISCH_COMPILING" not in os.environ:
        logging.getLogger("spieltisch").warning(
            "Spieltisch runs interpreted, so engines are slower and bots weaker. "
            "To compile it, install a C compiler and then install Spieltisch again."
        )
