"""One conformance suite for every game: play a seeded random game, and check the contract as it goes."""

import copy
import json
import math
import pickle
import random
from typing import Any

from spieltisch.core.errors import Error, IllegalMove
from spieltisch.core.events import Event, points_by_source
from spieltisch.core.game import Game
from spieltisch.core.records import Record
from spieltisch.core.state import CHANCE, OVER, State

# Of the moves that a seat may be unable to tell apart, so many are compared at a position.
COMPARED_MOVES = 4


class Nonconforming(Error):
    """A game breaks the contract."""


def check_game(game: Game, seed: int, stride: int = 1) -> Record:
    """Check one game, with the costly checks at about every `stride`th position. Returns its record."""
    rng = random.Random(seed)
    state = game.start()
    pieces, opening = state.pieces(), state.scores
    moves: list[str] = []
    events: list[Event] = []
    # A position saved along the way, which must go on exactly as the original does.
    restored = game.start()
    try:
        while state.actor != OVER:
            _require(len(moves) < game.max_moves, "the game runs past max_moves")
            _check_moves(state)
            if rng.randrange(stride) == 0:
                _require(restored.dump() == state.dump(), "a restored position plays on differently")
                restored = _check_position(state, pieces, rng)
            action = state.sample(rng) if state.actor == CHANCE else rng.choice(state.actions())
            moves.append(game.texts[action])
            events += state.narrate(action)
            restored.play(moves[-1])
            earned = points_by_source(events, len(opening)).values()
            totals = [sum(points) for points in zip(opening, *earned, strict=True)]
            _require(totals == state.scores, "the events' points do not add up to the scores")
        _check_position(state, pieces, rng)
        _require(restored.dump() == state.dump(), "a restored position plays on differently")
        _require(state.winners and not state.actions(), "a finished game needs winners and no moves")
        _require(all(state.scores[seat] == max(state.scores) for seat in state.winners), "a winner is behind")
        _require(_is_json([event.as_json() for event in events]), "an event is not plain JSON data")
        record = Record.parse(json.dumps(Record.of(game, moves).as_json()))
        _require(record.replay().dump() == state.dump(), "the record replays to another position")
    except Error as failure:
        raise Nonconforming(
            f"{game!r}, seed {seed}, after {len(moves)} moves {moves[-6:]}: {failure}"
        ) from failure
    return record


def _require(holds: object, failure: str) -> None:
    if not holds:
        raise Nonconforming(failure)


def _is_json(data: object) -> bool:
    return bool(json.loads(json.dumps(data)) == data)


def _check_moves(state: State) -> None:
    game, actions = state.game, state.actions()
    _require(actions, "there is no move")
    _require(state.actor == CHANCE or 0 <= state.actor < game.players, "the actor is no seat")
    _require(not state.winners, "there are winners before the end")
    _require(actions == sorted(set(actions)), "a move is listed twice")
    _require(actions[0] >= 0 and actions[-1] < game.action_count, "an id is out of range")
    _require([game.action(text) for text in state.moves()] == actions, "text and id do not round-trip")
    if state.actor == CHANCE:
        odds = state.odds()
        _require([action for action, _ in odds] == actions, "the odds list other moves")
        _require(math.isclose(sum(chance for _, chance in odds), 1), "the odds do not sum to 1")


def _check_position(state: State, pieces: dict[str, int], rng: random.Random) -> State:
    """Run the costly checks on a position, and return a copy restored from its dump."""
    before = state.dump()
    _require(_is_json(before), "the dump is not plain JSON data")
    _require(state.pieces() == pieces, "pieces are not conserved")
    restored = state.game.position(json.loads(json.dumps(before)))
    for twin in (restored, state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        same = (twin.dump(), twin.actor, twin.actions()) == (before, state.actor, state.actions())
        _require(same, "a copy differs from its original")
    _check_illegal_move(state, rng)
    state.clone().playout(rng.getrandbits(32))
    for seat in (None, *range(state.game.players)):
        _check_secrets(state, seat, pieces, rng)
    _require(state.dump() == before, "an illegal move, a clone or a resample changed the position")
    return restored


def _check_illegal_move(state: State, rng: random.Random) -> None:
    illegal = sorted(set(range(-1, state.game.action_count + 1)) - set(state.actions()))
    for action in (illegal[0], rng.choice(illegal), illegal[-1]):
        try:
            state.apply(action)
        except IllegalMove:
            continue
        raise Nonconforming(f"the illegal move {action} was accepted")


def _visible_data(state: State, seat: int | None) -> str:
    """Everything that a seat can get from a position, as JSON."""
    moves = state.moves() if state.actor == seat else []
    guess = state.resample(seat, random.Random(0)).dump()
    return json.dumps([state.view(seat), state.actor, state.scores, state.winners, moves, guess])


def _check_secrets(state: State, seat: int | None, pieces: dict[str, int], rng: random.Random) -> None:
    _require(_is_json(state.view(seat)), "a view is not plain JSON data")
    twin = state.resample(seat, rng)
    _require(
        _visible_data(twin, seat) == _visible_data(state, seat),
        f"seat {seat} can tell a resample from the truth",
    )
    _require(twin.pieces() == pieces, "a resample loses pieces")
    _require(state.game.position(twin.dump()).dump() == twin.dump(), "a resample is no valid position")
    if not state.game.box.secrets:
        _require(twin.dump() == state.dump(), "a game without secrets resamples to another position")
        return
    if state.actor >= 0 and not state.choices_are_secret():
        forced = len(state.actions()) == 1
        _require(forced == (len(twin.actions()) == 1), "skipping a forced move would give a secret away")
    if state.actor != seat:
        _check_hidden_moves(state, seat, rng)
    twin.playout(rng.getrandbits(32))


def _check_hidden_moves(state: State, seat: int | None, rng: random.Random) -> None:
    """Two moves that leave a seat the same view, such as another's draws, must give it the same events."""
    actions = state.actions()
    events_by_view: dict[str, list[dict[str, Any]]] = {}
    for action in rng.sample(actions, min(COMPARED_MOVES, len(actions))):
        after = state.clone()
        all_events = after.narrate(action)
        if any(not event.seen_by(seat) for event in all_events):
            events = [event.as_json() for event in all_events if event.seen_by(seat)]
            same = events_by_view.setdefault(json.dumps(after.view(seat)), events) == events
            _require(same, f"an event tells seat {seat} what its view hides")
