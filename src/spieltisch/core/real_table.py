"""What a table with real dice and cards needs to know of the game.

A card that can be held face down goes by the text of the move that draws it, such as `draw bayonet`. The
first word of that text stands for its deck. Every move that names the card ends in the same last word.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from spieltisch.core.scene import Button
from spieltisch.core.state import State

PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
"""By face: its pips' places on a grid of three by three."""


class Face(NamedTuple):
    """How an outcome or a card is offered."""

    name: str
    picture: Markup = Markup()
    """It fills its parent element, and may refer to the scene's art."""
    shape: Literal["die", "upright", "wide"] = "wide"
    """Only a wide picture has the name written below it."""


class Question(NamedTuple):
    """What the table asks of the people."""

    text: str
    marks: tuple[str, ...] = ()
    """The ids of the pieces in the scene that it is about."""
    buttons: tuple[Button, ...] = ()
    """The answers that are no card."""


class MoveGuide(NamedTuple):
    """How a game's moves are written, for someone who types a list of them."""

    names: str
    """How places and components are named."""
    rows: Sequence[tuple[Sequence[str], str]]
    """Examples of moves with the built-in pack, and what they mean."""


class RealTable:
    """A game subclasses it. The defaults suit one without secrets, and show the moves' texts."""

    def question(self, state: State, names: Sequence[str], language: str) -> Question:
        """At chance: what is to be rolled or drawn."""
        raise NotImplementedError

    def face(self, state: State, move: str, language: str) -> Face:
        """For an outcome of chance, or a move that shows a card."""
        return Face(move)

    def where(self, state: State, move: str, names: Sequence[str], language: str) -> str:
        """A sentence on where the card is that this move of chance cannot draw. Empty if it draws none."""
        return ""

    def in_set_up(self, state: State, moves: Sequence[str]) -> bool:
        """At chance, after `moves`: whether the first turn has yet to begin."""
        return False

    def move_guide(self, language: str) -> MoveGuide | None:
        """It is shown on the page for uploads."""
        return None

    # For a game with secrets.

    def held(self, state: State, seat: int) -> list[str]:
        """The cards that a seat holds face down."""
        return []

    def in_deck(self, state: State) -> list[str]:
        """The cards that could still be drawn face down, from any deck."""
        return []

    def card_of(self, move: str) -> str | None:
        """The card that a player's move shows or chooses, if it is of a kind that can be held face down."""
        return None

    def showing_moves(self, state: State, cards: Collection[str]) -> list[str]:
        """The moves with which the actor could show one of `cards` now, if they held it."""
        return []

    def showing_question(self, state: State, names: Sequence[str], language: str) -> Question | None:
        """The question for a decision that the scene cannot offer without the actor's secrets."""
        return None

    def chooses_in_secret(self, state: State) -> bool:
        """Whether the actor only chooses which face-down cards to keep, so that nobody need enter it."""
        return False


def deck_of(card: str) -> str:
    return card.partition(" ")[0]


def key_of(move: str) -> str:
    return move.rpartition(" ")[2]


def die_face(number: int, colour: str = "#fffdf7") -> Face:
    """`colour` must be light, since the pips are dark."""
    pip = Markup('<circle cx="{}" cy="{}" r="3.4" fill="#1d1a16"/>')
    pips = Markup().join(pip.format(10 + 10 * (at % 3), 10 + 10 * (at // 3)) for at in PIPS[number])
    die = Markup(
        '<svg viewBox="0 0 40 40"><rect x="1" y="1" width="38" height="38" rx="8" fill="{}"'
        ' stroke="#6b6257"/>{}</svg>'
    )
    return Face(str(number), die.format(colour, pips), "die")
