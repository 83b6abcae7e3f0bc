"""One click on a space of the track both chooses to explore and moves there."""

import spieltisch
from spieltisch.core.scene import seat_view
from spieltisch.lab.clicks import clicks_in
from tests.games.pirates.positions import position

GAME = spieltisch.load("pirates", players=2)


def drawn(state):
    drawing = GAME.box.scene().draw(seat_view(state, state.actor, ["Ann", "Ben"]))
    return drawing.front, {click.moves for click in clicks_in(drawing) if click.moves}


def test_the_spaces_in_reach_are_offered_beside_the_alternatives():
    assert drawn(position(table=GAME, do="(raid 0 or explore 2)")) == (
        "track",
        {("do raid 0",), ("do explore 2",), ("do explore 2", "explore 1"), ("do explore 2", "explore 2")},
    )


def test_a_shortcut_leads_through_a_locations_action_and_its_choice():
    fort = next(iter(GAME.components.forts))
    state = position(table=GAME, cards={"1a": "nassau"}, forts={fort: "1a"})
    state.play("sail 1a")
    state.play("skip")
    spaces = {("act", "do explore 2", f"explore {space}") for space in (1, 2)}
    assert drawn(state) == ("track", {("act",), (f"attack {fort}",), *spaces})
