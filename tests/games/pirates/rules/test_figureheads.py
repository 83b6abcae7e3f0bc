"""M19 and C10: the sixteen figureheads."""

import pytest

from tests.games.pirates.plain_pack import game, pack
from tests.games.pirates.positions import (
    BLUE,
    REST_OF_TURN,
    arriving,
    attacking,
    has,
    is_to_sail,
    pirate,
    position,
    raiding,
    roll,
    spaces,
    swords,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

MARKET = ["errand-1", "errand-2"]


def bought(figurehead, **red):
    state = position(pirate(**red), do="figurehead 3", figurehead_market=[figurehead])
    play(state, f"figurehead {figurehead}")
    return state


def incomes(figurehead, **red):
    """The incomes with this figurehead, not counting the ship's 4 doubloons."""
    doubloons, points = has(bought(figurehead, **red), "doubloon-income", "point-income")
    return doubloons - 4, points


def spending(figurehead, price, **red):
    assert figurehead not in offered(raiding(pirate(owns=figurehead), price - 1, 1, 1, die="gold"), "spend")
    state = raiding(pirate(owns=figurehead, **red), price, 1, 1, die="gold")
    play(state, f"spend {figurehead}")
    return state


def test_m19_mermaid():
    assert has(spending("mermaid", 2), "points", "doubloon") == (2, 12)


def test_m19_kraken():
    assert has(spending("kraken", 3), "doubloon") == 16


def test_m19_skull():
    state = spending("skull", 2, pearl=1)
    play(state, "fetch loose pearl", "bury pearl-1")
    assert has(state, "buried") == 1


def test_m19_dragon():
    assert spaces(position(pirate(owns="dragon"), do="explore 1")) == [1, 2, 3]


def test_m19_harpy():
    assert {place[0] for place in offered(position(pirate(owns="harpy")), "sail")} == set("1234")
    assert "maracaibo" not in offered(position(pirate("9a", owns="harpy")), "sail")
    assert incomes("harpy") == (4, 0)


def test_m19_sea_serpent():
    assert incomes("sea-serpent") == (2, 2)


def test_m19_whale():
    assert "refresh" not in position(do="quest 1", quest_market=MARKET).moves()
    state = position(pirate(owns="whale"), do="quest 1", quest_market=MARKET)
    play(state, "refresh")
    assert offered(state, "draw").isdisjoint(MARKET)
    play(state, "draw errand-3", "draw errand-4")
    assert state.moves() == ["quest errand-3", "quest errand-4", "blind quest"]
    play(state, "blind quest")
    assert offered(state, "draw") >= set(MARKET)
    assert incomes("whale", quests="errand-1 errand-2 pairs") == (3, 0)


def test_m19_the_whales_old_quests_make_up_for_a_short_deck():
    held = " ".join(quest for quest in pack()["quests"] if quest not in [*MARKET, "pairs"])
    state = position(pirate(owns="whale"), pirate(quests=held), do="quest 1", quest_market=MARKET)
    play(state, "refresh", "draw pairs", "draw errand-2")
    assert offered(state, "quest") == {"pairs", "errand-2"}


def test_m19_lion():
    state = raiding(pirate(owns="lion"), 1, 1, 1)
    for _ in range(2):
        play(state, "reroll")
        roll(state, 3, 3, 3)
    assert "reroll" not in state.moves()
    assert swords(play(state, "die gold")) == 3 + 2


@pytest.mark.parametrize(
    ("space", "moves", "counter", "after"),
    [
        ("doubloons", [], "doubloon", 15),
        ("points", [], "points", 4),
        ("upgrade", ["upgrade plank"], "upgrade", 1),
        ("treasure", ["treasure gold"], "gold", 1),
    ],
)
def test_m19_poseidon(space, moves, counter, after):
    state = position(pirate(owns="poseidon", emerald=1), do="bury 1")
    play(state, "fetch loose emerald")
    assert len(offered(state, "bury")) == 1 + 4
    play(state, f"bury poseidon-{space}", *moves)
    assert has(state, "buried-emerald", counter) == (1, after)


def test_m19_eagle():
    state = bought("eagle")
    play(state, "treasure pearl", "skip", "skip", "skip")
    assert (has(state, "pearl", "treasure"), state.view(None)["islands"]["pearl"]) == ((3, 3), 1)


def test_m19_nautilus():
    state = position(pirate(owns="nautilus"), do="explore 3")
    play(state, "trade nautilus", "skip")
    assert (has(state, "gold"), state.moves()) == (1, ["explore 1", "explore 2"])
    assert position(pirate(owns="nautilus"), do="explore 1").moves() == ["explore 1", "trade nautilus"]
    assert position(pirate(owns="nautilus"), table=game(rules=1), do="explore 1").moves() == ["explore 1"]


@pytest.mark.parametrize(
    ("card", "move", "cost"),
    [("cook", "buy", 4), ("sextant", "buy", 6), ("sloop", "buy", 8), ("house-1", "build", 7)],
)
def test_m19_unicorn(card, move, cost):
    state = arriving(card, pirate(owns="unicorn", doubloons=cost - 2))
    play(state, f"{move} 1a")
    assert has(state, "doubloon") == 0


def test_c10_ram():
    state = attacking(pirate(owns="ram", rum=2, doubloons=0), "fort-10", 6, 1, 1)
    play(state, "ram")
    assert has(state, "fort", "rum") == (1, 1)


def test_c10_the_ram_needs_rum_and_works_once_an_attack():
    assert is_to_sail(attacking(pirate(owns="ram", doubloons=0), "fort-10", 6, 1, 1), BLUE)
    state = attacking(pirate(owns="ram", rum=2), "fort-11", 6, 1, 1)
    play(state, "ram")
    assert set(state.moves()) == {"bribe doubloons", "skip"}


def test_c10_the_ram_works_again_in_the_next_attack_of_the_turn():
    attack = {"step": "effect", "effect": "attack 0", "colour": "any"}
    forts = {"fort-9": "gulf", "fort-10": "gulf"}
    state = position(pirate(owns="ram", rum=2), forts=forts, pending=[attack, attack, *REST_OF_TURN])
    for fort in forts:
        play(state, f"attack {fort}")
        roll(state, 6, 1, 1)
        play(state, "die gold", "ram")
    assert has(state, "fort", "rum") == (2, 0)


@pytest.mark.parametrize("move", ["quest errand-1", "blind quest"])
def test_c10_swordfish(move):
    state = position(pirate(owns="swordfish"), do="quest 1", quest_market=MARKET)
    play(state, move, "draw pairs")
    assert has(state, "quest", "doubloon", "rum") == (1, 13, 1)


def test_c10_swordfish_pays_for_each_of_two_quests():
    quest = {"step": "effect", "effect": "quest 1", "colour": "any"}
    state = position(pirate(owns="swordfish"), quest_market=MARKET, pending=[quest, quest, *REST_OF_TURN])
    play(state, "blind quest", "draw pairs", "blind quest", "draw errand-3")
    assert has(state, "quest", "doubloon", "rum") == (2, 10 + 2 * 3, 2)


def test_c10_queen_adds_lasting_swords_to_the_cannons():
    state = attacking(pirate(owns="queen swordsman lucky-blade", cannon=1), "fort-10", 6, 1, 1, die=None)
    assert play(state, "die gold")[0].facts["firepower"] == 6 + 1 + 2 + 1
    assert has(state, "fort") == 1


def test_c10_queen_gets_nothing_from_escarlatas_swords():
    state = attacking(pirate(commander="escarlata-ebuto", owns="queen"), "fort-10", 1, 2, 3, die=None)
    assert play(state, "die gold")[0].facts["firepower"] == 1


def test_c10_cannon():
    assert [has(bought("cannon", upgrade=cubes), "cannon") for cubes in (1, 3)] == [1, 2]
    assert incomes("cannon", upgrade=4, cannon=1) == (3, 0)
