"""The explorer track, with its rivers, forts, treasures and explorers."""

from itertools import count
from typing import NamedTuple

from markupsafe import Markup

from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.pieces import EMPTY, PieceRenderer, art_symbol, span
from spieltisch.games.pirates.scene.targets import piece_id

# The width and height for the icons of a space, on the main line and in a fork.
MAIN_ICON_BOX, FORK_ICON_BOX = (38, 62), (44, 36)


class TrackSpace(NamedTuple):
    piece: Markup
    explorers: tuple[tuple[int, bool], ...]
    """For each explorer on the space: its seat, and whether it is that seat's neutral explorer."""
    number: int
    """The steps from the camp, by which tips and hints name the space."""
    is_target: bool


class TrackSegment(NamedTuple):
    """A single space, or a fork with several branches. `river` is true if a river lies before it."""

    branches: tuple[tuple[TrackSpace, ...], ...]
    river: bool

    @property
    def has_target(self) -> bool:
        return any(space.is_target for branch in self.branches for space in branch)


def segments(renderer: PieceRenderer) -> tuple[TrackSegment, ...]:
    """The track from the camp to its end. The rules number the spaces in the pack's order."""
    context = renderer.context
    tracks = {str(name): track for name, track in context.pack.tracks.items()}
    spaces = count(1)
    explorers: dict[int, tuple[tuple[int, bool], ...]] = {}
    for neutral in (False, True):
        for pirate in context.state.pirates:
            at = pirate.second_explorer if neutral else pirate.explorer
            explorers[at] = (*explorers.get(at, ()), (pirate.seat, neutral))
    forts = {site: key for key, site in reversed(context.view["forts"].items())}

    def drawn(space: int, box: tuple[int, int]) -> TrackSpace:
        return _track_space(renderer, space, box, explorers.get(space, ()), forts.get(f"track {space}"))

    result = [TrackSegment(((drawn(0, MAIN_ICON_BOX),),), river=False)]
    for leg in (leg for half in context.view["track"] for leg in tracks[half].spaces):
        lengths = [len(branch) for branch in leg.fork] if leg.fork else [1]
        box = FORK_ICON_BOX if leg.fork else MAIN_ICON_BOX
        branches = tuple([tuple([drawn(next(spaces), box) for _ in range(length)]) for length in lengths])
        result.append(TrackSegment(branches, leg.river))
    return tuple(result)


def reward_text(context: DrawContext, space: int) -> str:
    _, gives = context.translator, context.state.track.gives[space]
    return context.faces.compiled_sentence(gives) if gives.spec else _("It gives nothing.")


def _track_space(
    renderer: PieceRenderer,
    space: int,
    box: tuple[int, int],
    explorers: tuple[tuple[int, bool], ...],
    fort: str | None,
) -> TrackSpace:
    context, _ = renderer.context, renderer.context.translator
    number, is_target = (
        context.state.track.progress[space],
        piece_id("space", space) in renderer.offer.targets,
    )
    left = [each["colour"] for each in context.view["left_on_track"] if each["space"] == space]
    overlay = span("pi-left", *map(context.faces.icon, left)) if left else EMPTY
    sentences = [_("A treasure lies here: %(kind)s.", kind=_(terms.TREASURES[colour])) for colour in left]
    if explorers:
        names = _.all_of(
            [context.names[seat] for seat in dict.fromkeys(seat for seat, _neutral in explorers)]
        )
        sentences.append(_("Here: %(names)s.", names=names))
    if fort:
        # The fort covers its space, so the two are one piece, named after whichever can be chosen.
        attacking = piece_id("fort", fort) in renderer.offer.targets
        chosen = attacking or is_target
        sentences.append(_("Once it is beaten: %(reward)s", reward=reward_text(context, space)))
        sentences.append("" if chosen else tips.fort_chance(context, context.index("forts", fort)))
        id_parts = None if attacking else ("space", space)
        piece = renderer.component(
            "fort",
            fort,
            id_parts=id_parts,
            overlay=overlay,
            tip=terms.join_lines(*sentences),
            css_class="pi-fortified",
        )
        return TrackSpace(piece, explorers, number, chosen)
    gives = context.state.track.gives[space]
    face = context.faces.compiled_icons(gives, box) if space else art_symbol("camp")
    if left:
        face += overlay
    name = _("Space %(number)d", number=number) if space else _("The explorers’ camp")
    text, tip = (
        reward_text(context, space) if space else "",
        terms.join_lines(tips.current_gain(context, [gives]), *sentences),
    )
    return TrackSpace(renderer.piece("space", space, face, name, text, tip=tip), explorers, number, is_target)
