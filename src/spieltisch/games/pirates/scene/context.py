"""The position, viewer and language from which every part of one drawing is made."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from spieltisch.core.events import Event
from spieltisch.core.i18n import Translator
from spieltisch.core.scene import SeatView
from spieltisch.core.state import State
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.pack.schema import PiratesPack
from spieltisch.games.pirates.position.views import with_secrets
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene.cards import Faces, faces_for


@dataclass
class DrawContext:
    seat_view: SeatView
    translator: Translator
    faces: Faces
    state: PiratesState
    """Use it for what is public, and to call the rules. Its `me` is the viewer, or for a spectator the
    pirate whose turn it is.
    """
    view: dict[str, Any]
    """The viewer's view. Quests in hand and commander boards may be secret, so read them only here."""
    game: Pirates
    content: Content
    pack: PiratesPack

    @property
    def me(self) -> Pirate:
        return self.state.me

    @property
    def is_watching(self) -> bool:
        """Whether `me` is not the viewer. On a shared screen a player may act with their secrets covered."""
        return self.seat_view.seat is None and not self.seat_view.acting

    @property
    def names(self) -> tuple[str, ...]:
        return self.seat_view.names

    @property
    def step(self) -> dict[str, Any]:
        """The pending step that is to be decided next, as the view describes it."""
        return self.view["pending"][0] if self.view["pending"] else {"step": ""}

    @cached_property
    def last_turns(self) -> dict[int, list[Event]]:
        """Each seat's events since its last turn began."""
        turns: dict[int, list[Event]] = {}
        for event in self.seat_view.recent:
            if event.kind == "turn":
                turns.pop(event.seat, None)
            turns.setdefault(event.seat, []).append(event)
        return turns

    def index(self, kind: str, key: str) -> int:
        """The index that the rules use for a key of the view or of a move."""
        return self.content.moves.names[kind].index(key)


def draw_context(seat_view: SeatView, _: Translator) -> DrawContext:
    game = cast(Pirates, seat_view.state.game)
    state = cast(PiratesState, seat_view.state.clone())
    seat = state.me.seat if seat_view.seat is None else seat_view.seat
    state.me = state.pirates[0 if seat == game.content.jordan else seat]
    view = seat_view.public_part(State.view, None)
    if seat_view.seat is not None:
        view = with_secrets(view, state, seat_view.seat)
    return DrawContext(
        seat_view, _, faces_for(game, seat_view.language), state, view, game, game.content, game.components
    )
