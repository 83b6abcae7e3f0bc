"""Jordan's turn as steps with reasons, and the moments of an attack."""

from spieltisch import CHANCE
from spieltisch.core.events import Event
from spieltisch.games.pirates import BOX
from tests.support.play import random_moves

GAME = BOX.load({"players": 1})
OPENING = GAME.start()
for move in random_moves(GAME, 1):
    if OPENING.actor != CHANCE:
        break
    OPENING.play(move)
NARRATOR = BOX.scene().narrator(OPENING, ("Ada", "Jordan"), "en")
FORT, SITE = next((fort, site) for fort, site in OPENING.view(None)["forts"].items() if site[0].isdigit())
CARD = OPENING.view(None)["places"][SITE]["card"]


def turn(seat, *events):
    return [Event("turn", seat, facts={"round": 1}), *(Event(kind, seat, *rest) for kind, *rest in events)]


def lines(events):
    return [NARRATOR.line(event, events[:at]) for at, event in enumerate(events)][1:]


def test_jordans_attack_reads_as_steps_with_reasons():
    events = turn(
        1,
        ("jordan-target", 0, {"target": "fort", "place": SITE}),
        ("sail", 0, {"from": "start", "to": SITE, "steps": 2, "card": CARD}),
        ("jordan-upgrade", 0, {"slot": 0}),
        ("fort-beaten", 0, {"fort": FORT}),
        ("points", 7, {"source": "jordan"}),
    )
    target, _, upgrade, beaten, bonus = lines(events)
    assert target.text == "A fort is within reach, so Jordan heads for it and reveals no card."
    assert upgrade.text == "Jordan upgrades his ship, as he always does here."
    assert beaten.places == (f"pi-place-{SITE}",)
    assert bonus.text == "Jordan scores his bonus for beating the fort."
    assert NARRATOR.summary(events).endswith("upgrades the ship and beats a fort.")


def test_jordans_other_points_say_what_they_are_for():
    card, maracaibo = lines(
        turn(1, ("points", 2, {"source": "jordan"}), ("points", 6, {"source": "maracaibo"}))
    )
    assert card.text == "Jordan scores the bonus on his card."
    assert "in place of the rewards shown there" in maracaibo.text


def test_a_failed_attack_does_not_look_like_a_success():
    held, beaten = (turn(0, (kind, 0, {"fort": FORT})) for kind in ("fort-holds", "fort-beaten"))
    moments = [NARRATOR.moment(events[-1], events) for events in (held, beaten)]
    assert [(moment.title, moment.seat) for moment in moments] == [
        ("The fort holds out", None),
        ("The fort falls", 0),
    ]
