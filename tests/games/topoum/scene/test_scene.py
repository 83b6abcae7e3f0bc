"""Topoum's scene: its targets, and the markup that shows them."""

import json
import random
import tomllib

import pytest

from spieltisch.core.state import CHANCE, OVER
from spieltisch.games.topoum import BOX
from tests.games.topoum.drawings import NOTATION, SCENE, Page, after_moves, draw, page_of


def check_page(page, art):
    assert len(set(page.ids)) == len(page.ids)
    assert not art.intersection(page.ids)
    wanted = {href.removeprefix("#") for href in page.values("href")}
    assert wanted.union(page.values("data-preview"), page.values("data-zoom")) <= art.union(page.ids)
    assert not page.values("style")
    assert not {"b", "style", "script"}.intersection(page.values("tag"))
    marked_up = {
        each["id"]: (tuple(json.loads(each.get("data-moves", "[]"))), each.get("data-pick", ""))
        for each in page.elements
        if "data-moves" in each or "data-pick" in each
    }
    assert marked_up == {name: (target.moves, target.pick) for name, target in page.drawing.targets.items()}
    assert page.drawing.prompt
    assert len(page.drawing.buttons) <= 4
    said = [*page.text, *page.values("data-tip"), *page.values("aria-label"), page.drawing.prompt]
    said += [button.label + button.tip for button in page.drawing.buttons]
    assert not NOTATION.search(" ".join(said))


def random_positions(game, seed):
    state, rng, events = game.start(), random.Random(seed), []
    while state.actor != OVER:
        if state.actor != CHANCE:
            yield state, events[-60:]
        events += state.narrate(state.sample(rng) if state.actor == CHANCE else rng.choice(state.actions()))
    yield state, events[-60:]


def leads_to(pick, moves):
    first = pick.split("|")[0].removesuffix("*").replace("mole", "step").replace("farmer", "ice")
    return any(move.startswith(first) for move in moves)


def assert_reachable(state, page, art, **more):
    """Follow picks until each legal move has begun an offered list, and the list has proved legal."""
    missing, seen, picks = set(state.moves()), {""}, [""]
    while missing:
        assert picks, f"Nothing offers {missing}."
        if pick := picks.pop():
            if not leads_to(pick, missing):
                continue
            page = page_of(state, pick, **more)
            check_page(page, art)
        for moves in page.moves:
            after_moves(state, moves)
            missing.discard(moves[0])
        picks += sorted(set(page.picks) - seen)
        seen.update(page.picks)


@pytest.mark.parametrize(("number", "options"), list(enumerate(BOX.trials())))
def test_positions_draw_and_offer_exactly_the_legal_moves(number, options):
    game, language = BOX.load(options), ("en", "de")[number % 2]
    art, met = set(Page(SCENE.art(game, language)).ids), set()
    for at, (state, events) in enumerate(random_positions(game, number)):
        view = state.view(None)
        kind = (view["phase"], view["card"] if "deck" in options else "", view["effect"], view["copied"])
        if kind in met and at % 199:
            continue
        met.add(kind)
        if state.actor == OVER:
            drawing = draw(state, None, events=events, language=language)
            page = Page(drawing.stage, drawing)
            assert not page.moves + page.picks
        else:
            page = page_of(state, events=events, language=language)
            assert_reachable(state, page, art, language=language)
        check_page(page, art)


def test_a_drawing_holds_nothing_of_other_hands():
    game = BOX.load({"players": 3, "deck": "field-hospital", "farmer": True, "truce": True})
    for at, (state, events) in enumerate(random_positions(game, 1)):
        if at % 47 == 20:
            for seat in (None, 0, 1, 2):
                twin = state.resample(seat, random.Random(at))
                assert draw(state, seat, events=events) == draw(twin, seat, events=events)


def position(deck, field, hand, row=None, **changes):
    """Ada is to move. A hex is its tiles' owners, `n` if neutral, and after a colon the mole's seat."""
    game = BOX.load({"players": 2, "deck": deck, "farmer": changes.pop("farmer", False)})
    data = game.start().dump()
    data["field"] = {}
    for name, text in field.items():
        tiles, _, mole = text.partition(":")
        data["field"][name] = {
            "tiles": [int(owner) for owner in tiles.replace("n", "0").replace("i", "0")],
            "neutral": tiles in ("n", "i"),
            "ice": tiles == "i",
            "mole": int(mole) if mole else None,
        }
    data |= {"phase": "start", "founded": 4, "supply": [5, 5], "reserve": [1, 1], "hands": [hand, []]}
    return game.position(data | {"row": row or data["types"][:5]} | changes)


FRONT = {"E1": "0:0", "E2": "00", "E3": "n", "E4": "1:1", "E5": "n", "E6": "n:0", "D5": "n:1", "F1": "n"}


def test_previews_match_the_rules():
    state = position("expansion", FRONT, ["flamethrower", "flamethrower"])
    step = page_of(state, page_of(state).targets["tp-hex-E6"].pick).targets["tp-hex-E5"]
    state = after_moves(state, step.moves)
    assert "No sight line" in step.tip

    page = page_of(state, page_of(state).targets["tp-hand-flamethrower-0"].pick)
    assert page.values("aria-pressed").count("true") == 1
    assert list(page.targets["tp-hex-E4"].moves) == ["play flamethrower", "at E4"]
    assert "Sight lines: 5 points." in page["tp-hex-E4"]["data-tip"]
    assert "Sight lines" not in page["tp-hex-D5"]["data-tip"]
    assert "Not a target." in page["tp-hex-E3"]["data-tip"]

    state = after_moves(state, ["play flamethrower", "at E4"])
    assert after_moves(state, page_of(state).button("End turn: +5").moves).scores == [15, 10]


def test_a_neutral_tile_is_turned_on_the_way_to_the_next_mole():
    state = after_moves(position("expansion", FRONT, []), ["step E6 E5"])
    page = page_of(state)
    assert page.button("End turn").moves == ("turn", "end")
    assert ("turn", "step E1 E2") in page_of(state, page.targets["tp-hex-E1"].pick).moves
    assert ("turn",) in page_of(after_moves(state, ["turn", "step E1 E2"])).moves


def test_dispatch_orders_and_ice_are_one_choice_each():
    row = ["orders", "swap", "grenade", "swap", "dispatch"]
    state = position("field-hospital", FRONT | {"F2": "i"}, ["dispatch"], row, farmer=True)
    state = after_moves(state, ["step E6 E5"])
    page = page_of(state, "play dispatch")
    order = page_of(state, page_of(state, page.targets["tp-row-orders-0"].pick).targets["tp-hex-E1"].pick)
    assert ("play dispatch", "copy 1", "at E1", "at E2") in order.moves
    ice = page_of(state, page.button("Move ice").pick)
    assert ("play dispatch", "ice F2", "at E2") in page_of(state, ice.targets["tp-hex-F2"].pick).moves
    assert ("play dispatch", "ice spare", "at E2") in page_of(state, ice.targets["tp-farmer"].pick).moves


def test_prisoners_are_bought_back_where_they_are_held_and_dear_cards_say_why():
    state = position("field-hospital", FRONT, [], captives=[[0, 0], [1, 0]], scores=[2, 10])
    assert list(page_of(state).targets["tp-prison-1"].moves) == ["ransom 1"]
    page = page_of(after_moves(state, ["step E6 E5"]))
    assert "too few points" in page["tp-row-reinforcements-0"]["data-tip"]


@pytest.mark.parametrize(
    "pick",
    [
        "|",
        "turn",
        "farmer",
        "mole ",
        "mole E4",
        "end",
        "take 9",
        "take 1*",
        "<b>",
        "play burst|at E4",
        "turn|end",
    ],
)
def test_a_bad_pick_is_ignored(pick):
    start = position("expansion", FRONT, ["burst"])
    for state in start, after_moves(start, ["step E6 E5"]):
        assert draw(state, 0, pick=pick) == draw(state, 0)
        assert draw(state, 1, pick="play burst") == draw(state, 1)


def test_each_target_names_what_confirming_it_does():
    state = position("expansion", FRONT | {"F2": "i"}, ["flamethrower"], farmer=True)
    assert page_of(state)["tp-hex-D1"]["data-confirm"] == "Bring in a mole"
    assert page_of(state, "mole E6")["tp-hex-E5"]["data-confirm"] == "Step here"
    state = after_moves(state, ["step E6 E5"])
    assert page_of(state, "play flamethrower")["tp-hex-E4"]["data-confirm"] == "Play the card"
    assert page_of(state, "play flamethrower|ice F2")["tp-hex-E3"]["data-confirm"] == "Put the ice here"


def test_a_picked_card_shows_its_text_without_a_hover():
    state = after_moves(position("expansion", FRONT, ["flamethrower"]), ["step E6 E5"])
    assert "tp-picked" not in page_of(state).ids
    assert "Remove a neighbouring enemy mole" in "".join(page_of(state, "play flamethrower").text)


def test_a_rivals_mole_is_labelled_with_its_place():
    label = page_of(position("expansion", FRONT, []))["tp-hex-E4"]["aria-label"]
    assert label == "Row 5, hex 4. A mole of <b>Ben</b>. A base of <b>Ben</b>."


def test_the_purse_holds_the_viewers_moles_and_tiles_and_the_spare_ice():
    state = position("expansion", FRONT | {"F2": "i"}, [], farmer=True, reserve=[2, 1])
    purse = Page(draw(state, 0).purse)
    assert purse.ids == ["tp-reserve-0", "tp-supply-0", "tp-farmer"]
    assert " ".join(purse.text).split() == ["2", "5", "3"]


def test_diagrams_draw_a_neutral_tile_as_the_field_does_and_your_base_in_your_colour():
    state = position("expansion", FRONT, [])
    art = Page(SCENE.art(state.game, "en"))

    def fill_of_first_part(name):
        return art.elements[art.elements.index(art[name]) + 1]["fill"]

    assert art["tf-ground-neutral"]["fill"] == fill_of_first_part("tp-turf")
    assert fill_of_first_part("tf-ground-own") == "currentColor"
    assert "tp-as-1" in Page(draw(state, 1).stage)["tp-table"]["class"]


def test_the_largest_field_draws():
    text = BOX.builtin_pack()
    pack = tomllib.loads(text.replace("radius = 4", "radius = 7"))
    game = BOX.load({"deck": "first-game"}, pack)
    page = page_of(game.start())
    check_page(page, set(Page(SCENE.art(game, "en")).ids))
    assert len(page.moves) == 6
