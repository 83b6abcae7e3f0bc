"""What the table says around a decision: the purse, the steps, the tray and Jordan's turn."""

import re

import pytest

from spieltisch.core.events import Event
from tests.games.pirates.drawings import attribute_values, draw
from tests.games.pirates.plain_pack import game
from tests.games.pirates.positions import ICONS, JORDAN, RED, pirate, position, raiding
from tests.support.play import play

TURN = Event("turn", RED, 0, {"round": 1})


def steps(state, events=()):
    return [(step.label, step.progress) for step in draw(state, RED, events=[TURN, *events]).steps]


def tile_tags(state):
    return set(re.findall(r'<(\w+) id="pi-choice-[^>]*data-moves', draw(state, RED).stage))


def jordans_steps(state, events):
    deeds = re.search(r'id="pi-deeds".*?</section>', draw(state, RED, events=events).stage, re.DOTALL)[0]
    return [" ".join(re.sub(r"<[^>]*>", " ", item).split()) for item in deeds.split("<li>")[1:]]


def test_the_purse_shows_what_the_viewer_can_spend_while_a_rival_plays():
    state = position(pirate(doubloons=17, cannon=2, rum=3, pearl=1), pirate(doubloons=4), turn=1)
    purse = draw(state, RED).purse
    labels = [
        "Doubloons: 17",
        "Lasting swords: 0",
        "Cannons: 2",
        "Rum: 3",
        "Gold: 0",
        "Emerald: 0",
        "Pearl: 1",
    ]
    assert attribute_values("aria-label", purse) == labels
    assert len(attribute_values("data-tip", purse)) == len(labels)
    assert draw(state, RED).front == "chart"


def test_a_turn_at_a_location_reads_as_sail_upgrade_and_action():
    state = position(pirate(), cards={"1a": "quay"})
    assert steps(state) == [("Sail", "current"), ("Action", "coming")]
    events = play(state, "sail 1a")
    assert steps(state, events) == [("Sail", "done"), ("Upgrade", "current"), ("Action", "coming")]


def test_the_tracks_spaces_are_numbered_by_their_steps_from_the_camp():
    stage = draw(position(pirate(), track=ICONS), RED).stage
    numbered = re.findall(r'aria-label="Space (\d+)\..*?class="pi-number"[^>]*>(\d+)<', stage, re.DOTALL)
    assert all(name == number for name, number in numbered)
    # Twelve spaces lead to a fork with branches of one and two spaces.
    assert [int(number) for _, number in numbered[:15]] == [*range(1, 13), 13, 13, 14]


def test_tiles_are_buttons_unless_one_of_them_cannot_be_taken_back():
    assert tile_tags(raiding(pirate(), 1, 2, 3)) == {"button"}
    attack = position(pirate(), do="attack 0", cards={"5a": "quay"}, forts={"fort-6": "5a"})
    assert tile_tags(attack) == {"div"}


@pytest.mark.parametrize(
    ("ship", "forts", "expected"),
    [
        (
            "gulf",
            {},
            "Reaches Maracaibo From the Gulf he must sail on. "
            "+6 his fixed reward there, whatever the harbour shows",
        ),
        ("start", {"fort-6": "1a"}, "+7 his bonus for every fort"),
    ],
)
def test_jordans_steps_say_what_his_points_are_for(ship, forts, expected):
    cards, table = {"1a": "quay"}, game(players=1)
    state = position(pirate(), pirate(ship, doubloons=0), table=table, cards=cards, forts=forts)
    events = play(state, "sail 1b")
    assert state.scores[JORDAN] > 0
    assert any(step.endswith(expected) for step in jordans_steps(state, events))
