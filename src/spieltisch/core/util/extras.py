"""A clear error for libraries that are missing because an optional extra is not installed."""

import contextlib
from collections.abc import Iterator

from spieltisch.core.errors import Error


class MissingExtra(Error, ImportError):
    """A library of an extra is not installed."""


@contextlib.contextmanager
def requires_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap imports so that a missing library raises `MissingExtra`. `purpose` starts the message."""
    try:
        yield
    except ModuleNotFoundError as failure:
        raise MissingExtra(
            f"{purpose} needs {failure.name}, from the extra spieltisch[{extra}]. "
            f'In the folder that you cloned, run: python -m pip install ".[{extra}]"',
            name=failure.name,
        ) from None
