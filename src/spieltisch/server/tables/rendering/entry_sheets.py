"""What a table with real dice and cards adds to a drawing: its question, and a sheet with the answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from spieltisch.core.i18n import Translator
from spieltisch.core.real_table import Face, deck_of
from spieltisch.core.scene import Button, Drawing
from spieltisch.core.state import OVER
from spieltisch.server.tables.real_table.changes import RealChange
from spieltisch.server.tables.real_table.instructions import Instructions, instructions
from spieltisch.server.tables.real_table.refusals import places_of
from spieltisch.server.tables.real_table.requests import (
    DONE,
    FACE_DOWN,
    SERVER_DRAWS,
    SERVER_SETS_UP,
    Request,
    naming,
)
from spieltisch.server.tables.table import Table

SHOW_PICK, NAME_PICK = PICKS = ("table:show", "table:name")


class Answer(NamedTuple):
    move: str
    face: Face


class Elsewhere(NamedTuple):
    """A card that is no answer. The search finds it, to say where it is."""

    name: str
    where: str


@dataclass(frozen=True)
class EntrySheet:
    prompt: str = ""
    """It replaces the scene's prompt and buttons. Without one, `buttons` are added to the scene's."""
    buttons: tuple[Button, ...] = ()
    answers: tuple[Answer, ...] = ()
    elsewhere: tuple[Elsewhere, ...] = ()
    bot: Instructions | None = None
    marks: tuple[str, ...] = ()

    def applied_to(self, drawn: Drawing) -> Drawing:
        if self.prompt:
            return replace(drawn, prompt=self.prompt, buttons=self.buttons)
        return replace(drawn, buttons=(*self.buttons, *drawn.buttons))


def shown_seat(table: Table, seats: Sequence[int]) -> int | None:
    """The seat whose cards the scene draws: that of the person to move, if they have named them all."""
    actor, request = table.state.actor, table.request
    deciding = request is not None and request.kind == "move" and actor in seats
    return actor if table.real and deciding and not table.real.hands.unnamed(actor) else None


def entry_sheet(
    table: Table, seats: Sequence[int], pick: str, names: Sequence[str], _: Translator
) -> EntrySheet | None:
    """While the sheet has a prompt, the scene offers no move."""
    real, request, told = table.real, table.request, instructions(table, _.language)
    if real is None:
        return None
    if table.state.actor == OVER:
        return EntrySheet(bot=told, marks=told.marks) if told else None
    if request is None or (request.kind == "move" and request.seat not in seats):
        return None
    if request.kind == "bot" and told:
        text = _("Make this move for %(name)s on your table.", name=names[told.seat])
        sheet = EntrySheet(text, (Button(_("Done"), (DONE,), primary=True),), bot=told, marks=told.marks)
    elif request.kind == "end":
        text = _("Now the game ends. Until you confirm, you can still undo a slip.")
        sheet = EntrySheet(text, (Button(_("End the game"), (DONE,), primary=True),))
    elif request.kind == "chance":
        sheet = _chance_sheet(real, request, names, _)
    elif request.kind == "name":
        assert request.seat is not None
        text = _("%(name)s, turn your face-down cards up. Which is the next?", name=names[request.seat])
        sheet = _naming_sheet(real, request, text, _)
    else:
        return _decision_sheet(real, request, pick, names, _)
    return sheet if seats else replace(sheet, buttons=(), answers=(), elsewhere=())


def _chance_sheet(real: RealChange, request: Request, names: Sequence[str], _: Translator) -> EntrySheet:
    state, hooks = real.state, real.hooks
    outcomes = [move for move in request.moves if move not in (FACE_DOWN, SERVER_DRAWS, SERVER_SETS_UP)]
    answers = _answers(real, outcomes, _)
    rolls = all(answer.face.shape == "die" for answer in answers)
    buttons = [Button(_("Roll for me") if rolls else _("Draw for me"), (SERVER_DRAWS,))]
    if SERVER_SETS_UP in request.moves:
        buttons.append(Button(_("Draw the rest of the set-up"), (SERVER_SETS_UP,)))
    if request.seat is not None and FACE_DOWN in request.moves:
        text = _("%(name)s draws a card. Is it one that everybody must see?", name=names[request.seat])
        return EntrySheet(text, (Button(_("No, it stays secret"), (FACE_DOWN,), primary=True),), answers)
    elsewhere = _elsewhere(real, outcomes, _)
    if request.seat is not None:
        text = _("Draw a card for %(name)s and show it, or keep it secret.", name=names[request.seat])
        buttons[0] = Button(_("Draw it secretly for me"), (SERVER_DRAWS,))
        return EntrySheet(text, tuple(buttons), answers, elsewhere)
    question = hooks.question(state, names, _.language)
    return EntrySheet(question.text, tuple(buttons), answers, elsewhere, marks=question.marks)


def _naming_sheet(real: RealChange, request: Request, text: str, _: Translator) -> EntrySheet:
    answers = tuple(Answer(naming(card), face) for card, face in _answers(real, request.cards, _))
    return EntrySheet(text, (), answers, _elsewhere(real, request.cards, _))


def _decision_sheet(
    real: RealChange, request: Request, pick: str, names: Sequence[str], _: Translator
) -> EntrySheet | None:
    state, hooks = real.state, real.hooks
    if not real.hands.unnamed(state.actor):
        return None
    back, name = (Button(_("Back"), pick=""),), names[state.actor]
    if pick == NAME_PICK:
        text = _("%(name)s, a hint needs all your cards. Name one while the others look away.", name=name)
        return replace(_naming_sheet(real, request, text, _), buttons=back)
    shown = {move: card for move in request.answers if (card := hooks.card_of(move))}
    question = hooks.showing_question(state, names, _.language)
    if question:
        # A card that is missing here may be in the deck, and only not be playable.
        return EntrySheet(question.text, question.buttons, _answers(real, shown, _))
    if shown and pick == SHOW_PICK:
        text = _("%(name)s, which card do you play from your hand?", name=name)
        return EntrySheet(text, back, _answers(real, shown, _), _elsewhere(real, list(shown.values()), _))
    return (
        EntrySheet(buttons=(Button(_("Card from my hand"), pick=SHOW_PICK),)) if shown and not pick else None
    )


def _answers(real: RealChange, moves: Iterable[str], _: Translator) -> tuple[Answer, ...]:
    return tuple(Answer(move, real.hooks.face(real.state, move, _.language)) for move in moves)


def _elsewhere(real: RealChange, cards: Sequence[str], _: Translator) -> tuple[Elsewhere, ...]:
    """The other cards that a move of the same kind can name."""
    decks = set(map(deck_of, cards))
    others = (move for move in real.state.game.texts if deck_of(move) in decks and move not in cards)
    places = places_of(real.hands, real.seats, others, _.language)
    return tuple(
        Elsewhere(real.hooks.face(real.state, card, _.language).name, where) for card, where in places.items()
    )
