"""What a pack needs as a whole to make a playable game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from pydantic import BaseModel

from spieltisch.core.errors import way_out
from spieltisch.games.pirates.rules.chart import Chart
from spieltisch.games.pirates.rules.codes import SCROLLS
from spieltisch.games.pirates.schema import MOST, PiratesPack, TrackName
from spieltisch.games.pirates.vocabulary import Effect, Power

MOST_STEP_TRADES = 16


def flaws(pack: PiratesPack) -> Iterator[str]:
    yield from _chart(pack)
    yield from _tracks(pack)
    yield from _names(pack)
    powers = Counter(part.verb for part in _parts(pack) if isinstance(part, Power))
    if powers["raid_option"] + len(pack.raid_options) > MOST:
        yield f"There are more than {MOST} raid options."
    if powers["trade_step"] > MOST_STEP_TRADES:
        yield f"More than {MOST_STEP_TRADES} components have trade_step."
    if any(slot.section > len(pack.ship.lines) for slot in pack.ship.slots.values()):
        yield f"A ship slot lies beyond the ship's {len(pack.ship.lines)} lines."
    if not any(card.letter == "A" and not card.expansion for card in pack.jordan.cards.values()):
        yield "Jordan needs an A card in the base game."


def _parts(value: object) -> Iterator[BaseModel]:
    if isinstance(value, BaseModel):
        yield value
        value = list(vars(value).values())
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        for item in value:
            yield from _parts(item)


def _chart(pack: PiratesPack) -> Iterator[str]:
    drawn = "".join(pack.chart.columns).lower()
    if any(drawn.count(island) != 1 for island in "gep"):
        yield "The chart needs each of the islands g, e and p once."
    chart = Chart(list(pack.chart.columns))
    for place in (chart.start, *range(chart.places)):
        if not any(chart.column[near] == chart.column[place] + 1 for near in list(chart.touching[place])):
            yield f"The chart's place {chart.names[place]} touches no place of the next column."
    for place in range(chart.places):
        if not 0 < chart.open_steps[chart.start][place] <= chart.places:
            yield f"No ship can reach the chart's place {chart.names[place]}."
    locations = sum(card.tier == 1 for card in pack.locations.values())
    wanted = chart.places - locations - pack.numbers.residences_dealt
    improvements = sum(card.tier == 1 and not card.expansion for card in pack.improvements.values())
    lacking = sum(card.tier == 1 and card.expansion for card in pack.locations.values())
    if wanted < 0:
        yield f"The chart's {chart.places} places cannot hold all tier I Locations and the Residences dealt."
    if improvements < wanted + lacking:
        yield f"The chart needs {wanted + lacking} tier I Improvements, and the base game has {improvements}."
    if sum(not card.expansion for card in pack.residences.values()) < pack.numbers.residences_dealt:
        yield f"The base game needs {pack.numbers.residences_dealt} Residences."


def _tracks(pack: PiratesPack) -> Iterator[str]:
    if missing := [name for name in get_args(TrackName) if name not in pack.tracks]:
        yield f"The tracks {', '.join(missing)} are missing."
        return
    size = {name: len(track.flat) for name, track in pack.tracks.items()}
    if max(size["base"], max(size["near-a"], size["near-b"]) + max(size["far-a"], size["far-b"])) > MOST:
        yield f"An explorer track has more than {MOST} spaces."
    for name, track in pack.tracks.items():
        if (name.startswith("far") and track.gulf) or (name.startswith("near") and track.maracaibo):
            yield f"The track {name}: the Gulf belongs on the near halves, and Maracaibo on the far ones."


def _names(pack: PiratesPack) -> Iterator[str]:
    keys = Counter(
        [
            *pack.raid_options,
            *pack.ship.slots,
            *pack.locations,
            *pack.residences,
            *pack.improvements,
            *pack.figureheads,
            *pack.commanders,
            *(f"{key}-{number + 1}" for key in pack.commanders for number in range(SCROLLS)),
        ]
    )
    for key, count in keys.items():
        if count > 1:
            yield f"The key {key!r} names {count} components; give each its own."
    bringers = [*pack.figureheads, *pack.commanders]
    for key, spot in (*pack.hideout.items(), *pack.burial.items()):
        if spot.needs and spot.needs not in bringers:
            yield f"The space {key!r} needs {spot.needs!r}, which is unknown. {way_out(spot.needs, bringers)}"
    own = [key for key, market in pack.black_markets.items() if market.tile is None]
    for part in _parts(pack):
        if isinstance(part, Effect) and part.place_market is not None and part.place_market not in own:
            advice = way_out(part.place_market, own)
            yield f"place_market names {part.place_market!r}, which is no commander's black market. {advice}"
