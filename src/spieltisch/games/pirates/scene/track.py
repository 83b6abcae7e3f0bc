"""The explorer track: legs of one space or a fork, with rivers, forts, treasures and explorers."""

from dataclasses import dataclass
from itertools import count

from markupsafe import Markup

from spieltisch.games.pirates.pack.codes import NONE
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.context import Viewpoint
from spieltisch.games.pirates.scene.pieces import NOTHING, Pieces, drawn, fitted
from spieltisch.games.pirates.scene.targets import piece_id

# The room for icons on a space of the main line, and of a fork.
TALL, LOW = (36, 50), (38, 30)


@dataclass(frozen=True)
class Stop:
    piece: Markup
    explorers: list[tuple[int, bool]]
    """Each one's seat, and whether it is that seat's neutral explorer."""


@dataclass(frozen=True)
class Leg:
    branches: list[list[Stop]]
    river: bool


def legs(make: Pieces) -> list[Leg]:
    """The rules number the spaces in the order in which the pack lists them."""
    at = make.at
    tracks = {str(name): track for name, track in at.pack.tracks.items()}
    spaces = count(1)
    found = [Leg([[_stop(make, 0, TALL)]], river=False)]
    for leg in (leg for half in at.view["track"] for leg in tracks[half].spaces):
        lengths = [len(branch) for branch in leg.fork] if leg.fork else [1]
        box = LOW if leg.fork else TALL
        branches = [[_stop(make, next(spaces), box) for _ in range(length)] for length in lengths]
        found.append(Leg(branches, leg.river))
    return found


def reward(at: Viewpoint, space: int) -> str:
    _, gives = at.words, at.state.track.gives[space]
    return at.faces.sentence(gives.spec) if gives.spec else _("It gives nothing.")


def _stop(make: Pieces, space: int, box: tuple[int, int]) -> Stop:
    at, _ = make.at, make.at.words
    explorers = [(pirate.seat, False) for pirate in at.state.pirates if pirate.explorer == space]
    explorers += [
        (pirate.seat, True) for pirate in at.state.pirates if NONE != pirate.second_explorer == space
    ]
    left = [each["colour"] for each in at.view["left_on_track"] if each["space"] == space]
    over = Markup('<span class="pi-left">{}</span>').format(NOTHING.join(map(at.faces.icon, left)))
    said = [_("A treasure lies here: %(kind)s.", kind=_(terms.TREASURES[colour])) for colour in left]
    if explorers:
        names = _.all_of([at.names[seat] for seat in dict.fromkeys(seat for seat, _neutral in explorers)])
        said.append(_("Here: %(names)s.", names=names))
    fort = next((key for key, site in at.view["forts"].items() if site == f"track {space}"), None)
    if fort:
        # The fort covers its space, so the two are one piece, named after whichever can be chosen.
        attacking = piece_id("fort", fort) in make.offer.targets
        chosen = attacking or piece_id("space", space) in make.offer.targets
        said.append(_("Once it is beaten: %(reward)s", reward=reward(at, space)))
        said.append("" if chosen else tips.fort_chance(at, at.index("forts", fort)))
        named = None if attacking else ("space", space)
        piece = make.component(
            "fort",
            fort,
            named=named,
            over=over if left else NOTHING,
            tip=terms.lines(*said),
            look="pi-fortified",
        )
        return Stop(piece, explorers)
    gives = at.state.track.gives[space]
    face = (fitted(at.faces, gives.spec, *box) if space else drawn("camp")) + (over if left else NOTHING)
    name = _("Space %(number)d", number=at.state.track.progress[space]) if space else _("The explorers’ camp")
    text, tip = reward(at, space) if space else "", terms.lines(tips.worth(at, [gives]), *said)
    return Stop(make.piece("space", space, face, name, text, tip=tip), explorers)
