"""Names by which a reader can tell the seats apart."""

from collections.abc import Sequence


def numbered(names: Sequence[str]) -> list[str]:
    """Equal names get a number each."""
    return [
        f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]
