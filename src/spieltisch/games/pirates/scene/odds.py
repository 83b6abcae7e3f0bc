"""The exact chance of beating a fort."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from spieltisch.games.pirates.pack.codes import COLOURS, DIE_FACES, Per, Power
from spieltisch.games.pirates.rules.dice import rerolls_of
from spieltisch.games.pirates.rules.forts import firepower, most_bribes, strength
from spieltisch.games.pirates.rules.state import PiratesState


@dataclass(frozen=True, eq=False)
class FortOdds:
    """Equal odds are mostly one cached object, so identity serves as a quick key."""

    need: int
    """The least that the chosen die must show."""
    without_bribes: Fraction
    """The chance of beating the fort with a die alone."""
    with_bribes: Fraction
    """The chance if the pirate pays every bribe that they can afford, and uses the Ram."""


def roll_chance(need: int, rolls: int) -> Fraction:
    """The chance that any of the three dice shows at least `need`, in any of `rolls` rolls."""
    miss = Fraction(min(max(need - 1, 0), DIE_FACES), DIE_FACES)
    return 1 - miss ** (COLOURS * rolls)


def most_weakening(state: PiratesState) -> int:
    """By how much the active pirate can weaken a fort after choosing a die."""
    ram = state.me.powers[Power.RAM] if state.me.tally[Per.RUM] else 0
    return ram + most_bribes(state, state.me)


def fort_odds(state: PiratesState, fort: int, weakened: int = 0, rolls: int | None = None) -> FortOdds:
    """The active pirate's odds, if they roll again whenever no die is high enough. `rolls` defaults to
    their first roll and all their re-rolls.
    """
    rolls = 1 + rerolls_of(state) if rolls is None else rolls
    need = strength(state, state.me, fort, weakened) - firepower(state.me)
    return _odds(need, most_weakening(state), rolls)


@lru_cache(maxsize=256)
def _odds(need: int, weakening: int, rolls: int) -> FortOdds:
    return FortOdds(need, roll_chance(need, rolls), roll_chance(need - weakening, rolls))


def percent(odds: Fraction) -> int:
    """The chance as a rounded percentage. It is 0 only if impossible, and 100 only if certain."""
    return int(odds * 100) if odds in (0, 1) else min(max(round(odds * 100), 1), 99)
