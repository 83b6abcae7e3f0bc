"""The explorer track, with its rivers, forts, treasures and explorers."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import NONE
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.cards import Faces
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.pieces import (
    EMPTY,
    PartRenderer,
    PieceRenderer,
    art_symbol,
    fitted_icons,
    span,
)

ON_TRACK = "track "
"""In the view, the site of a fort on the track is this and the number of its space."""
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


class SpaceContents(NamedTuple):
    """What the position adds to a space."""

    explorers: tuple[tuple[int, bool], ...] = ()
    treasures: tuple[str, ...] = ()
    fort: str | None = None
    outlook: str = ""
    """The viewer's chance against the fort, or else what the space would give them now."""


VACANT = SpaceContents()


class PrintedSpace(NamedTuple):
    space: int
    """The rules number the spaces in the pack's order."""
    number: int
    face: Markup
    name: str
    reward: str


@dataclass(frozen=True, eq=False)
class PrintedTrack:
    """The track without anything on it."""

    legs: tuple[tuple[tuple[tuple[PrintedSpace, ...], ...], bool], ...]
    """The branches of each segment, and whether a river lies before it."""
    paying_by_count: tuple[int, ...]


@lru_cache(maxsize=32)
def _printed_track(_: Translator, faces: Faces, game: Pirates, halves: tuple[str, ...]) -> PrintedTrack:
    track = next(each for each in game.content.tracks if tuple(each.halves) == halves)
    tracks, spaces = {str(name): half for name, half in faces.pack.tracks.items()}, count(1)

    def printed(space: int, box: tuple[int, int]) -> PrintedSpace:
        number, gives = track.progress[space], track.gives[space]
        face = fitted_icons(faces, gives.spec, *box) if space else art_symbol("camp")
        name = _("Space %(number)d", number=number) if space else _("The explorers’ camp")
        return PrintedSpace(space, number, face, name, _reward_text(_, faces, gives))

    legs: list[tuple[tuple[tuple[PrintedSpace, ...], ...], bool]] = [(((printed(0, MAIN_ICON_BOX),),), False)]
    for leg in (leg for half in halves for leg in tracks[half].spaces):
        lengths = [len(branch) for branch in leg.fork] if leg.fork else [1]
        box = FORK_ICON_BOX if leg.fork else MAIN_ICON_BOX
        branches = tuple(tuple(printed(next(spaces), box) for _space in range(length)) for length in lengths)
        legs.append((branches, leg.river))
    by_count = tuple(space for space, gives in enumerate(track.gives) if tips.counted_parts([gives]))
    return PrintedTrack(tuple(legs), by_count)


def segments(renderer: PieceRenderer) -> tuple[TrackSegment, ...]:
    """The track from the camp to its end."""
    context = renderer.context
    track, contents = context.state.track, defaultdict[int, SpaceContents](SpaceContents)
    printed = _printed_track(context.translator, context.faces, context.game, tuple(track.halves))
    for space in printed.paying_by_count:
        contents[space] = SpaceContents(outlook=tips.current_gain(context, [track.gives[space]]))
    for fort, site in reversed(context.view["forts"].items()):
        if site.startswith(ON_TRACK):
            chance = tips.fort_chance(context, context.index("forts", fort))
            contents[int(site.removeprefix(ON_TRACK))] = SpaceContents(fort=fort, outlook=chance)
    for left in context.view["left_on_track"]:
        held = contents[left["space"]]
        contents[left["space"]] = held._replace(treasures=(*held.treasures, left["colour"]))
    for neutral in (False, True):
        for pirate in context.state.pirates:
            at = pirate.second_explorer if neutral else pirate.explorer
            if at != NONE:
                contents[at] = SpaceContents(
                    (*contents[at].explorers, (pirate.seat, neutral)), *contents[at][1:]
                )
    return renderer.part(
        renderer.highlighted("space", "fort"), _segments, printed, tuple(contents.items()), context.names
    )


def reward_text(context: DrawContext, space: int) -> str:
    return _reward_text(context.translator, context.faces, context.state.track.gives[space])


def _reward_text(_: Translator, faces: Faces, gives: CompiledEffect) -> str:
    return faces.compiled_sentence(gives) if gives.spec else _("It gives nothing.")


def _segments(
    renderer: PartRenderer,
    printed: PrintedTrack,
    contents: tuple[tuple[int, SpaceContents], ...],
    names: tuple[str, ...],
) -> tuple[TrackSegment, ...]:
    by_space = dict(contents)

    def drawn(branch: tuple[PrintedSpace, ...]) -> tuple[TrackSpace, ...]:
        return tuple(
            [_track_space(renderer, each, by_space.get(each.space, VACANT), names) for each in branch]
        )

    return tuple([TrackSegment(tuple(map(drawn, branches)), river) for branches, river in printed.legs])


def _track_space(
    renderer: PartRenderer, printed: PrintedSpace, contents: SpaceContents, names: tuple[str, ...]
) -> TrackSpace:
    _, (explorers, left, fort, outlook) = renderer.translator, contents
    is_target = renderer.is_target("space", printed.space)
    overlay = span("pi-left", *map(renderer.faces.icon, left)) if left else EMPTY
    sentences = [_("A treasure lies here: %(kind)s.", kind=_(terms.TREASURES[colour])) for colour in left]
    if explorers:
        seats = dict.fromkeys(seat for seat, _neutral in explorers)
        sentences.append(_("Here: %(names)s.", names=_.all_of([names[seat] for seat in seats])))
    if fort:
        # The fort covers its space, so the two are one piece, named after whichever can be chosen.
        attacking = renderer.is_target("fort", fort)
        chosen = attacking or is_target
        sentences.append(_("Once it is beaten: %(reward)s", reward=printed.reward))
        sentences.append("" if chosen else outlook)
        piece = renderer.component(
            "fort",
            fort,
            id_parts=None if attacking else ("space", printed.space),
            overlay=overlay,
            tip=terms.join_lines(*sentences),
            css_class="pi-fortified",
        )
        return TrackSpace(piece, explorers, printed.number, chosen)
    face, text = printed.face + overlay if left else printed.face, printed.reward if printed.space else ""
    piece = renderer.piece(
        "space", printed.space, face, printed.name, text, tip=terms.join_lines(outlook, *sentences)
    )
    return TrackSpace(piece, explorers, printed.number, is_target)
