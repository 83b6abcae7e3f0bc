"""All that one seat owns, apart from its points and quests."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.util.bits import bit, with_bit
from spieltisch.core.util.vecs import plus
from spieltisch.games.pirates.pack.codes import NONE, START_SPACE, TALLY_SIZE, Per, Power, buried_counter
from spieltisch.games.pirates.pack.content import Asset, Content


def new_pirate(content: Content, seat: i64) -> Pirate:
    """A seat's pirate at the start of the game."""
    pirate = Pirate(
        seat,
        tally=vec[i64]([0] * TALLY_SIZE),
        powers=vec[i64]([0] * Power.COUNT),
        assets=vec[i64](),
        covers=vec[i64]([NONE] * len(content.hideout)),
    )
    pirate.ship = content.chart.start
    pirate.doubloons = 0 if seat == content.jordan else content.numbers.starting_doubloons[seat]
    pirate.options = content.common_options
    pirate.hideout = content.common_hideout
    pirate.burial = content.common_burial
    return pirate


@final
class Pirate:
    def __init__(
        self, seat: i64, tally: vec[i64], powers: vec[i64], assets: vec[i64], covers: vec[i64]
    ) -> None:
        self.seat: Final = seat
        # How many the pirate has of each of `TALLIED_COUNTERS`.
        self.tally: Final = tally
        # These three are shared between clones, so they are replaced and never changed.
        self.powers = powers
        self.assets = assets
        # By bonus space of the hideout, the colour of the treasure on it.
        self.covers = covers
        self.doubloons: i64 = 0
        self.ship: i64 = 0
        self.explorer: i64 = 0
        self.second_explorer: i64 = NONE
        # The two commander boards. Until the choice they are just the two that were dealt.
        self.front: i64 = NONE
        self.back: i64 = NONE
        # The quest put back at set-up, which this seat alone has seen.
        self.returned: i64 = NONE
        self.has_sailed = False
        self.has_bought_figurehead = False
        # Sets, as bits: the track spaces passed, and the spaces and tiles used up.
        self.trail: i64 = bit(START_SPACE)
        self.slots: i64 = 0
        self.buried: i64 = 0
        self.scrolls: i64 = 0
        self.tiles: i64 = 0
        # Sets that follow from the assets: raid options, step trades, occasions with a reward, and spaces.
        self.options: i64 = 0
        self.trades: i64 = 0
        self.occasions: i64 = 0
        self.hideout: i64 = 0
        self.burial: i64 = 0

    def clone(self) -> Pirate:
        copy = Pirate(self.seat, self.tally[:], self.powers, self.assets, self.covers)
        copy.doubloons = self.doubloons
        copy.ship = self.ship
        copy.explorer = self.explorer
        copy.second_explorer = self.second_explorer
        copy.front = self.front
        copy.back = self.back
        copy.returned = self.returned
        copy.has_sailed = self.has_sailed
        copy.has_bought_figurehead = self.has_bought_figurehead
        copy.trail = self.trail
        copy.slots = self.slots
        copy.buried = self.buried
        copy.scrolls = self.scrolls
        copy.tiles = self.tiles
        copy.options = self.options
        copy.trades = self.trades
        copy.occasions = self.occasions
        copy.hideout = self.hideout
        copy.burial = self.burial
        return copy

    def own(self, asset: Asset) -> None:
        """Add an asset, and put its lasting effects in force.

        `gains.acquire` also resolves its immediate ones.
        """
        self.assets = plus(self.assets, asset.index)
        powers = self.powers[:]
        for power in range(i64(Power.COUNT)):
            powers[power] += asset.powers[power]
        self.powers = powers
        if asset.option != NONE:
            self.options = with_bit(self.options, asset.option)
        if asset.trade != NONE:
            self.trades = with_bit(self.trades, asset.trade)
        self.occasions |= asset.occasions
        self.hideout |= asset.hideout
        self.burial |= asset.burial
        if powers[Power.SECOND_EXPLORER] and self.second_explorer == NONE:
            self.second_explorer = START_SPACE

    def loose(self, colour: i64) -> i64:
        """How many treasures of this colour are neither buried nor on a bonus space of the hideout."""
        count = self.tally[colour] - self.tally[buried_counter(colour)]
        for cover in self.covers:
            if cover == colour:
                count -= 1
        return count

    def spare_cubes(self) -> i64:
        """The upgrade cubes that a cannon could replace (C5)."""
        return self.tally[Per.UPGRADE] - self.tally[Per.CANNON]
