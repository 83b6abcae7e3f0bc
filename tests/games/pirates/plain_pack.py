"""A pack for tests.

It keeps the built-in pack's printed and reported pieces, and has simple ones for the rest.
"""

import functools
import tomllib

from spieltisch.core.registry import box_named

BOX = box_named("pirates")
BUILT_IN = tomllib.loads(BOX.builtin_pack())


def part(**fields):
    """A component made up for the tests."""
    return {"source": "owner", **fields}


def piece(**fields):
    """A component made up for the tests that has a name."""
    return part(name={"en": "Test"}, **fields)


def card(kind="crew", cost=4, tier=2, **fields):
    return piece(kind=kind, cost=cost, tier=tier, **fields)


def known(pieces):
    """The pieces that are printed or reported, and so not of our own design."""
    return {key: each for key, each in pieces.items() if each["source"] != "house"}


def gives(*effects, **fields):
    return {"gives": list(effects), **fields}


def worth(points, **fields):
    """A track space that gives points."""
    return gives({"points": points}, **fields)


# Each space gives its own number in points. A river lies before 3, 10, 13 and 15.
PLAIN_NEAR = [
    *(worth(1), worth(2), worth(3, river=True), worth(4)),
    {"fork": [[worth(5), worth(6)], [worth(7), worth(8), worth(9)]]},
    *(worth(10, river=True), worth(11), worth(12)),
]
PLAIN_FAR = [worth(13, river=True), worth(14), worth(15, river=True), worth(16)]
LAST = 16

# On the B sides the glossary's spaces lie among such plain ones.
AROUND, FORT, SWAP, OFFERING, EARLY_QUEST, GO_BACK, AT_THE_FORK, ECHO = 3, 5, 6, 7, 10, 11, 12, 17
ICONS_NEAR = [
    *(worth(1), worth(2), gives({"around": True}), worth(4, river=True)),
    gives({"doubloons": 1}, fort=True),
    gives({"leave_treasure": True, "then": [{"treasure": 2}]}),
    gives({"leave_treasure": True, "then": [{"points": 7}, {"explore": 2}]}),
    *(worth(8), worth(9), gives({"play_quest": True})),
    gives({"go_back": 3, "then": [{"points": 10}]}, river=True),
]
ICONS_FAR = [
    gives({"around": True}),
    {"fork": [[worth(13)], [worth(14), worth(15)]]},
    worth(16, river=True),
    gives({"points": 1}, {"again": True}),
    worth(18, river=True),
]

# Effects that a test can start by their text, besides those of the other parts.
LOOSE_EFFECTS = [
    *([{"explore": steps}] for steps in (1, 2, 3, 4)),
    *([{verb: 1}] for verb in ("bury", "quest", "upgrade", "black_market", "rum_market", "rum", "cannons")),
    *([{"treasure": 1, "kind": colour}] for colour in ("gold", "emerald", "pearl")),
    [{"two_dice": True}],
    [{"raid": 0}, {"explore": 1}],
    [{"attack": 0}, {"explore": 1}],
    [{"raid": 0}, {"raid": 2}],
    [{"bury": 1}, {"treasure": 1, "kind": "gold"}],
    [{"either": [[{"bury": 1}], [{"quest": 1}], [{"cube": 1}]]}],
    [{"points": 1, "per": "doubloon"}, {"doubloons": 2, "per": "crew"}],
]

IMPROVEMENTS = {
    **{f"hand-{number}": card(tier=1) for number in range(1, 17)},
    "recruit": card(tier=1, expansion=True),
    **{f"effect-{number}": card(now=effects) for number, effects in enumerate(LOOSE_EFFECTS)},
    "cook": card("crew", 4, points=2),
    "cabin-boy": card("crew", 1),
    "sextant": card("equipment", 6),
    "sloop": card("ship", 8),
    "cursed-ship": card("ship", 0, stops=True, expansion=True),
    "adventurer": card(now=[{"explore": 1}, {"cube": 1}, {"doubloons": 2}]),
    "stormer": card(now=[{"attack": 0}]),
    "swordsman": card(lasting=[{"swords": 2}]),
    "pensioner": card(income=[{"points": 3}, {"doubloons": 2}]),
    "lucky-blade": card(lasting=[{"rerolls": 1}, {"swords": 1}]),
    "gunner": card(income=[{"doubloons": 1, "per": "cannon"}]),
    "herald": card(income=[{"points": 1, "per": "fort"}]),
    "sapper": card(lasting=[{"weaker_forts": 2}]),
    "fence": card(lasting=[{"market_doubloons": True}]),
    "collector": card(end=[{"points": 3, "per": "treasure-set"}]),
    "digger": card(end=[{"points": 4, "per": "buried-set"}]),
    "founder": card(lasting=[gives({"cannons": 1}, raid_option=1)]),
    "purser": card(lasting=[gives({"collect": "points"}, raid_option=3)]),
    "sexton": card(
        lasting=[gives({"in_order": [[{"treasure": 1, "kind": "die"}], [{"bury": 1}]]}, raid_option=4)]
    ),
    "smuggler": card(lasting=[gives({"points": 5}, {"use_market": True}, raid_option=7)]),
}

LOCATIONS = {
    "reef": piece(actions=[{"raid": 1}]),
    "jungle": piece(actions=[{"explore": 2}]),
    "tavern": piece(actions=[{"quest": 1}]),
    "cove": piece(actions=[{"bury": 1}]),
    "bank": piece(actions=[{"doubloons": 4}]),
    "bazaar": piece(actions=[{"buy": 3}]),
    "quay": piece(actions=[{"points": 1}]),
    "colony": piece(tier=2, actions=[{"points": 2}]),
}


def scroll(takes, **abilities):
    return part(takes=takes, **abilities)


FRONT = part(
    scrolls=[scroll("rum", now=[{"cube": 1}]), scroll("gold", now=[{"doubloons": 4}])], bonus=[{"bury": 1}]
)
BACK = [
    part(
        scrolls=[
            scroll("emerald", end=[{"points": 2, "per": "cannon"}]),
            scroll("pearl", lasting=[{"swords": 1}]),
        ],
        bonus=[{"doubloons": 2}],
    ),
    part(scrolls=[scroll("rum", now=[{"points": 1}]), scroll("gold", now=[{"bury": 1}])], bonus=[{"rum": 1}]),
]


def commander(printed):
    """A built-in commander with plain scrolls.

    Lanister's scroll with his second market stays, as its effect is printed.
    """
    scrolls = printed["front"]["scrolls"]
    kept = [each for each in scrolls if each.get("now") == [{"place_market": "lanister-income"}]]
    return {**printed, "front": {**FRONT, "scrolls": kept + FRONT["scrolls"][len(kept) :]}, "back": BACK}


def jordan_card(letter, targets, *bonus, **fields):
    """One of Jordan's cards."""
    return piece(letter=letter, targets=targets.split(), bonus=list(bonus), **fields)


JORDAN = {
    "ship": part(slots=[[], [{"strength": 1}], [{"quest": 1}], [{"figurehead": 0}], [{"residence": 0}]]),
    "cards": {
        **{f"a-{target}": jordan_card("A", target) for target in ("raid", "explore", "quest", "improvement")},
        "a-quest-raid": jordan_card("A", "quest raid"),
        "a-raid-quest": jordan_card("A", "raid quest"),
        "a-fort": jordan_card("A", "fort raid", expansion=True),
        "b-points": jordan_card("B", "raid", {"points": 6}),
        "b-raid": jordan_card("B", "quest", {"raid": 0}),
        "b-explore": jordan_card("B", "raid", {"explore": 2}),
        "b-quest": jordan_card("B", "raid", {"quest": 1}),
        "b-upgrade": jordan_card("B", "raid", {"upgrade": 1}),
        "b-strength": jordan_card("B", "raid", {"strength": 1}),
        "b-fort": jordan_card("B", "fort explore", {"points": 5}, expansion=True),
    },
}

SLOTS = {
    "plank": part(section=0),
    "rope": part(section=0),
    "strongbox": part(section=0, now=[{"doubloons": 5}]),
    **{key: {**slot, "section": 1} for key, slot in known(BUILT_IN["ship"]["slots"]).items()},
    "mast": part(section=2),
    "stern": part(section=3),
}


def pack(**sections):
    spaces = {
        "base": PLAIN_NEAR + PLAIN_FAR,
        "near-a": PLAIN_NEAR,
        "far-a": PLAIN_FAR,
        "near-b": ICONS_NEAR,
        "far-b": ICONS_FAR,
    }
    ingrid = {
        f"ingrid-{row}-{number}": part(needs="iron-ingrid", row=row, gives=[{row: number}])
        for row in ("points", "doubloons")
        for number in (1, 2, 3)
    }
    burial = {
        "gold-1": part(kind="gold", gives=[{"doubloons": 3}]),
        "gold-2": part(kind="gold", gives=[{"points": 1}]),
        "emerald-1": part(kind="emerald", gives=[]),
        **{f"pearl-{number}": part(kind="pearl", gives=[]) for number in (1, 2, 3)},
    }
    tiles = ["bury cube", "buried crew", "river gold", "quest emerald", "equipment pearl"]
    markets = known(BUILT_IN["black_markets"]) | {
        side: {**BUILT_IN["black_markets"][side], "tile": tile}
        for tile, sides in enumerate(tiles, 1)
        for side in sides.split()
    }
    errand = piece(counts=["gold"], upper={"need": 1, "points": 2}, lower={"need": 2, "points": 5})
    house = piece(cost=7, end=[{"points": 3, "per": "crew", "max": 24}])
    return {
        **BUILT_IN,
        "chart": part(
            columns=["...", ".g..", "...", "..e.", "...", ".#..", "...", "..p.", "..."],
            value_tiles=["gold", "emerald", "pearl"] * 2,
        ),
        "tracks": {name: {**track, "spaces": spaces[name]} for name, track in BUILT_IN["tracks"].items()},
        "ship": part(lines=[2, 4, 5], doubloon_income=4, slots=SLOTS),
        "hideout": {"coins": part(gives=[{"doubloons": 2}]), "fame": part(gives=[{"points": 2}]), **ingrid},
        "burial": burial | known(BUILT_IN["burial"]),
        "black_markets": markets | {"echo": piece(gives=[{"points": 1}, {"use_market": True}])},
        "locations": {"trinidad": BUILT_IN["locations"]["trinidad"], **LOCATIONS},
        "residences": {f"house-{number}": house for number in range(1, 9)},
        "improvements": IMPROVEMENTS,
        "quests": known(BUILT_IN["quests"])
        | {f"errand-{number}": errand for number in range(1, 13)}
        | {"pairs": {**errand, "counts": ["gold", "pearl"]}},
        "forts": known(BUILT_IN["forts"])
        | {f"fort-{strength}": piece(strength=strength, points=strength - 2) for strength in range(3, 17)}
        | {"twin-6": piece(strength=6, points=4)},
        "commanders": {key: commander(each) for key, each in BUILT_IN["commanders"].items()},
        "jordan": BUILT_IN["jordan"] | JORDAN,
        **sections,
    }


@functools.cache
def game(rules=BOX.revision, **options):
    return BOX.load(options, pack()).with_rules(rules)
