"""Which elements of the table the coach highlights for a turn."""

from collections.abc import Sequence

from spieltisch.games.topoum.scene.ids import FARMER_ID, card_id, hex_id, prison_id
from spieltisch.games.topoum.scene.previews import Preview


def highlighted_ids(previews: Sequence[Preview]) -> tuple[str, ...]:
    """The ids of the hexes and cards that a turn uses, in the drawing before it.

    Destinations and targets come first, since turns differ in those more often than in their moles and cards.
    """
    root, last = previews[0], previews[-1]
    view = root.state.view(root.seat)
    unplayed = list(view["hand"])
    destinations: list[str] = []
    pieces: list[str] = []
    for before, after, move in zip(previews, previews[1:], last.moves, strict=False):
        verb, _, which = move.partition(" ")
        if verb in ("base", "enter", "at"):
            destinations.append(hex_id(which))
        elif verb == "step":
            # A mole may slide past the hex that its step names.
            stepped = after.events[len(before.events)].facts
            destinations.append(hex_id(stepped["to"]))
            pieces.append(hex_id(stepped["from"]))
        elif verb == "play":
            place = unplayed.index(which)
            unplayed[place] = None
            pieces.append(card_id("hand", view["hand"], place))
        elif verb in ("take", "copy"):
            pieces.append(card_id("row", view["row"], int(which) - 1))
        elif verb == "ice":
            pieces.append(FARMER_ID if which == "spare" else hex_id(which))
        elif verb in ("release", "ransom"):
            pieces.append(prison_id(which))
    if not destinations + pieces and view["active"]:
        pieces.append(hex_id(view["active"]))
    ends = [hex_id(end) for one, other, _ in last.lines for end in (one, other)]
    return tuple(dict.fromkeys(destinations + pieces or ends or [f"tp-player-{root.seat}"]))
