"""Topoum at a table with real cards."""

from collections.abc import Collection, Sequence
from typing import cast

from spieltisch.core.i18n import N_, translator
from spieltisch.core.real_table import Face, MoveGuide, Question, RealTable, deck_of, key_of
from spieltisch.core.state import State
from spieltisch.games.topoum.pack.codes import Phase
from spieltisch.games.topoum.real_table.written_moves import NAMES, ROWS
from spieltisch.games.topoum.rules.cards import card_type
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene.card_offers import hand_keys
from spieltisch.games.topoum.scene.cards import faces_of
from spieltisch.games.topoum.scene.offers import PACKAGE

SPECIAL_CARDS = {"draw peace": N_("Peace"), "draw truce": N_("Christmas Truce")}


class TopoumRealTable(RealTable):
    def question(self, state: State, names: Sequence[str], language: str) -> Question:
        _ = translator(PACKAGE, language)
        if cast(TopoumState, state).phase == Phase.TYPES:
            number = len(cast(TopoumState, state).types) + 1
            return Question(_("Which types of card are in the deck? Choose no. %(number)d.", number=number))
        return Question(_("Draw a card for the row. Which is it?"))

    def face(self, state: State, move: str, language: str) -> Face:
        if move in SPECIAL_CARDS:
            return Face(translator(PACKAGE, language)(SPECIAL_CARDS[move]), shape="upright")
        faces = faces_of(state.game, language)
        return Face(faces.name(key_of(move)), faces.card(key_of(move)), "upright")

    def where(self, state: State, move: str, names: Sequence[str], language: str) -> str:
        _, view, key = translator(PACKAGE, language), state.view(None), key_of(move)
        if move == "draw peace":
            return _("It has been drawn already.") if view["peace"] else _("It lies among the last cards.")
        if move == "draw truce":
            return _("It is not in the deck.")
        if deck_of(move) == "type":
            if key in view["types"]:
                return _("It is in the deck already.")
            return _("It cannot be in this deck, which needs every category and only this game’s types.")
        if key not in view["types"]:
            return _("It is not in this game’s deck.")
        in_hands = sum(self.held(state, seat).count(move) for seat in range(state.game.players))
        counts = (
            (view["row"].count(key), N_("%(count)d in the row")),
            (sum(played.get(key, 0) for played in view["played"]), N_("%(count)d played")),
            (view["discarded"].get(key, 0), N_("%(count)d discarded")),
            (in_hands, N_("%(count)d in a hand")),
        )
        places = [_(text, count=count) for count, text in counts if count]
        return _("All its copies are out: %(places)s.", places=_.all_of(places))

    def move_guide(self, language: str) -> MoveGuide:
        _ = translator(PACKAGE, language)
        return MoveGuide(_(NAMES), [(moves, _(meaning)) for moves, meaning in ROWS])

    def in_set_up(self, state: State, moves: Sequence[str]) -> bool:
        return all(deck_of(move) in ("type", "base", "draw") for move in moves)

    def held(self, state: State, seat: int) -> list[str]:
        return [f"draw {key}" for key in hand_keys(cast(TopoumState, state), seat)]

    def in_deck(self, state: State) -> list[str]:
        topoum = cast(TopoumState, state)
        slots = range(len(topoum.types))
        return [f"draw {card_type(topoum, slot).key}" for slot in slots if topoum.deck[slot]]

    def card_of(self, move: str) -> str | None:
        return f"draw {key_of(move)}" if move.startswith("play ") else None

    def showing_moves(self, state: State, cards: Collection[str]) -> list[str]:
        may_play = any(self.card_of(move) for move in state.moves())
        return [f"play {key_of(card)}" for card in cards] if may_play else []
