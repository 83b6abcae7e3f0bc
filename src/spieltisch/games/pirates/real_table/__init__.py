"""Pirates of Maracaibo at a table with real dice and cards."""

from collections.abc import Collection, Sequence
from typing import cast

from spieltisch.core.i18n import translator
from spieltisch.core.real_table import Face, MoveGuide, Question, RealTable, deck_of, key_of
from spieltisch.core.scene import Button
from spieltisch.core.state import State
from spieltisch.games.pirates.pack.codes import IN_DECK, NONE
from spieltisch.games.pirates.real_table.outcomes import face_of, question_at, where_is
from spieltisch.games.pirates.real_table.written_moves import NAMES, ROWS
from spieltisch.games.pirates.rules.commanders import is_in_box
from spieltisch.games.pirates.rules.quests import is_face_down, quest_points
from spieltisch.games.pirates.rules.rulebook import rule_of
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene.pages import PACKAGE

DECKS = {"play": "draw", "keep": "draw", "command": "board"}
"""By the verb of a player's move: the verb that draws the card which it names."""


class PiratesRealTable(RealTable):
    def question(self, state: State, names: Sequence[str], language: str) -> Question:
        return question_at(cast(PiratesState, state), names, translator(PACKAGE, language))

    def face(self, state: State, move: str, language: str) -> Face:
        return face_of(cast(PiratesState, state), self.card_of(move) or move, translator(PACKAGE, language))

    def where(self, state: State, move: str, names: Sequence[str], language: str) -> str:
        return where_is(cast(PiratesState, state), move, names, translator(PACKAGE, language))

    def move_guide(self, language: str) -> MoveGuide:
        _ = translator(PACKAGE, language)
        return MoveGuide(_(NAMES), [(moves, _(meaning)) for moves, meaning in ROWS])

    def in_set_up(self, state: State, moves: Sequence[str]) -> bool:
        return not any(pirate.has_sailed for pirate in cast(PiratesState, state).pirates)

    def held(self, state: State, seat: int) -> list[str]:
        pirates = cast(PiratesState, state)
        names, pirate = pirates.content.moves.names, pirates.pirates[seat]
        quests = zip(names["quests"], pirates.quest_holders, pirates.quest_draws, strict=True)
        boards = () if pirates.boards_shown else (pirate.front, pirate.back)
        return [
            *(f"draw {key}" for key, holder, draw in quests if holder == seat and is_face_down(draw)),
            *(f"board {names['boards'][board]}" for board in boards if board != NONE),
        ]

    def in_deck(self, state: State) -> list[str]:
        pirates = cast(PiratesState, state)
        names = pirates.content.moves.names
        quests = zip(names["quests"], pirates.quest_holders, strict=True)
        return [
            *(f"draw {key}" for key, holder in quests if holder == IN_DECK),
            *(f"board {key}" for board, key in enumerate(names["boards"]) if is_in_box(pirates, board)),
        ]

    def card_of(self, move: str) -> str | None:
        return f"{DECKS[deck_of(move)]} {key_of(move)}" if deck_of(move) in DECKS else None

    def showing_moves(self, state: State, cards: Collection[str]) -> list[str]:
        pirates, step = cast(PiratesState, state), _step_name(state)
        if step == "command":
            return [f"command {key_of(card)}" for card in cards if deck_of(card) == "board"]
        quests = enumerate(pirates.content.moves.names["quests"] if step == "play-quest" else ())
        return [
            f"play {key}"
            for quest, key in quests
            if f"draw {key}" in cards and quest_points(pirates, pirates.me, quest, False)
        ]

    def showing_question(self, state: State, names: Sequence[str], language: str) -> Question | None:
        _, step, name = translator(PACKAGE, language), _step_name(state), names[state.actor]
        if step == "command":
            return Question(_("%(name)s: once everybody has chosen, show your commander.", name=name))
        if step == "play-quest":
            text = _("%(name)s: you may play a fulfilled quest. Which is it?", name=name)
            return Question(text, buttons=(Button(_("Play no quest"), ("skip",)),))
        return None

    def chooses_in_secret(self, state: State) -> bool:
        return _step_name(state) == "keep-quest"


def _step_name(state: State) -> str:
    pirates = cast(PiratesState, state)
    return rule_of(pirates.pending[pirates.depth - 1]).name
