"""Effects that the table may take first, since they never pay more later."""

from spieltisch.games.pirates.pack.codes import NONE, is_doubloons_or_points, is_list
from spieltisch.games.pirates.pack.content import CompiledEffect


def is_fixed_gain(effect: CompiledEffect) -> bool:
    """Whether the effect gives only doubloons and points, in amounts that nothing can change."""
    if is_list(effect.verb):
        return all(is_fixed_gain(part) for part in effect.parts)
    return is_doubloons_or_points(effect.verb) and effect.per == NONE
