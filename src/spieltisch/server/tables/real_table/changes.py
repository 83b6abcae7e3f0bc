"""A change to a table with real dice and cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spieltisch.core.automatic_moves import unasked_move
from spieltisch.core.errors import IllegalMove, quoted
from spieltisch.core.events import PUBLIC, Event
from spieltisch.core.real_table import RealTable, deck_of
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.server.errors import BadRequest
from spieltisch.server.tables import messages
from spieltisch.server.tables.changes import SYSTEM_RANDOM, Move, TableChange
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.real_table.entries import BotTurn, Entries, SecretDraw
from spieltisch.server.tables.real_table.hands import Hands
from spieltisch.server.tables.real_table.refusals import drawn_too_early, not_asked
from spieltisch.server.tables.real_table.requests import (
    DONE,
    FACE_DOWN,
    NAME,
    SERVER_DRAWS,
    SERVER_SETS_UP,
    Request,
)
from spieltisch.server.tables.real_table.rewriting import Rewriter
from spieltisch.server.tables.seats import Seat


def first_change(
    state: State, seats: Sequence[Seat], hold: bool, options: TableOptions, **more: Any
) -> TableChange:
    """The change with which a table of either kind begins."""
    if options.chance != "entered":
        return TableChange(state, seats, hold, options=options, **more)
    if state.game.box.real_table() is None:
        raise BadRequest(messages.NO_REAL_TABLE(game=state.game.box.title))
    return RealChange(state, seats, hold, options=options, **more)


@dataclass
class RealChange(TableChange):
    """It has no holds and no undo points. An undo, or a card that turns up, replays the whole game."""

    earlier: tuple[Move, ...] = ()
    """The kept moves."""
    entries: Entries = field(default_factory=Entries)

    def following(self) -> "RealChange":
        """A change that begins where this one ends."""
        return RealChange(
            self.state.clone(),
            self.seats,
            self.hold,
            kept_moves=self._made,
            kept_events=self.kept_events + len(self.events),
            notices=self.notices,
            rematch=self.rematch,
            hints=self.hints,
            options=self.options,
            earlier=(*self.earlier, *self.moves),
            entries=self.entries,
        )

    # What the table waits for.

    @property
    def hooks(self) -> RealTable:
        hooks = self.state.game.box.real_table()
        assert hooks is not None
        return hooks

    @property
    def texts(self) -> list[str]:
        return [move.text for move in (*self.earlier, *self.moves)]

    @property
    def hands(self) -> Hands:
        return Hands(self.hooks, self.state, self.texts, self.entries)

    @property
    def due(self) -> bool:
        return self.bot is not None

    @property
    def bot(self) -> str | None:
        return None if self._is_paused else super().bot

    @property
    def awaited(self) -> int | None:
        if self.due or self.state.actor == OVER:
            return None
        return self.state.actor if self._is_person(self.state.actor) else next(iter(self._people), None)

    @property
    def paced(self) -> bool:
        return False

    @property
    def stored_entries(self) -> str:
        return self.entries.as_text()

    def request(self) -> Request | None:
        """None while a bot thinks, and once the game is over."""
        state, entries, hands = self.state, self.entries, self.hands
        if state.actor == OVER or self.due:
            return None
        if entries.waiting_move:
            for draw in self._to_name(entries.waiting_move):
                deck = deck_of(hands.moves[draw.move])
                cards = [card for card in hands.could_hold(draw.seat) if deck_of(card) == deck]
                return Request("name", draw.seat, (), tuple(cards))
            return Request("end", None, (DONE,))
        if entries.bot_turn and entries.bot_turn.complete:
            return Request("bot", entries.bot_turn.seat, (DONE,))
        if state.actor == CHANCE:
            return self._chance_request()
        return Request("move", state.actor, tuple(hands.decisions()), tuple(hands.could_hold(state.actor)))

    # What people and bots do.

    def choose(self, moves: Sequence[str], may_hold: bool = True) -> None:
        self.entries = self.entries.with_step(self._made)
        first = self.request()
        for at, move in enumerate(moves):
            request = self.request() if at else first
            if first is None or request is None or (request.kind, request.seat) != (first.kind, first.seat):
                raise IllegalMove(messages.MOVE_PAST_TURN(move=quoted(move), before=moves[at - 1]))
            self._enter(request, move)
        self.make_automatic_moves()

    def choose_for_bot(self, action: int) -> None:
        self._make_or_wait(self.state.game.texts[action])
        self.make_automatic_moves()

    def undo(self) -> None:
        kept = self.texts[: self.entries.steps[-1].moves]
        self.entries, self.undone = self.entries.undone(), True
        self._replay(kept)
        self.make_automatic_moves()

    def begin_turn(self, uptime: int) -> bool:
        """Everybody sits at one table, so there are no time limits and no turn notices."""
        return False

    def make_automatic_moves(self, may_hold: bool = True) -> None:
        while self.state.actor != OVER:
            waiting, turn = self.entries.waiting_move, self.entries.bot_turn
            if waiting and waiting not in self.state.moves():
                # Naming has changed the card that a bot had chosen, so it chooses again.
                self._note(waiting_move=None)
            elif waiting and not self._must_wait(waiting):
                self._make_waiting_move()
            elif turn and not self._people:
                self._note(bot_turn=None)
            elif turn and not turn.complete and self._is_person(turn.seat):
                self._note(bot_turn=turn._replace(complete=True))
            elif self._is_paused or not self._make_unasked_move():
                return

    # Entries.

    def _enter(self, request: Request, move: str) -> None:
        game, text = self.state.game, " ".join(move.lower().split())
        if deck_of(text) != deck_of(DONE):
            text = game.texts[game.action(move)]
        if text not in request.moves:
            raise not_asked(self.hands, self.seats, request, text)
        if request.kind == "end":
            self._make_waiting_move()
        elif request.kind == "bot":
            self._note(bot_turn=None)
        elif text == SERVER_SETS_UP:
            self._note(server_sets_up=True)
        elif text in (SERVER_DRAWS, FACE_DOWN):
            self._draw(face_down=text == FACE_DOWN)
        elif request.kind == "chance":
            if text not in self.state.moves():
                self._rewrite(text, self._rewriter().leaving(text))
            self._make_or_wait(text)
        elif request.seat is not None and text.startswith(NAME):
            self._name(request.seat, request.card_named(text))
        else:
            card, seat = self.hooks.card_of(text), self.state.actor
            if card and card in request.cards and card not in self.hands.named(seat):
                self._name(seat, card)
            self._make_or_wait(text)

    def _name(self, seat: int, card: str) -> None:
        """The oldest draw that fits gets the card, since later ones may be needed for cards that returned."""
        rewriter, hands = self._rewriter(), self.hands
        for draw in hands.unnamed(seat):
            if deck_of(hands.moves[draw.move]) == deck_of(card) and (moves := rewriter.drawing(card, draw)):
                self._note(named=(*self.entries.named, draw.move))
                return self._rewrite(card, moves)
        raise drawn_too_early(hands, card)

    def _rewriter(self) -> Rewriter:
        in_deck = self.hooks.in_deck(self.state)
        SYSTEM_RANDOM.shuffle(in_deck)
        return Rewriter(self.state.game, self.texts, self.entries.unnamed, in_deck)

    def _rewrite(self, card: str, texts: Sequence[str] | None) -> None:
        if texts is None:
            raise drawn_too_early(self.hands, card)
        if list(texts) != self.texts:
            self._replay(texts)

    def _replay(self, texts: Sequence[str]) -> None:
        """Replace all moves. The new ones keep the old ones' times, and the notices keep their places."""
        times, notices = [move.made for move in (*self.earlier, *self.moves)], list(self.notices)
        self.state, self.rewritten = self.state.game.start(), True
        self.earlier, self.kept_moves, self.kept_events, self.notices = (), 0, 0, ()
        self.moves, self.events, self.times = [], [], []
        for number, text in enumerate((*texts, None)):
            while notices and (text is None or notices[0].moves <= number):
                self.add_notice(*notices.pop(0)[1:])
            if text is not None:
                self.make_timed_move(text, False, times[number])

    def _note(self, **changes: Any) -> None:
        self.entries = replace(self.entries, **changes)

    # Moves.

    def _make_unasked_move(self) -> bool:
        """Make the next move if nobody has to enter or choose it. Returns whether it did."""
        state = self.state
        if state.actor == CHANCE:
            offered = self._chance_request().answers
            outcomes = [move for move in offered if move not in (SERVER_DRAWS, SERVER_SETS_UP)]
            left_to_server = self.entries.server_sets_up and SERVER_SETS_UP in offered
            if len(outcomes) > 1 and self._people and not left_to_server:
                return False
            self._draw()
            return True
        could_hold = self.hands.could_hold(state.actor) if self._is_person(state.actor) else []
        if could_hold and self.hooks.chooses_in_secret(state):
            action: int | None = state.actions()[0]
        elif could_hold and self.hooks.showing_moves(state, could_hold):
            action = None
        else:
            action = unasked_move(state, self.options.auto_moves and not self.bot)
        if action is not None:
            self._make_or_wait(state.game.texts[action])
        return action is not None

    def _draw(self, face_down: bool = False) -> None:
        """The server rolls or draws. With `face_down`, the outcome is one that stays secret."""
        state = self.state
        move = state.game.texts[state.sample(SYSTEM_RANDOM)]
        while face_down and self._secret_of(move) is None:
            move = state.game.texts[state.sample(SYSTEM_RANDOM)]
        self._make_or_wait(move, by_server=True)

    def _make_or_wait(self, move: str, by_server: bool = False) -> None:
        if self._must_wait(move):
            self._note(waiting_move=move)
        else:
            self._make(move, by_server)

    def _make_waiting_move(self) -> None:
        move = self.entries.waiting_move
        assert move is not None
        self._note(waiting_move=None)
        self._make(move, by_server=True)

    def _make(self, move: str, by_server: bool) -> None:
        """With `by_server`, a card that is drawn face down is unnamed."""
        seat, number, by_bot = self.state.actor, self._made, self.bot is not None
        drawer = self._secret_of(move) if by_server and seat == CHANCE else None
        events = self.make_move(move)
        stays_secret = self._follow_cards(seat, number, events)
        if drawer is not None:
            self._note(draws=(*self.entries.draws, SecretDraw(number, drawer)))
        if by_bot and not stays_secret:
            first = self.entries.bot_turn.first_move if self.entries.bot_turn else number
            complete = self.state.actor != seat or any(event.starts_turn for event in events)
            self._note(bot_turn=BotTurn(first, seat, complete))

    def _follow_cards(self, seat: int, number: int, events: Sequence[Event]) -> bool:
        """Note what the last move did to unnamed cards. Returns whether it chose one that stays unnamed."""
        gone, texts = self.hands.gone_in(self.state), self.texts
        if any(event.reveals for event in events):
            self._note(named=(*self.entries.named, *(draw.move for draw in gone)))
            gone = []
        changed = {draw: draw._replace(returned_at=number) for draw in gone}
        is_secret = any(event.audience != PUBLIC for event in events)
        card = self.hooks.card_of(texts[number]) if is_secret and seat != CHANCE else None
        chosen = [draw for draw in self.hands.unnamed(seat) if texts[draw.move] == card]
        changed |= {draw: draw._replace(chosen_at=number) for draw in chosen[:1]}
        self._note(draws=tuple(changed.get(draw, draw) for draw in self.entries.draws))
        return bool(chosen)

    # What is asked of people.

    @property
    def _made(self) -> int:
        return self.kept_moves + len(self.moves)

    @property
    def _people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.bot]

    @property
    def _is_paused(self) -> bool:
        turn = self.entries.bot_turn
        return self.entries.waiting_move is not None or (turn is not None and turn.complete)

    def _is_person(self, seat: int | None) -> bool:
        return seat in self._people

    def _must_wait(self, move: str) -> bool:
        """Whether cards have to be named before a move, or the end of the game has to be confirmed."""
        if self._to_name(move):
            return True
        # A bot's last move needs no confirming, unless it has waited for names that could be slips.
        if not (self.options.hold_last_move and self._people) or self.bot:
            return False
        after = self.state.clone()
        after.play(move)
        return after.actor == OVER

    def _to_name(self, move: str) -> list[SecretDraw]:
        return [draw for draw in self.hands.turned_up_by(move) if self._is_person(draw.seat)]

    def _chance_request(self) -> Request:
        secrets = {move: self._secret_of(move) for move in self.state.moves()}
        seat = next((seat for seat in secrets.values() if seat is not None), None)
        # Nobody looks at the cards of an opponent that the rules run.
        if seat is not None and (self._is_person(seat) or seat >= len(self.seats)):
            answers = [FACE_DOWN, *(move for move, drawer in secrets.items() if drawer is None)]
        else:
            answers = self.hands.outcomes()
        set_up = [SERVER_SETS_UP] if self.hooks.in_set_up(self.state, self.texts) else []
        return Request("chance", seat, (*answers, SERVER_DRAWS, *set_up))

    def _secret_of(self, outcome: str) -> int | None:
        """The seat that draws this outcome face down, if any does."""
        events = self.state.clone().narrate(outcome) if self.state.game.box.secrets else ()
        return next((event.seat for event in events if event.audience != PUBLIC), None)
