"""The exact chance of beating a fort."""

from dataclasses import dataclass
from fractions import Fraction

from spieltisch.games.pirates.pack.codes import COLOURS, DIE_FACES, Per, Power
from spieltisch.games.pirates.rules.dice import rerolls_of
from spieltisch.games.pirates.rules.forts import firepower, most_bribes, strength
from spieltisch.games.pirates.rules.state import PiratesState


@dataclass(frozen=True)
class Odds:
    need: int
    """The least that the chosen die must show."""
    plain: Fraction
    bribing: Fraction
    """With every bribe in hand, and the Ram."""


def chance(need: int, rolls: int) -> Fraction:
    """That some die shows `need` or more in one of so many rolls of all three."""
    miss = Fraction(min(max(need - 1, 0), DIE_FACES), DIE_FACES)
    return 1 - miss ** (COLOURS * rolls)


def most_help(state: PiratesState) -> int:
    """How far the pirate at hand can weaken a fort after choosing a die."""
    ram = state.me.powers[Power.RAM] if state.me.tally[Per.RUM] else 0
    return ram + most_bribes(state, state.me)


def fort_odds(state: PiratesState, fort: int, weakened: int = 0, rolls: int | None = None) -> Odds:
    """For the pirate at hand, who rolls again whenever no die will do. `rolls` defaults to all they have."""
    rolls = 1 + rerolls_of(state) if rolls is None else rolls
    need = strength(state, state.me, fort, weakened) - firepower(state.me)
    return Odds(need, chance(need, rolls), chance(need - most_help(state), rolls))


def percent(odds: Fraction) -> int:
    """Rounded, but 0 only for the impossible and 100 only for the certain."""
    return int(odds * 100) if odds in (0, 1) else min(max(round(odds * 100), 1), 99)
