"""A seat's view as lines of text, for a terminal."""

from collections.abc import Sequence
from typing import Any

from spieltisch.core.display.text import counted, listing
from spieltisch.games.pirates.pack.chart import Chart
from spieltisch.games.pirates.pack.vocabulary import COLOURS

ISLANDS = {colour[0]: colour for colour in COLOURS}
HALF_CARD = 11
LEGEND = "@0 the ship of seat 0, $0 its black market, +gold a tile"


def view_lines(chart: Chart, view: dict[str, Any], names: Sequence[str]) -> list[str]:
    step = view["pending"][0] if view["pending"] else {"step": "none"}
    details = "".join(f", {key} {value}" for key, value in step.items() if key != "step")
    forts = [f"{fort} ({site})" for fort, site in view["forts"].items() if site != "beaten"]
    lines = [
        f"Round {view['round']}; step: {step['step']}{details}",
        "",
        *_map(chart, view),
        "",
        LEGEND,
        "",
        *listing("Treasure values", counted(view["treasure_values"])),
        *listing("Dice", counted(dict(zip(COLOURS, view["dice"], strict=True)))),
        *listing("Quests", view["quest_market"]),
        *listing("Figureheads", view["figurehead_market"]),
        *listing("Forts", forts),
    ]
    for seat, name in enumerate(names):
        lines += ["", *_pirate(view["pirates"][seat], name, view["scores"][seat])]
    return lines


def _map(chart: Chart, view: dict[str, Any]) -> list[str]:
    """The chart, turned so that ships sail downwards. Each column of cards is a line, so names have room."""
    spots = [(chart.column[at], chart.height[at], *_place(name, view)) for at, name in enumerate(chart.names)]
    for column, height, letter in chart.landmarks:
        colour = ISLANDS.get(letter)
        label = f"~ {colour} island {view['islands'][colour]} ~" if colour else "~ rock ~"
        spots.append((column, height, label, ""))
    rows: dict[int, tuple[str, str]] = {}
    for column, height, label, things in sorted(spots):
        upper, lower = rows.get(column, ("", ""))
        start = height * HALF_CARD
        rows[column] = (f"{upper.ljust(start - 1)} {label}", f"{lower.ljust(start - 1)}    {things}")
    return [line for row in rows.values() for line in row if line.strip()]


def _place(name: str, view: dict[str, Any]) -> tuple[str, str]:
    """A place's label, and the signs for the ships, market and tile on it."""
    things = [f"@{seat}" for seat, pirate in enumerate(view["pirates"]) if pirate["ship"] == name]
    place = view["places"].get(name)
    if place is None:
        return name, " ".join(things)
    if place["market"]:
        things.append(f"${place['market_owner']}")
    if place["tile"]:
        things.append(f"+{place['tile']}")
    return f"{name} {place['card'] or ('open sea' if place['open_sea'] else '-')}", " ".join(things)


def _pirate(pirate: dict[str, Any], name: str, points: int) -> list[str]:
    explorers = [space for space in (pirate["explorer"], pirate["second_explorer"]) if space is not None]
    quests = [(quest["quest"] or "(face down)") + " (played)" * quest["played"] for quest in pirate["quests"]]
    headline = (
        f"points {points}",
        f"doubloons {pirate['doubloons']}",
        f"ship at {pirate['ship']}",
        *(f"explorer on {space}" for space in explorers),
    )
    return [
        *listing(name, headline),
        *listing("commanders", [board or "(face down)" for board in pirate["boards"]], indent=2),
        *listing("has", counted(pirate["tally"]), indent=2),
        *listing("cards and upgrades", [key for key in pirate["assets"] if key not in pirate["boards"]], 2),
        *listing("quests", quests, indent=2),
    ]
