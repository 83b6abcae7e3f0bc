"""The built-in pack: its counts, its known pieces and its design."""

from collections import Counter

import pytest
from pydantic import BaseModel

from spieltisch.games.pirates.pack.vocabulary import COUNTERS, OCCASIONS, Effect, Power, all_effects, text_of
from tests.games.pirates.pack.built_in import PACK, pieces

pytestmark = pytest.mark.engine

HALVES = ("near-a", "near-b", "far-a", "far-b")
LISTS = ("now", "lasting", "income", "end", "first_turn")


def parts(value, kind):
    """Every instance of `kind` inside a value, however deep."""
    if isinstance(value, kind):
        yield value
    if isinstance(value, BaseModel):
        value = vars(value)
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        for item in value:
            yield from parts(item, kind)


def text(phrase):
    if isinstance(phrase, Effect):
        return phrase.text
    words = [phrase.verb, *([] if phrase.value is True else [phrase.value])]
    words += ["on", phrase.on] if phrase.on else []
    words += ["for", text_of(phrase.gives)] if phrase.gives else []
    return " ".join(map(str, words))


def abilities(piece):
    return [f"{name}: {text(phrase)}" for name in LISTS for phrase in getattr(piece, name, ())]


# Counts.


@pytest.mark.parametrize(
    ("table", "wanted", "base", "expansion"),
    [
        (PACK.locations, {"tier": 1}, 8, 0),
        (PACK.locations, {"tier": 2}, 2, 2),
        (PACK.residences, {}, 8, 0),
        (PACK.improvements, {"tier": 1}, 21, 6),
        (PACK.improvements, {"tier": 2}, 43, 30),
        (PACK.quests, {}, 26, 0),
        (PACK.figureheads, {}, 12, 4),
        (PACK.jordan.cards, {"letter": "A"}, 6, 1),
        (PACK.jordan.cards, {"letter": "B"}, 6, 1),
    ],
)
def test_the_cards_have_their_full_counts(table, wanted, base, expansion):
    assert (len(pieces(table, False, **wanted)), len(pieces(table, True, **wanted))) == (base, expansion)


def test_the_boards_and_tiles_have_their_full_counts():
    assert (len(PACK.forts), len(PACK.commanders), len(PACK.ship.slots)) == (16, 12, 18)
    assert {slot.section for slot in PACK.ship.slots.values()} == {0, 1, 2, 3}
    assert {fort.strength for fort in PACK.forts.values()} == set(range(5, 13))
    tiles = Counter(market.tile for market in PACK.black_markets.values())
    assert tiles == {1: 2, 2: 2, 3: 2, 4: 2, 5: 2, None: 3}
    burial = Counter(spot.needs or spot.kind for spot in PACK.burial.values())
    assert burial == {"gold": 4, "emerald": 4, "pearl": 4, "poseidon": 4}


def test_the_chart_has_nine_columns_and_27_cards():
    assert [len(column) for column in PACK.chart.columns] == [3, 4, 3, 4, 3, 4, 3, 4, 3]
    assert [column.count(".") for column in PACK.chart.columns] == [3] * 9
    assert Counter(PACK.chart.value_tiles) == {"gold": 2, "emerald": 2, "pearl": 2}


@pytest.mark.parametrize("names", [["base"], *([near, far] for near in HALVES[:2] for far in HALVES[2:])])
def test_each_track_has_about_30_spaces_four_rivers_and_two_forks(names):
    legs = [leg for name in names for leg in PACK.tracks[name].spaces]
    spaces = [space for name in names for space in PACK.tracks[name].flat]
    assert 28 <= len(spaces) <= 32
    assert (sum(leg.river for leg in legs), sum(bool(leg.fork) for leg in legs)) == (4, 2)
    assert sum(space.fort for space in spaces) in ([0] if names == ["base"] else [1, 2, 3, 4])


# Printed and reported pieces.

FIGUREHEADS = {
    "mermaid": ["lasting: raid_option 2 for (points 2 and doubloons 2)"],
    "dragon": ["lasting: exploring 2"],
    "harpy": ["lasting: sailing 1", "income: doubloons 4"],
    "whale": ["lasting: refresh_quests", "income: doubloons 1 per quest"],
    "lion": ["lasting: swords 2", "lasting: rerolls 1"],
    "sea-serpent": ["income: doubloons 2", "income: points 2"],
    "poseidon": [],
    "kraken": ["lasting: raid_option 3 for doubloons 6"],
    "eagle": ["now: treasure 3 same"],
    "nautilus": ["lasting: trade_step for treasure 1 gold"],
    "skull": ["lasting: raid_option 2 for bury 1"],
    "unicorn": ["lasting: discount 2 on improvement", "lasting: discount 2 on residence"],
    "ram": ["lasting: ram 4"],
    "swordfish": ["lasting: when quest for (doubloons 3 and rum 1)"],
    "queen": ["lasting: swords_fire"],
    "cannon": ["now: cannons 2", "income: doubloons 1 per cannon"],
}
COMMANDERS = {
    "kraken-khan": ["first_turn: place-market khan"],
    "ravaging-rajesh": ["lasting: second_explorer"],
    "iron-ingrid": [],
    "gemma-grimm": ["lasting: any_slot"],
    "dabora-des": ["lasting: when short-sail for rum 1", "lasting: rum_discount 3"],
    "looting-lanister": ["first_turn: place-market lanister-quest"],
    "vicious-viviana": ["lasting: lower_quests"],
    "escarlata-ebuto": ["lasting: lowest_die 5"],
    "fearsome-feng": ["now: draw-figureheads 3"],
    "flintlock-frank": ["lasting: trade_step for cannons 1", "lasting: raid_option 1 for cannons 1"],
    "sour-seraphina": ["lasting: discount 4 on ship"],
    "victor-vile": ["lasting: fixed_dice 7"],
}


def test_the_figureheads():
    assert {key: abilities(piece) for key, piece in PACK.figureheads.items()} == FIGUREHEADS
    for key, piece in PACK.figureheads.items():
        printed = key in ("ram", "swordfish", "queen", "cannon")
        assert (piece.source, piece.expansion) == ("printed" if printed else "reported", printed)
    spots = [(text_of(spot.gives), spot.source) for spot in PACK.burial.values() if spot.needs == "poseidon"]
    assert spots == [(gives, "reported") for gives in ("doubloons 5", "points 4", "upgrade 1", "treasure 1")]


def test_the_commanders():
    assert {key: abilities(piece) for key, piece in PACK.commanders.items()} == COMMANDERS
    assert {piece.source for piece in PACK.commanders.values()} == {"printed"}
    rows = Counter(
        (spot.row, spot.gives[0].verb) for spot in PACK.hideout.values() if spot.needs == "iron-ingrid"
    )
    assert rows == {("points", "points"): 3, ("doubloons", "doubloons"): 3}


def test_lanisters_scroll_and_the_row_of_the_rulebooks_example_are_in_the_pack():
    scroll = PACK.commanders["looting-lanister"].front.scrolls[0]
    assert (scroll.takes, abilities(scroll)) == ("rum", ["now: place-market lanister-income"])
    row = PACK.commanders["iron-ingrid"].front
    assert text_of(row.bonus) == "bury 1"
    assert "rum" in [scroll.takes for scroll in row.scrolls]


def test_every_scroll_and_row_has_a_value_of_ours_and_is_marked_house():
    boards = PACK.commanders.values()
    assert {piece.source for board in boards for piece in (*board.scrolls, *board.rows)} == {"house"}


def test_the_black_markets():
    counted = ("buried", "quest", "equipment", "crew", "emerald", "pearl", "gold")
    tiles = ["bury 1", "(points 2 and cube 1)", "points 2 per river max 6"]
    tiles += [f"points 1 per {counter} max 6" for counter in counted]
    own = ["(doubloons 7 or points 5)", "quest 1", "collect doubloons"]
    found = {text_of(market.gives): market.source for market in PACK.black_markets.values()}
    assert found == dict.fromkeys(tiles, "reported") | dict.fromkeys(own, "printed")


def test_the_raid_options_and_the_known_slots():
    assert {key: (option.swords, text_of(option.gives)) for key, option in PACK.raid_options.items()} == {
        "points": (1, "points 1"),
        "doubloons": (2, "doubloons 3"),
        "treasure": (5, "treasure 1 die"),
    }
    assert sorted(abilities(slot) for slot in PACK.ship.slots.values() if slot.source == "reported") == [
        ["lasting: exploring 1"],
        ["lasting: raid_option 3 for treasure 1 die"],
        ["now: figurehead 3"],
    ]


def test_the_known_cards_and_the_known_fort():
    known = [
        (
            quest.source,
            quest.counts,
            quest.upper.need,
            quest.upper.points,
            quest.lower.need,
            quest.lower.points,
        )
        for quest in PACK.quests.values()
        if quest.source != "house"
    ]
    assert known == [
        ("printed", ("buried-pearl",), 2, 3, 3, 6),
        ("reported", ("doubloon-income",), 6, 3, 10, 7),
    ]
    assert [(fort.strength, fort.points) for fort in PACK.forts.values() if fort.source != "house"] == [
        (7, 5)
    ]
    assert [key for key, card in PACK.locations.items() if card.source != "house"] == ["trinidad"]
    assert text_of(PACK.locations["trinidad"].actions) == "raid 0"
    assert [key for key, card in PACK.improvements.items() if card.stops] == ["cursed-ship"]
    cursed = PACK.improvements["cursed-ship"]
    assert (cursed.cost, cursed.kind, cursed.tier, cursed.expansion) == (0, "ship", 2, True)


def test_the_gulf_and_maracaibo():
    found = {
        name: ([text_of(stage) for stage in track.gulf], [effect.text for effect in track.maracaibo])
        for name, track in PACK.tracks.items()
    }
    assert found == {
        "base": (["upgrade 1", "(raid 2 or explore 4 or residence 0)"], ["points 6", "upgrade 1"]),
        "near-a": (["(upgrade 1 and cannons 1)", "(raid 2 or explore 4 or attack 0 gulf)"], []),
        "near-b": (["upgrade 1", "((explore 2 and again) or residence 0 or attack 0 gulf)"], []),
        "far-a": ([], ["points 3", "upgrade 1", "attack 2"]),
        "far-b": ([], ["points 5", "upgrade 1", "cannons 1"]),
    }


def test_the_numbers():
    assert PACK.numbers.model_dump() == {
        "source": "reported",
        "rounds": 3,
        "starting_doubloons": (10, 11, 12, 13),
        "residences_dealt": 4,
        "island_cubes": 4,
        "quests_drawn": 2,
        "quest_market": 2,
        "extra_figureheads": 2,
        "sailing": 3,
        "short_sail": 2,
        "toll": 1,
        "cash": 5,
        "first_marker": 2,
        "rerolls": 1,
        "last_space": 2,
        "river_points": 4,
        "doubloons_per_point": 5,
        "treasure_values": (2, 2, 2, 3, 3, 4, 4, 5),
        "buried_points": 2,
        "many_quests": 6,
        "many_quests_points": 10,
    }
    assert PACK.commander_numbers.model_dump() == {
        "source": "printed",
        "rum_markets": 2,
        "rum_price": 3,
        "gulf_forts": (0, 0, 2, 4),
        "bribe_doubloons": 5,
        "bribe_points": 3,
        "full_board_points": 10,
        "auction_prices": (9, 6, 3),
    }


def test_jordan():
    jordan = PACK.jordan
    assert [tuple(level.model_dump().values()) for level in jordan.levels] == [
        (1, 0, False, 3, 0),
        (1, 2, False, 3, 1),
        (1, 2, True, 4, 2),
        (2, 3, True, 6, 2),
    ]
    assert (jordan.fullest_from, jordan.maracaibo_points, jordan.fort_points) == (4, 6, 7)
    assert (jordan.improvement_points, jordan.residence_points, jordan.quest_points) == (6, 15, 5)
    for card in jordan.cards.values():
        assert bool(card.bonus) == (card.letter == "B")
        assert (card.targets[0] == "fort") == ("fort" in card.targets) == card.expansion
    assert len({card.targets for card in jordan.cards.values()}) == len(jordan.cards)


def test_what_we_invented_is_marked_house():
    invented = [PACK.chart, PACK.ship, PACK.jordan.ship]
    for table in (PACK.improvements, PACK.residences, PACK.tracks, PACK.hideout, PACK.jordan.cards):
        invented += table.values()
    assert {piece.source for piece in invented} == {"house"}


# The design.


def shape(phrases):
    """What effects do, whatever their order and their numbers."""
    return tuple(sorted("".join(letter for letter in phrase if not letter.isdigit()) for phrase in phrases))


@pytest.mark.parametrize(
    "shapes",
    [
        [shape(abilities(card)) for card in PACK.improvements.values()],
        [shape(map(text, card.actions)) for card in PACK.locations.values()],
        [card.end[0].per for card in PACK.residences.values()],
        [frozenset(quest.counts) for quest in PACK.quests.values()],
        [(fort.strength, fort.points) for fort in PACK.forts.values()],
    ],
    ids=["improvements", "locations", "residences", "quests", "forts"],
)
def test_no_two_cards_are_alike(shapes):
    assert [each for each, count in Counter(shapes).items() if count > 1] == []


def test_each_residence_scores_up_to_24_or_25():
    assert {effect.max for home in PACK.residences.values() for effect in home.end} == {24, 25}


def test_tier_two_is_dearer_than_tier_one():
    cards = [card for card in PACK.improvements.values() if not card.stops]
    first, second = ([card.cost for card in cards if card.tier == tier] for tier in (1, 2))
    assert max(first) < min(second)


def test_everything_fits_on_a_small_card():
    tables = (PACK.locations, PACK.residences, PACK.improvements, PACK.quests, PACK.figureheads, PACK.forts)
    for table in (*tables, PACK.commanders, PACK.black_markets, PACK.jordan.cards):
        for language in ("en", "de"):
            names = [getattr(piece.name, language) for piece in table.values()]
            assert len(set(names)) == len(names)
            assert [name for name in names if len(name) > 18] == []
    assert max(len(abilities(card)) for card in PACK.improvements.values()) <= 3
    assert max(len(abilities(slot)) for slot in PACK.ship.slots.values()) <= 2
    assert max(len(space.gives) for track in PACK.tracks.values() for space in track.flat) <= 2


GLOSSARY = [
    ["now: cannons 1"],
    ["income: doubloons 1 per cannon"],
    ["income: points 1 per fort"],
    ["now: around"],
    ["lasting: rerolls 1", "lasting: swords 1"],
    ["now: play-quest"],
    ["fort", "now: doubloons 1"],
    ["lasting: market_doubloons"],
    ["now: leave-treasure for treasure 2"],
    ["now: leave-treasure for (points 7 and explore 2)"],
    ["lasting: weaker_forts 2"],
    ["now: go-back 3 for points 10"],
    ["now: two-dice"],
    ["now: attack 0"],
    ["per treasure-set"],
    ["per buried-set"],
    ["now: rum 1"],
    ["now: rum-market 1"],
    ["lasting: raid_option 1 for cannons 1"],
    ["lasting: raid_option 3 for collect points"],
    ["lasting: raid_option 4 for (treasure 1 die then bury 1)"],
    ["lasting: raid_option 7 for (points 5 and use-market)"],
]


@pytest.mark.parametrize("icon", GLOSSARY, ids=" and ".join)
def test_each_glossary_icon_is_on_some_component(icon):
    shown = [
        [*abilities(card), *(f"per {effect.per}" for effect in card.end)]
        for card in PACK.improvements.values()
    ]
    shown += [abilities(scroll) for board in PACK.commanders.values() for scroll in board.scrolls]
    shown += [
        ["fort"] * space.fort + [f"now: {effect.text}" for effect in space.gives]
        for half in HALVES
        for space in PACK.tracks[half].flat
    ]
    assert any(set(icon) <= set(component) for component in shown)


def test_the_pack_uses_the_whole_vocabulary():
    effects, powers = list(parts(PACK, Effect)), list(parts(PACK, Power))
    assert {effect.verb for effect in effects} == set(Effect.verbs())
    assert {power.verb for power in powers} == set(Power.verbs())
    assert {power.when for power in powers} - {None} == set(OCCASIONS)
    in_quests = {counter for quest in PACK.quests.values() for counter in quest.counts}
    assert ({effect.per for effect in effects} - {None}) | in_quests == set(COUNTERS)


def test_the_base_game_has_nothing_of_commanders():
    tables = (PACK.locations, PACK.residences, PACK.improvements, PACK.quests, PACK.figureheads)
    base = [pieces(table, False) for table in (*tables, PACK.jordan.cards)]
    base += [PACK.ship, PACK.raid_options, PACK.hideout, PACK.burial, PACK.tracks["base"], PACK.jordan.ship]
    base += [market for market in PACK.black_markets.values() if market.tile]
    words = {counter for quest in pieces(PACK.quests, False) for counter in quest.counts}
    words |= {word for effect in parts(base, Effect) for word in (effect.verb, effect.per)}
    words |= {word for power in parts(base, Power) for word in (power.verb, power.when)}
    assert not words & {
        *("rum", "traded-rum", "rum_market", "rum_discount", "scroll", "place_market"),
        *("cannon", "cannons", "fort", "attack", "weaker_forts", "ram", "swords_fire"),
        *("two_dice", "again", "around", "go_back", "leave_treasure", "play_quest", "market_doubloons"),
    }


def test_no_chain_of_effects_feeds_itself():
    """Only bonus spaces, track spaces and markets can pay again in one turn. None leads back to itself."""

    def verbs(spots):
        return {effect.verb for spot in spots for effect in all_effects(spot.gives)}

    assert verbs(PACK.hideout.values()) <= {"doubloons", "points", "cube"}
    assert not verbs(PACK.black_markets.values()) & {"use_market", "raid", "explore"}
    for far in HALVES[2:]:
        moving = verbs([space for half in (*HALVES[:2], far) for space in PACK.tracks[half].flat])
        assert "go_back" not in moving or not moving & {"explore", "again"}
