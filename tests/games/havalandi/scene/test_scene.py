"""Havalandi's scene: its markup, and the moves and picks that it offers."""

import json
import random
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import islice

import pytest

import spieltisch
from spieltisch.core.scene import seat_view
from spieltisch.core.util.hex_sets import (
    size_of,
)
from spieltisch.games.havalandi import BOX
from spieltisch.games.havalandi.pack.schema import CARDS
from spieltisch.games.havalandi.rules.fleets import whole_fleet
from spieltisch.games.havalandi.scene.geometry import layout_of
from tests.games.havalandi.drawings import NAMES, NOTATION, SCENE, draw, moves_and_picks
from tests.games.havalandi.positions import state_after


class Page(HTMLParser):
    def __init__(self, *parts: str) -> None:
        super().__init__()
        self.elements: list[dict] = []
        self.text: list[str] = []
        for part in parts:
            self.feed(part)
        self.ids = [each["id"] for each in self.having("id")]

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        self.text.append(data)

    def having(self, attribute: str) -> list[dict]:
        return [each for each in self.elements if attribute in each]

    def __getitem__(self, name: str) -> dict:
        return next(each for each in self.having("id") if each["id"] == name)

    def check(self, art: frozenset[str] = frozenset()) -> None:
        """Ids are unique, every reference finds one, and the content security policy is kept."""
        assert len(set(self.ids)) == len(self.ids)
        assert not art.intersection(self.ids)
        wanted = {each["href"].removeprefix("#") for each in self.having("href")}
        wanted.update(name for each in self.having("data-preview") for name in each["data-preview"].split())
        assert wanted <= art.union(self.ids)
        assert not [each for each in self.elements if "style" in each or each["tag"] in ("style", "script")]
        assert not NOTATION.search(
            " ".join(self.text + [each["data-tip"] for each in self.having("data-tip")])
        )


def position(red="", blue="", *, airship=0, just_placed=None, used=(), cards=("edge", "gravel")):
    """Red's turn on side A, with grounded balloons. The special balloons in `used` lie out of the way."""
    game = spieltisch.load("havalandi", players=3, cards=list(cards))
    balloons = [{"site": site, "seat": seat} for seat, own in enumerate((red, blue)) for site in own.split()]
    balloons += [{"site": f"L{11 - at}", "seat": 0, "kind": kind} for at, kind in enumerate(used)]
    turn = {"phase": "placed" if just_placed else "place", "just_placed": just_placed, "airship": airship}
    return game.position(game.start().dump() | turn | {"die": 1, "left": [5, 5, 5], "balloons": balloons})


def random_game(game, seed: int) -> Iterator[tuple]:
    state, events, rng = game.start(), [], random.Random(seed)
    yield state, events
    while state.actor != spieltisch.OVER:
        # Choosing the verb first keeps Wind's many sites from crowding out the other moves.
        verb = rng.choice(
            [move.split()[0] for move in state.moves() if move[0] != "w" or rng.random() < 0.01]
        )
        events += state.narrate(rng.choice([move for move in state.moves() if move.split()[0] == verb]))
        yield state, events


def fleets_by_the_rules(state) -> set[str]:
    """Every position that lifts and a launch can lead to."""
    found, waiting, seen = set(), [state], set()
    while waiting:
        here = waiting.pop()
        for move in here.moves():
            there = state_after(here, [move])
            if move.startswith("launch"):
                found.add(json.dumps(there.dump()))
            elif move.startswith("lift") and frozenset(there.lifted) not in seen:
                seen.add(frozenset(there.lifted))
                waiting.append(there)
    return found


def all_offers(state, first=None) -> set[tuple[str, ...]]:
    """The move lists of a drawing and of every drawing that its picks lead to."""
    moves, picks = first or moves_and_picks(draw(state))
    found, seen = set(moves), {""}
    while picks:
        pick = picks.pop()
        if pick not in seen:
            seen.add(pick)
            moves, more = moves_and_picks(draw(state, pick))
            found.update(moves)
            picks += more
    return found


def only_the_neighbour_is_left(state, moves) -> bool:
    return {move.split()[0] for move in state_after(state, moves).moves()} == {"stay", "neighbour"}


def check_offers(state, offers: set[tuple[str, ...]]) -> None:
    outcomes = {moves: state_after(state, moves) for moves in offers}
    launches = {moves for moves in offers if moves[-1].startswith("launch")}
    singles = {(move,) for move in state.moves() if not move.startswith(("lift", "launch"))}
    turns = {(*moves, "stay") for moves in singles if only_the_neighbour_is_left(state, moves)}
    assert offers - launches == singles | turns
    if launches or "launch all" in state.moves():
        assert {json.dumps(outcomes[moves].dump()) for moves in launches} == fleets_by_the_rules(state)


@pytest.mark.parametrize(("players", "side", "language"), [(2, "A", "de"), (2, "B", "en"), (4, "B", "de")])
def test_every_position_draws_and_offers_exactly_its_legal_moves(players, side, language):
    game = spieltisch.load("havalandi", players=players, side=side)
    art = Page(SCENE.art(game, language))
    art.check()
    for state, events in random_game(game, players):
        drawing = draw(state, events=events[-20:], language=language)
        page = Page(drawing.stage, drawing.purse)
        page.check(frozenset(art.ids))
        assert drawing.prompt
        assert {name: (each.moves, each.pick) for name, each in drawing.targets.items()} == {
            each["id"]: (tuple(json.loads(each.get("data-moves", "[]"))), each.get("data-pick", ""))
            for each in page.having("data-moves") + page.having("data-pick")
        }
        assert len(drawing.buttons) <= 4
        assert all(each["aria-label"] for each in page.having("data-moves") + page.having("data-pick"))
        if state.actor < 0:
            assert moves_and_picks(drawing) == ([], [])
        elif state.dump()["phase"] == "place" or size_of(whole_fleet(state)) <= 5:
            check_offers(state, all_offers(state, moves_and_picks(drawing)))
    for event in events:
        sentence = SCENE.tell(game, event, NAMES, language)
        assert sentence
        assert not NOTATION.search(sentence)
        assert not event.points or SCENE.source_name(game, event.source, language)


def test_a_site_says_what_it_scores_and_why():
    page = Page(draw(position(airship=3)).stage)
    assert page["hv-hex-C3"]["data-tip"] == "+3 for a new pavilion."
    assert page["hv-hex-C3"]["data-preview"] == "hv-hex-D4"
    # A third balloon in the meadow, and the first beside the pavilion on D4.
    page = Page(draw(position("G5 F5", airship=5)).stage)
    assert page["hv-hex-E4"]["data-tip"] == "6 points: +3 for a group of 3 and +3 for a new pavilion."
    assert set(page["hv-hex-E4"]["data-preview"].split()) == {
        f"hv-hex-{at}" for at in ("E4", "F5", "G5", "D4")
    }


def test_a_site_names_the_launch_that_it_makes_possible():
    drawing = draw(position("G5 G6", airship=7))
    tip = Page(drawing.stage)["hv-hex-G4"]["data-tip"]
    assert tip == "No points for placing here. You could then launch a fleet for 8 points."


def test_the_last_balloon_does_not_promise_the_end_cards():
    state = position(airship=7, used=["neighbour"], cards=["edge", "solitude"])
    state = state.game.position(state.dump() | {"left": [1, 0, 0]})
    assert state_after(state, ["place G4"]).scores[0] == 2
    tip = Page(draw(state).stage)["hv-hex-G4"]["data-tip"]
    assert tip == "No points for placing here. End card Solitude: 2 instead of 1."


def test_a_tip_tells_that_a_corner_shortens_the_bridge():
    """Three balloons link the left edge to the right one. The top hex does so alone."""
    state = position("C1 C2 B2", cards=["edge", "bridge"])
    assert "End card Bridge: 1 instead of 3." in draw(state, "wind").targets["hv-hex-A1"].tip


def test_tips_tell_what_changes_for_a_rival_and_by_a_launch():
    state = position(blue="G5", airship=7, cards=["edge", "solitude"])
    assert draw(state).targets["hv-hex-G4"].tip.endswith("Solitude for Ben: 0 instead of 1.")
    launch = draw(position("G4 G5", just_placed="G4")).buttons[0]
    assert launch.tip.endswith("End card Over the path: 1 instead of 0.")


@pytest.mark.parametrize("rules", [1, 2])
def test_a_plain_turn_is_one_click_and_the_neighbour_is_picked_beforehand(rules):
    state = spieltisch.load("havalandi", players=3, cards=["edge", "gravel"], rules=rules).start()
    state.play("roll 6")
    plain = draw(state)
    assert plain.targets["hv-hex-J7"].moves == ("place J7", "stay")
    picked = draw(state, plain.targets["hv-neighbour-button-0"].pick)
    placed = draw(state_after(state, picked.targets["hv-hex-J7"].moves))
    assert placed.targets["hv-hex-J6"].moves == ("neighbour J6",)
    assert [button.moves for button in placed.buttons] == [("stay",)]


def test_a_balloon_that_allows_a_launch_leaves_the_turn_open():
    assert draw(position("G5 G6", airship=7)).targets["hv-hex-G4"].moves == ("place G4",)


def test_the_purse_holds_the_viewers_balloons_and_the_stage_the_rivals():
    drawing = draw(position(airship=7, used=["wind"]))
    purse, stage = Page(drawing.purse), Page(drawing.stage)
    assert purse["hv-left-0"]["data-tip"] == "5 balloons left"
    assert purse["hv-neighbour-button-0"]["tag"] == "button"
    assert "Already used." in purse["hv-wind-span-0"]["data-tip"]
    assert [name for name in stage.ids if name.startswith("hv-left")] == ["hv-left-1", "hv-left-2"]
    assert not SCENE.draw(seat_view(position(), None, NAMES[:3])).purse


def test_a_rivals_balloon_is_labelled_with_its_place():
    label = Page(draw(position(blue="G4", airship=7)).stage)["hv-hex-G4"]["aria-label"]
    assert label == "Row 7, place 4. Gravel path. Balloon of Ben, grounded."


def test_a_site_that_cannot_be_chosen_says_why():
    page = Page(draw(position(blue="G4", airship=7)).stage)
    assert page["hv-hex-G4"]["data-tip"] == "Gravel path. Balloon of Ben, grounded. This site is taken."
    assert "Out of sight" in page["hv-hex-A1"]["data-tip"]


def fleet_position():
    """Gravel, meadow and tulips on the right, meadow on the left, and two balloons that add nothing."""
    return position("G3 G4 G5 G6 F5 H4", just_placed="G4", used=["neighbour"])


def test_one_click_launches_the_smallest_best_fleet_or_the_whole_one():
    state = fleet_position()
    best, whole, stay = draw(state).buttons
    assert (best.label, best.primary) == ("Launch 4: +12", True)
    assert sorted(best.moves) == ["launch", "lift G3", "lift G5", "lift G6"]
    assert (whole.label, whole.moves) == ("All 6: +12", ("launch all",))
    assert state_after(state, best.moves).scores == state_after(state, whole.moves).scores == [12, 0, 0]
    assert stay.moves == ("stay",)


def test_the_two_launches_are_one_button_when_they_coincide():
    buttons = draw(position("G4 G5", just_placed="G4")).buttons
    assert [button.moves for button in buttons] == [("launch all",), ("stay",)]


def test_clicking_a_balloon_changes_the_fleet():
    state = fleet_position()
    targets = draw(state).targets
    smaller = draw(state, targets["hv-hex-G6"].pick).buttons[0]
    assert (smaller.label, smaller.primary) == ("Launch 3: +8", True)
    broken = draw(state, targets["hv-hex-G5"].pick).buttons[0]
    assert (broken.label, broken.moves) == ("No fleet: not joined", ())


@pytest.mark.parametrize("lifts", [[], ["lift H4"], ["lift G5", "lift F5"]])
def test_every_fleet_can_be_chosen_also_after_lifts(lifts):
    state = state_after(fleet_position(), lifts)
    check_offers(state, all_offers(state))


def test_with_no_site_drifting_is_a_button():
    state = position(blue=" ".join(position(airship=1).view(0)["sight"]), airship=1)
    assert [button.moves for button in draw(state).buttons] == [("drift",)]
    check_offers(state, all_offers(state))


@pytest.mark.parametrize(
    "pick", ["nonsense", "lift", "fleet", "fleet Z9", "fleet G5", "fleet G4 A1", "<b>", "\0"]
)
def test_a_bad_pick_is_ignored(pick):
    for state in (position(airship=7), fleet_position()):
        assert draw(state, pick) == draw(state)


def test_a_used_special_cannot_be_picked():
    state = position(airship=7, used=["wind"])
    assert draw(state, "wind") == draw(state)
    for state in (position(airship=7, used=["neighbour"]), fleet_position()):
        assert draw(state, "neighbour") == draw(state)


@pytest.mark.parametrize("seat", [1, None])
def test_others_are_told_who_acts_and_get_no_targets(seat):
    drawing = SCENE.draw(seat_view(position(airship=7), seat, NAMES[:3], pick="wind"))
    assert drawing.prompt == "Ada is choosing a site."
    assert moves_and_picks(drawing) == ([], [])


def test_the_last_move_of_another_player_stays_marked():
    state = position(airship=7, used=["neighbour"])
    events = state.narrate("place G4") + state.narrate("roll 2")
    assert "hv-mark-G4-0" in Page(draw(state, events=events).stage).ids


@pytest.mark.parametrize("language", ["en", "de"])
def test_names_stay_text(language):
    name = '"><img src=x> %(name)s {{ 1 }}'
    page = Page(draw(position("C3", "G4", airship=7), names=[name] * 3, language=language).stage)
    assert "img" not in {each["tag"] for each in page.elements}
    assert page.text.count(name) == 3
    assert name in page["hv-hex-G4"]["data-tip"]
    assert name in page["hv-hex-D4"]["data-tip"]


@pytest.mark.parametrize("length", range(9, 21))
def test_a_board_from_a_pack_draws(length):
    rows = [["gmts"[(row + place) % 4] for place in range(row + 1)] for row in range(length)]
    if length > 9:
        rows[-1] = list("0123456789" * 2)[:length]
    board = {"source": "house", "pavilion_bonus": 2, "map": "\n".join(" ".join(row) for row in rows)}
    game = BOX.load({}, {"game": "havalandi", "format": 1, "name": "Test", "boards": {"A": board}})
    art = Page(SCENE.art(game, "en"))
    art.check()
    for state, events in islice(random_game(game, 1), 0, None, 9 if length in (9, 20) else 50):
        Page(draw(state, events=events[-9:]).stage).check(frozenset(art.ids))


def test_a_pack_shows_its_own_map_and_bonus():
    rows = ["7", *(" ".join("g" + "m" * row) for row in range(1, 10))]
    board = {"source": "owner", "pavilion_bonus": 11, "map": "\n".join(rows)}
    game = BOX.load({"side": "B"}, {"game": "havalandi", "format": 1, "name": "Test", "boards": {"B": board}})
    rules = Page(SCENE.rules_for(game, "en"))
    rules.check()
    assert "On side B of this pack, each complete colour adds 11." in rules.text
    assert "Side A" not in rules.text
    tip = Page(draw(game.start()).stage)["hv-hex-A1"]["data-tip"]
    assert "Reaching all golden pavilions adds 11 points." in tip


def test_each_sight_line_runs_straight_from_the_track_through_its_hexes():
    board = spieltisch.load("havalandi").board
    layout = layout_of(board)
    assert len(layout.spaces) == 39
    for space in range(39):
        for (start, end), line in zip(layout.beams(space), board.sight_lines[space], strict=True):
            for steps, at in enumerate(line, 1):
                assert layout.centres[at] == pytest.approx(start.towards(end, steps / len(line)), abs=1e-6)


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_pictures_and_the_rules_stand_alone_and_can_share_a_page(language):
    side, cards = SCENE.settings(language)
    assert [choice.value for choice in side.choices] == ["A", "B"]
    assert (tuple(choice.value for choice in cards.choices), cards.count) == (CARDS, 2)
    parts = [SCENE.cover(language).picture, SCENE.rules(language)]
    parts += [choice.picture for choice in side.choices + cards.choices]
    for part in parts:
        Page(part).check()
    Page(*parts, SCENE.art(spieltisch.load("havalandi"), language)).check()
    origins = {each["class"] for each in Page(SCENE.rules(language)).having("class")}
    assert origins >= {"origin printed", "origin reported", "origin house"}
