"""A change to a table with real dice and cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spieltisch.core.automatic_moves import unasked_move
from spieltisch.core.errors import IllegalMove, listed, quoted
from spieltisch.core.events import PUBLIC, Event
from spieltisch.core.real_table import RealTable, deck_of, key_of
from spieltisch.core.seat_names import seat_names
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.server.errors import BadRequest
from spieltisch.server.tables import messages
from spieltisch.server.tables.changes import SYSTEM_RANDOM, Move, TableChange
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.real_table.entries import BotTurn, Entries, SecretDraw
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
        state, entries = self.state, self.entries
        if state.actor == OVER or self.due:
            return None
        if entries.waiting_move:
            draw = self._turned_up_by(entries.waiting_move)[0]
            deck = deck_of(self.texts[draw.move])
            cards = [card for card in self._could_hold(draw.seat) if deck_of(card) == deck]
            return Request("name", draw.seat, tuple(NAME + key_of(card) for card in cards))
        if entries.bot_turn and entries.bot_turn.complete:
            return Request("bot", entries.bot_turn.seat, (DONE,))
        if state.actor == CHANCE:
            return self._chance_request()
        names = [NAME + key_of(card) for card in self._could_hold(state.actor)]
        return Request("move", state.actor, (*self._decisions(), *names))

    def unnamed_cards(self, seat: int | None = None) -> list[SecretDraw]:
        """The unnamed cards in this seat's hand, or in all hands."""
        held = (draw for draw in self.entries.unnamed if draw.returned_at is None)
        return [draw for draw in held if seat in (None, draw.seat)]

    def named_cards(self, seat: int) -> list[str]:
        texts = self.texts
        unnamed = Counter(texts[draw.move] for draw in self.unnamed_cards(seat))
        return sorted((Counter(self.hooks.held(self.state, seat)) - unnamed).elements())

    def where(self, cards: Iterable[str], language: str) -> dict[str, str]:
        """Where those cards are that nobody can draw or name now. Other moves are left out."""
        names, hooks = seat_names(self.state.game, self.seats, language), self.hooks
        return {card: place for card in cards if (place := hooks.where(self.state, card, names, language))}

    # What people and bots do.

    def choose(self, moves: Sequence[str], may_hold: bool = True) -> None:
        self.entries = self.entries.with_step(self._made)
        first = self.request()
        for at, move in enumerate(moves):
            request = self.request() if at else first
            if first is None or request is None or request[:2] != first[:2]:
                raise IllegalMove(messages.MOVE_PAST_TURN(move=quoted(move), before=moves[at - 1]))
            self._enter(request, move)
        self.make_automatic_moves()

    def choose_for_bot(self, action: int) -> None:
        self._make(self.state.game.texts[action])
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
            if waiting and not (waiting in self.state.moves() and self._turned_up_by(waiting)):
                self._note(waiting_move=None)
                # Naming may have changed the card that a bot has chosen, and then it chooses again.
                if waiting in self.state.moves():
                    self._make(waiting)
            elif turn and not self._people:
                self._note(bot_turn=None)
            elif turn and not turn.complete and not waiting and not self.seats[turn.seat].bot:
                self._note(bot_turn=turn._replace(complete=True))
            elif self._is_paused or not self._make_unasked_move():
                return

    # Entries.

    def _enter(self, request: Request, move: str) -> None:
        game, text = self.state.game, " ".join(move.lower().split())
        if deck_of(text) != deck_of(DONE):
            text = game.texts[game.action(move)]
        if text not in request.moves:
            raise IllegalMove(self._refusal(request, text))
        if text == DONE:
            self._note(bot_turn=None)
        elif text == SERVER_SETS_UP:
            self._note(server_sets_up=True)
        elif text in (SERVER_DRAWS, FACE_DOWN):
            self._draw(face_down=text == FACE_DOWN)
        elif text.startswith(NAME):
            assert request.seat is not None
            self._name(request.seat, self.card_named(request, text))
        elif request.kind == "chance":
            if text not in self.state.moves():
                self._rewrite(text, self._rewriter().leaving(text))
            self._make(text)
        else:
            card, seat = self.hooks.card_of(text), self.state.actor
            if card and card not in self.named_cards(seat) and card in self._could_hold(seat):
                self._name(seat, card)
            self._make(text)

    def card_named(self, request: Request, text: str) -> str:
        """The card of a move that names one, among the decks of the seat's unnamed cards."""
        game, texts, waiting = self.state.game, self.texts, self.entries.waiting_move
        draws = self._turned_up_by(waiting)[:1] if waiting else self.unnamed_cards(request.seat)
        cards = (f"{deck_of(texts[draw.move])} {key_of(text)}" for draw in draws)
        return next((card for card in cards if card in game.texts), "")

    def _name(self, seat: int, card: str) -> None:
        """The oldest draw that fits gets the card, since later ones may be needed for cards that returned."""
        rewriter, texts = self._rewriter(), self.texts
        draws = (draw for draw in self.unnamed_cards(seat) if deck_of(texts[draw.move]) == deck_of(card))
        for draw in draws:
            if moves := rewriter.drawing(card, draw):
                self._note(named=(*self.entries.named, draw.move))
                return self._rewrite(card, moves)
        return self._rewrite(card, None)

    def _refusal(self, request: Request, text: str) -> str:
        card = ""
        if request.kind == "chance" and deck_of(text) == deck_of(self.state.moves()[0]):
            card = text
        elif request.kind in ("name", "move") and request.seat is not None:
            card = self.card_named(request, text) if text.startswith(NAME) else self.hooks.card_of(text) or ""
            unnamed = self.unnamed_cards(request.seat)
            if not unnamed or card in (*self._could_hold(request.seat), *self.named_cards(request.seat)):
                card = ""
        if card and self.where([card], "en"):
            return messages.CARD_ELSEWHERE(
                card=self._name_of(card), where=_Words.of(lambda at: self.where([card], at)[card])
            )
        return messages.NOT_ASKED(move=quoted(text), moves=listed(request.moves))

    def _name_of(self, card: str) -> str:
        return _Words.of(lambda language: self.hooks.face(self.state, card, language).name)

    # Moves.

    def _make_unasked_move(self) -> bool:
        """Make the next move if nobody has to enter or choose it. Returns whether it did."""
        state = self.state
        if state.actor == CHANCE:
            request = self._chance_request()
            answers = [move for move in request.moves if move not in (SERVER_DRAWS, SERVER_SETS_UP)]
            left_to_server = self.entries.server_sets_up and SERVER_SETS_UP in request.moves
            if len(answers) > 1 and self._people and not left_to_server:
                return False
            self._draw()
            return True
        unnamed = self._is_person(state.actor) and self.unnamed_cards(state.actor)
        if unnamed and self.hooks.chooses_in_secret(state):
            action: int | None = state.actions()[0]
        elif unnamed and self.hooks.showing_moves(state, self._could_hold(state.actor)):
            action = None
        else:
            action = unasked_move(state, self.options.auto_moves and not self.bot)
        if action is not None:
            self._make(state.game.texts[action])
        return action is not None

    def _draw(self, face_down: bool = False) -> None:
        """The server rolls or draws. With `face_down`, the outcome is one that stays secret."""
        state = self.state
        move = state.game.texts[state.sample(SYSTEM_RANDOM)]
        while face_down and self._secret_of(move) is None:
            move = state.game.texts[state.sample(SYSTEM_RANDOM)]
        if (seat := self._secret_of(move)) is not None:
            self._note(draws=(*self.entries.draws, SecretDraw(self._made, seat)))
            self.make_move(move)
        else:
            self._make(move)

    def _make(self, move: str) -> None:
        """Make a move, unless it has to wait for cards to be named."""
        if self._turned_up_by(move):
            self._note(waiting_move=move)
            return
        seat, number, by_bot = self.state.actor, self._made, self.bot is not None
        events = self.make_move(move)
        stays_secret = self._follow_cards(seat, number, events)
        if by_bot and not stays_secret:
            first = self.entries.bot_turn.first_move if self.entries.bot_turn else number
            complete = self.state.actor != seat or any(event.starts_turn for event in events)
            self._note(bot_turn=BotTurn(first, seat, complete))

    def _follow_cards(self, seat: int, number: int, events: Sequence[Event]) -> bool:
        """Note what the last move did to unnamed cards. Returns whether it chose one that stays unnamed."""
        gone, texts = self._gone_in(self.state), self.texts
        if any(event.reveals for event in events):
            self._note(named=(*self.entries.named, *(draw.move for draw in gone)))
            gone = []
        changed = {draw: draw._replace(returned_at=number) for draw in gone}
        is_secret = any(event.audience != PUBLIC for event in events)
        card = self.hooks.card_of(texts[number]) if is_secret and seat != CHANCE else None
        chosen = [draw for draw in self.unnamed_cards(seat) if texts[draw.move] == card]
        changed |= {draw: draw._replace(chosen_at=number) for draw in chosen[:1]}
        self._note(draws=tuple(changed.get(draw, draw) for draw in self.entries.draws))
        return bool(chosen)

    def _rewriter(self) -> Rewriter:
        in_deck = self.hooks.in_deck(self.state)
        SYSTEM_RANDOM.shuffle(in_deck)
        return Rewriter(self.state.game, self.texts, self.entries.unnamed, in_deck)

    def _rewrite(self, card: str, texts: Sequence[str] | None) -> None:
        if texts is None:
            raise IllegalMove(messages.CARD_WAS_ELSEWHERE(card=self._name_of(card)))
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

    # What could be.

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

    def _chance_request(self) -> Request:
        """A card that is only assumed to be in a hand may turn up too."""
        state, texts = self.state, self.texts
        outcomes = state.moves()
        secrets = {move: self._secret_of(move) for move in outcomes}
        seat = next((seat for seat in secrets.values() if seat is not None), None)
        if seat is not None and (self._is_person(seat) or seat >= len(self.seats)):
            answers = [FACE_DOWN, *(move for move in outcomes if secrets[move] is None)]
        else:
            in_deck = set(self.hooks.in_deck(state)).intersection(outcomes)
            assumed = {texts[draw.move] for draw in self.unnamed_cards()}
            decks = {deck_of(card) for card in in_deck}
            answers = sorted(
                {*outcomes, *(card for card in assumed if deck_of(card) in decks)}, key=state.game.action
            )
        set_up = [SERVER_SETS_UP] if self.hooks.in_set_up(state, texts) else []
        return Request("chance", seat, (*answers, SERVER_DRAWS, *set_up))

    def _decisions(self) -> list[str]:
        """The actor's moves, with any card that they could hold in place of the unnamed ones."""
        state, texts, seat = self.state, self.texts, self.state.actor
        assumed = {texts[draw.move] for draw in self.unnamed_cards(seat)} - set(self.named_cards(seat))
        sure = [move for move in state.moves() if self.hooks.card_of(move) not in assumed]
        return sorted(
            {*sure, *self.hooks.showing_moves(state, self._could_hold(seat))}, key=state.game.action
        )

    def _could_hold(self, seat: int) -> list[str]:
        """What the seat's unnamed cards could be."""
        texts = self.texts
        decks = {deck_of(texts[draw.move]) for draw in self.unnamed_cards(seat)}
        unseen = {*self.hooks.in_deck(self.state), *(texts[draw.move] for draw in self.unnamed_cards())}
        return sorted(card for card in unseen if deck_of(card) in decks)

    def _secret_of(self, outcome: str) -> int | None:
        """The seat that draws this outcome face down, if any does."""
        events = self.state.clone().narrate(outcome) if self.state.game.box.secrets else ()
        return next((event.seat for event in events if event.audience != PUBLIC), None)

    def _turned_up_by(self, move: str) -> list[SecretDraw]:
        """People's unnamed cards that this move would show."""
        if not self.unnamed_cards():
            return []
        after = self.state.clone()
        if not any(event.reveals for event in after.narrate(move)):
            return []
        return [draw for draw in self._gone_in(after) if self._is_person(draw.seat)]

    def _gone_in(self, state: State) -> list[SecretDraw]:
        """The unnamed cards that are no longer held face down in this state."""
        texts, draws, gone = self.texts, self.unnamed_cards(), []
        hands = {seat: self.hooks.held(state, seat) for seat in {draw.seat for draw in draws}}
        for draw in draws:
            if texts[draw.move] in hands[draw.seat]:
                hands[draw.seat].remove(texts[draw.move])
            else:
                gone.append(draw)
        return gone


class _Words(str):
    """A text that a game's hook can give in any language, as the value of a `Message`."""

    said_in: Callable[[str], str]

    @classmethod
    def of(cls, said_in: Callable[[str], str]) -> "_Words":
        words = cls(said_in("en"))
        words.said_in = said_in
        return words
