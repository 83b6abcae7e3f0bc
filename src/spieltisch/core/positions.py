"""Checks for reading a dumped position."""

from collections.abc import Sequence

from spieltisch.core.errors import BadPosition, did_you_mean, quoted


def require(holds: object, rule: str) -> None:
    """Raise `BadPosition`, naming the rule, unless the condition holds."""
    if not holds:
        raise BadPosition(f"The position is impossible: {rule}.")


def index_of(name: object, names: Sequence[object], kind: str) -> int:
    """The index of `name` in `names`. Raises `BadPosition` if it is not there."""
    if not isinstance(name, (str, int)) or name not in names:
        words = [each for each in names[:1000] if isinstance(each, str)]
        advice = f" {did_you_mean(name, words)}" if words else ""
        raise BadPosition(f"The position is impossible: {quoted(name)} is none of its {kind}.{advice}")
    return names.index(name)
