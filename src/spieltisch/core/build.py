"""Which release and which build this is."""

import functools
import logging
from importlib import metadata

from spieltisch.core import state

VERSION = metadata.version("spieltisch")
COMPILED = not state.__file__.endswith(".py")


@functools.cache
def mention_if_interpreted() -> None:
    """Say once that the engines are slow. It goes to standard error unless logging is set up."""
    if not COMPILED:
        logging.getLogger("spieltisch").warning(
            "Spieltisch runs interpreted, so engines are slower and bots weaker. "
            "To compile it, install a C compiler and then install Spieltisch again."
        )
