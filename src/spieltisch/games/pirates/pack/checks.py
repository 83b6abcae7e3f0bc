"""What a pack needs as a whole to make a playable game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from spieltisch.core.errors import KeyPath, ValidationIssue, did_you_mean
from spieltisch.core.i18n import joined
from spieltisch.core.packs.model import issue_at, parts
from spieltisch.games.pirates.pack import messages
from spieltisch.games.pirates.pack.chart import Chart
from spieltisch.games.pirates.pack.codes import SCROLLS
from spieltisch.games.pirates.pack.schema import MOST, PiratesPack, TrackName
from spieltisch.games.pirates.pack.vocabulary import Power

MOST_STEP_TRADES = 16


def _powers(pack: PiratesPack) -> Iterator[ValidationIssue]:
    powers = Counter(getattr(part, "verb", "") for _, part in parts(pack) if isinstance(part, Power))
    if powers["raid_option"] + len(pack.raid_options) > MOST:
        yield issue_at(messages.MANY_RAID_OPTIONS(limit=MOST))
    if powers["trade_step"] > MOST_STEP_TRADES:
        yield issue_at(messages.MANY_STEP_TRADES(limit=MOST_STEP_TRADES))


def _ship(pack: PiratesPack) -> Iterator[ValidationIssue]:
    lines = len(pack.ship.lines)
    for key, slot in pack.ship.slots.items():
        if slot.section > lines:
            yield issue_at(messages.SLOT_OUTSIDE(count=lines), "ship", "slots", key, "section")


def _jordan(pack: PiratesPack) -> Iterator[ValidationIssue]:
    if not any(card.letter == "A" and not card.expansion for card in pack.jordan.cards.values()):
        yield issue_at(messages.NO_A_CARD(), "jordan", "cards")


def _routes(pack: PiratesPack) -> Iterator[ValidationIssue]:
    """The chart needs its three islands, and each place must be reachable and lead on."""
    path, drawn = ("chart", "columns"), "".join(pack.chart.columns)
    if any(drawn.count(island) != 1 for island in "gep"):
        yield issue_at(messages.ISLANDS(), *path)
    chart = Chart(list(pack.chart.columns))
    for place in (chart.start, *range(chart.places)):
        if not any(chart.column[near] == chart.column[place] + 1 for near in list(chart.touching[place])):
            yield issue_at(messages.DEAD_END(name=chart.names[place]), *path)
    for place in range(chart.places):
        if not 0 < chart.open_steps[chart.start][place] <= chart.places:
            yield issue_at(messages.OUT_OF_REACH(name=chart.names[place]), *path)


def _opening_cards(pack: PiratesPack) -> Iterator[ValidationIssue]:
    """The cards dealt at set-up must fit the chart and fill it."""
    places = "".join(pack.chart.columns).count(".")
    locations = [card for card in pack.locations.values() if card.tier == 1]
    wanted = places - len(locations) - pack.numbers.residences_dealt
    if wanted < 0:
        yield issue_at(messages.FEW_PLACES(count=places), "chart", "columns")
    wanted += sum(card.expansion for card in locations)
    count = sum(card.tier == 1 and not card.expansion for card in pack.improvements.values())
    if count < wanted:
        yield issue_at(messages.FEW_IMPROVEMENTS(needed=wanted, count=count), "improvements")


def _residences(pack: PiratesPack) -> Iterator[ValidationIssue]:
    if sum(not card.expansion for card in pack.residences.values()) < pack.numbers.residences_dealt:
        yield issue_at(messages.FEW_RESIDENCES(needed=pack.numbers.residences_dealt), "residences")


def _track_ends(pack: PiratesPack) -> Iterator[ValidationIssue]:
    for name, track in pack.tracks.items():
        if (name.startswith("far") and track.gulf) or (name.startswith("near") and track.maracaibo):
            yield issue_at(messages.MISPLACED_END(name=name), "tracks", name)


def _track_lengths(pack: PiratesPack) -> Iterator[ValidationIssue]:
    if missing := [name for name in get_args(TrackName) if name not in pack.tracks]:
        yield issue_at(messages.MISSING_TRACKS(names=", ".join(missing)), "tracks")
        return
    size = {name: len(track.flat) for name, track in pack.tracks.items()}
    if max(size["base"], max(size["near-a"], size["near-b"]) + max(size["far-a"], size["far-b"])) > MOST:
        yield issue_at(messages.LONG_TRACK(limit=MOST), "tracks")


def _keys(pack: PiratesPack) -> Iterator[ValidationIssue]:
    """Moves name these components by their key alone, so no two may share one."""
    users: dict[str, list[KeyPath]] = {key: [("ship", "slots", key)] for key in pack.ship.slots}
    for key in pack.commanders:
        for number in range(SCROLLS):
            users.setdefault(f"{key}-{number + 1}", []).append(("commanders", key))
    for section in ("raid_options", "locations", "residences", "figureheads", "commanders", "improvements"):
        for key in getattr(pack, section):
            users.setdefault(key, []).append((section, key))
    for key, paths in users.items():
        if len(paths) > 1:
            yield issue_at(messages.SHARED_KEY(key=key, count=len(paths), section=paths[0][0]), *paths[-1])


def _needed_pieces(pack: PiratesPack) -> Iterator[ValidationIssue]:
    """A space that needs a figurehead or commander must name one that exists."""
    pieces = [*pack.figureheads, *pack.commanders]
    for section in ("hideout", "burial"):
        for key, spot in getattr(pack, section).items():
            if (needs := getattr(spot, "needs", None)) and needs not in pieces:
                text = joined(
                    messages.UNKNOWN_NEEDED_PIECE(key=key, needs=needs), did_you_mean(needs, pieces)
                )
                yield issue_at(text, section, key, "needs")


def _markets(pack: PiratesPack) -> Iterator[ValidationIssue]:
    own = [key for key, market in pack.black_markets.items() if market.tile is None]
    for path, part in parts(pack):
        if (key := vars(part).get("place_market")) and key not in own:
            text = joined(messages.UNKNOWN_MARKET(key=key), did_you_mean(key, own))
            yield issue_at(text, *path, "place_market")


CHECKS = (
    _routes,
    _opening_cards,
    _residences,
    _track_ends,
    _track_lengths,
    _keys,
    _needed_pieces,
    _markets,
    _powers,
    _ship,
    _jordan,
)


def flaws(pack: PiratesPack) -> Iterator[str]:
    """The text of each issue that the checks find."""
    return (issue.text for check in CHECKS for issue in check(pack))
