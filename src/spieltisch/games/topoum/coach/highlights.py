"""The pieces that a turn concerns, by their ids in the drawing before it."""

from collections.abc import Sequence

from spieltisch.games.topoum.scene.ids import FARMER_ID, card_id, hex_id, prison_id
from spieltisch.games.topoum.scene.previews import Plan


def marks(plans: Sequence[Plan]) -> tuple[str, ...]:
    """Where it goes and aims comes first, since turns differ there sooner than in their moles and cards."""
    root, last = plans[0], plans[-1]
    view = root.state.view(root.seat)
    unplayed = list(view["hand"])
    goals: list[str] = []
    means: list[str] = []
    for before, after, move in zip(plans, plans[1:], last.moves, strict=False):
        verb, _, which = move.partition(" ")
        if verb in ("base", "enter", "at"):
            goals.append(hex_id(which))
        elif verb == "step":
            # A mole may slide past the hex that its step names.
            stepped = after.events[len(before.events)].facts
            goals.append(hex_id(stepped["to"]))
            means.append(hex_id(stepped["from"]))
        elif verb == "play":
            place = unplayed.index(which)
            unplayed[place] = None
            means.append(card_id("hand", view["hand"], place))
        elif verb in ("take", "copy"):
            means.append(card_id("row", view["row"], int(which) - 1))
        elif verb == "ice":
            means.append(FARMER_ID if which == "spare" else hex_id(which))
        elif verb in ("release", "ransom"):
            means.append(prison_id(which))
    if not goals + means and view["active"]:
        means.append(hex_id(view["active"]))
    ends = [hex_id(end) for one, other, _ in last.lines for end in (one, other)]
    return tuple(dict.fromkeys(goals + means or ends or [f"tp-player-{root.seat}"]))
