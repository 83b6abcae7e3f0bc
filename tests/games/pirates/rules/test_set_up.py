"""M1 to M3, C1 and C2: the set-up, and the options."""

from collections import Counter

import pytest

import spieltisch
from spieltisch import BadOption
from tests.games.pirates.plain_pack import BOX, BUILT_IN, game, pack
from tests.games.pirates.positions import BLUE, RED, dealt, has, seen
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

FOUR_BOARDS = ["gemma-grimm", "iron-ingrid", "victor-vile", "sour-seraphina"]


def sections_of(cards, data):
    sections = ("locations", "residences", "improvements")
    return Counter(
        (section, data[section][card].get("tier", 1))
        for card in cards
        for section in sections
        if card in data[section]
    )


@pytest.mark.parametrize("commanders", [True, False])
def test_m1_the_chart_holds_8_locations_4_residences_and_15_improvements(commanders):
    view = dealt(spieltisch.load("pirates", commanders=commanders)).view(None)
    cards = [place["card"] for place in view["places"].values()]
    assert sections_of(cards, BUILT_IN) == {
        ("locations", 1): 8,
        ("residences", 1): 4,
        ("improvements", 1): 15,
    }
    assert len(set(cards)) == 27
    assert {tier for _, tier in sections_of(view["pile"], BUILT_IN)} == {2}
    assert len(view["pile"]) == 45 + 32 * commanders


def test_c1_the_expansions_cards_and_figureheads_are_shuffled_in():
    def pieces(table):
        return {text for text in table.texts if text.split()[0] in ("pick", "show")}

    added = {"pick recruit", "pick cursed-ship", "show ram", "show swordfish", "show queen", "show cannon"}
    assert pieces(game()) - pieces(game(commanders=False)) == added


@pytest.mark.parametrize(("commanders", "cards", "figureheads"), [(False, 21, 12), (True, 21 + 6, 12 + 4)])
def test_c1_tier_1_and_the_figurehead_market_are_drawn_from_both_boxes(commanders, cards, figureheads):
    table = spieltisch.load("pirates", commanders=commanders)
    state = dealt(table, until="pick")
    for _ in range(4):
        assert offered(state, "pick") <= set(BUILT_IN["residences"])
        state.play(state.moves()[0])
    assert [chance for _, chance in state.odds()] == pytest.approx([1 / cards] * cards)
    assert len(offered(dealt(table, until="show"), "show")) == figureheads


@pytest.mark.parametrize(("commanders", "rum"), [(True, {"rum": 2}), (False, {None: 2})])
def test_m2_c1_the_locations_get_the_value_tiles_and_the_rum_markets(commanders, rum):
    view = dealt(game(commanders=commanders)).view(None)
    locations = pack()["locations"]
    on_locations = Counter(place["tile"] for place in view["places"].values() if place["card"] in locations)
    assert on_locations == {"gold": 2, "emerald": 2, "pearl": 2, **rum}
    assert not any(place["tile"] for place in view["places"].values() if place["card"] not in locations)
    assert view["islands"] == {"gold": 4, "emerald": 4, "pearl": 4}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_m3_doubloons_quests_figureheads_and_black_market_tiles(players):
    view = dealt(game(players=players, commanders=False)).view(None)
    assert [each["doubloons"] for each in view["pirates"]] == [10, 11, 12, 13][:players]
    assert [len(each["quests"]) for each in view["pirates"]] == [1] * players
    assert (len(view["quest_market"]), view["quest_deck"]) == (2, len(pack()["quests"]) - players - 2)
    assert len(view["figurehead_market"]) == players + 2
    assert sorted(pack()["black_markets"][side]["tile"] for side in view["sides"]) == [1, 2, 3, 4, 5]


def test_m3_either_side_of_a_black_market_tile_may_be_up():
    assert [chance for _, chance in dealt(game(), until="side").odds()] == [0.5, 0.5]


def test_m3_you_keep_one_of_two_quests():
    state = dealt(game(), until="keep")
    kept, other = sorted(offered(state, "keep"))
    state.play(f"keep {kept}")
    assert [each["quest"] for each in seen(state)["quests"]] == [kept]
    state.play(state.moves()[0])
    assert other in offered(state, "draw")


@pytest.mark.parametrize("near", ["near-a", "near-b"])
@pytest.mark.parametrize("far", ["far-a", "far-b"])
def test_c1_the_track_has_four_combinations(near, far):
    state = game().start()
    play(state, f"half {near}", f"half {far}")
    assert state.view(None)["track"] == [near, far]


@pytest.mark.parametrize(("players", "in_the_gulf"), [(1, 0), (2, 0), (3, 2), (4, 4)])
def test_c1_forts_stand_on_locations_fort_spaces_and_in_the_gulf(players, in_the_gulf):
    table, tracks = game(players=players), set()
    for seed in range(4):
        view = dealt(table, seed, until="keep").view(None)
        locations = [name for name, place in view["places"].items() if place["card"] in pack()["locations"]]
        on_track = ["track 5"] if view["track"][0] == "near-b" else []
        assert sorted(view["forts"].values()) == sorted([*locations, *on_track, *["gulf"] * in_the_gulf])
        tracks.add(view["track"][0])
    assert len(tracks) == 2


def test_c1_the_16_forts_suffice_for_four_players_on_the_track_with_most_fort_spaces():
    state = spieltisch.load("pirates", players=4).start()
    play(state, "half near-a", "half far-b")
    while state.actor == spieltisch.CHANCE:
        state.play(state.moves()[0])
    sites = list(state.view(None)["forts"].values())
    assert (len(sites), sites.count("gulf"), sum(site.startswith("track") for site in sites)) == (16, 4, 4)


def test_the_base_game_has_no_forts_or_commanders():
    view = dealt(game(commanders=False)).view(RED)
    assert (view["forts"], view["track"], view["pirates"][RED]["boards"]) == ({}, ["base"], [])


def test_c2_one_board_is_the_commander_and_the_other_is_turned_over():
    state = dealt(game(), until="command", boards=FOUR_BOARDS)
    assert offered(state, "command") == {"gemma-grimm", "iron-ingrid"}
    play(state, "command iron-ingrid", "command victor-vile")
    assert seen(state)["boards"] == ["iron-ingrid", "gemma-grimm"]
    assert (seen(state)["assets"], seen(state, BLUE)["assets"]) == (["iron-ingrid"], ["victor-vile"])
    assert (state.actor, has(state, "scroll")) == (RED, 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 0}, "1 to 4 players"),
        ({"players": 5}, "1 to 4 players"),
        ({"players": 1, "auction": True}, "solo has no auction"),
        ({"auction": True, "commanders": False}, "auction is for commanders"),
        ({"difficulty": 1}, "only in solo"),
        ({"players": 1, "difficulty": -1}, "difficulty"),
        ({"players": 1, "difficulty": 8}, "0 to 7 with Commanders"),
        ({"players": 1, "difficulty": 7, "commanders": False}, "0 to 6 without Commanders"),
        ({"players": 1, "jordan_forts": "never"}, "always, card"),
        ({"track_sides": "AC"}, "drawn, AA, AB, BA, BB"),
        ({"track_sides": "AB", "commanders": False}, "only Commanders' track has sides"),
    ],
)
def test_an_impossible_option_names_its_cause(options, cause):
    with pytest.raises(BadOption, match=cause):
        spieltisch.load("pirates", **options)


@pytest.mark.parametrize(("near", "far"), ["aa", "ab", "ba", "bb"])
def test_c1_any_of_the_four_combinations_of_sides_can_be_chosen(near, far):
    state = game(track_sides=near + far).start()
    for half in (f"near-{near}", f"far-{far}"):
        assert state.moves() == [f"half {half}"]
        state.play(f"half {half}")
    assert state.view(None)["track"] == [f"near-{near}", f"far-{far}"]


def test_a_pack_with_too_few_boards_names_the_cause():
    few = {key: pack()["commanders"][key] for key in FOUR_BOARDS}
    with pytest.raises(BadOption, match="3 players need 6 commander boards"):
        BOX.load({"players": 3}, pack(commanders=few))
