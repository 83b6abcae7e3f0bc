"""Read the moves of a list, and put in the forced ones that it leaves out."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from spieltisch.core.errors import UnreadableMove, listed, nearest, quoted
from spieltisch.core.game import Game
from spieltisch.core.i18n import joined
from spieltisch.core.messages import DID_YOU_MEAN
from spieltisch.core.move_lists import messages
from spieltisch.core.move_lists.lines import PADDING, BadMoveList, Line
from spieltisch.core.state import CHANCE, OVER, State

MOST_FORCED_IN_A_ROW = 10_000
MOST_RETRIES = 200

Forced = Literal["written", "left out", "mixed"]


class WrittenMove(NamedTuple):
    line: Line
    action: int


class Reading(NamedTuple):
    """One way to read the first `taken` moves of a list."""

    taken: int
    state: State
    played: list[int]


def read_moves(game: Game, lines: Sequence[Line]) -> list[str]:
    """All moves, with the forced ones, also those that follow the last line.

    A `skip` may be the forced move at hand, or a choice after it. So the list is read as one that writes all
    forced moves, then as one that writes none, and at last in each way in between.
    """
    written, unreadable = list[WrittenMove](), None
    try:
        for move in _written_moves(game, lines):
            written.append(move)
    except BadMoveList as failure:
        unreadable = failure
    reading = _best_reading(game, written)
    if reading.taken < len(written):
        raise _objection(reading.state, written[reading.taken])
    if unreadable:
        raise unreadable
    return [game.texts[action] for action in reading.played]


def _written_moves(game: Game, lines: Sequence[Line]) -> Iterator[WrittenMove]:
    for line in lines:
        if line.key:
            unknown = messages.NO_MOVE(move=quoted(f"{line.key}: {line.text}"), game=game.box.title)
            raise line.error(joined(unknown, messages.BELONGS_ON_TOP()))
        for text in filter(None, (part.strip(PADDING + ".") for part in re.split("[,;]", line.text))):
            try:
                yield WrittenMove(line, game.action(text))
            except UnreadableMove:
                guess = nearest(text, game.texts)
                unknown = messages.NO_MOVE(move=quoted(text), game=game.box.title)
                raise line.error(joined(unknown, DID_YOU_MEAN(guess=guess) if guess else None)) from None


def _best_reading(game: Game, written: Sequence[WrittenMove]) -> Reading:
    """The first that takes all moves, or else the one that gets furthest."""
    best = None
    for reading in _readings(game, written):
        if reading.taken == len(written):
            return reading
        if best is None or reading.taken >= best.taken:
            best = reading
    assert best is not None
    return best


def _readings(game: Game, written: Sequence[WrittenMove]) -> Iterator[Reading]:
    for forced in ("written", "left out"):
        yield _read_on(Reading(0, game.start(), []), written, forced, [])
    untried = [Reading(0, game.start(), [])]
    for _ in range(MOST_RETRIES):
        if untried:
            yield _read_on(untried.pop(), written, "mixed", untried)


def _read_on(
    start: Reading, written: Sequence[WrittenMove], forced: Forced, untried: list[Reading]
) -> Reading:
    """Play until a move does not fit. Where a move can be read in two ways, the other goes to `untried`."""
    taken, state, played = start
    in_a_row = 0
    while in_a_row < MOST_FORCED_IN_A_ROW:
        legal = state.actions()
        wanted = written[taken].action if taken < len(written) else None
        if wanted is not None and wanted in legal and (len(legal) > 1 or forced != "left out"):
            state.step(wanted)
            played.append(wanted)
            if len(legal) == 1 and forced == "mixed" and wanted in _next_choice(state):
                untried.append(Reading(taken, state.clone(), list(played)))
            taken, in_a_row = taken + 1, 0
        elif len(legal) == 1 and (wanted is None or forced != "written"):
            state.step(legal[0])
            played.append(legal[0])
            in_a_row += 1
        else:
            return Reading(taken, state, played)
    raise BadMoveList(messages.ENDLESS())


def _next_choice(state: State) -> list[int]:
    """The legal moves once all forced ones are made."""
    ahead = state.clone()
    for _ in range(MOST_FORCED_IN_A_ROW):
        if len(legal := ahead.actions()) != 1:
            break
        ahead.step(legal[0])
    return legal


def _objection(state: State, move: WrittenMove) -> BadMoveList:
    text = quoted(state.game.texts[move.action])
    if state.actor == OVER:
        return move.line.error(messages.GAME_IS_OVER(move=text))
    legal = state.moves()
    lacks_chance = state.actor == CHANCE and state.game.texts[move.action].split()[0] != legal[0].split()[0]
    refusal = messages.CHANCE_IS_NEXT if lacks_chance else messages.ILLEGAL
    reason = "" if lacks_chance else state.objection(move.action)
    return move.line.error(refusal(move=text, legal=listed(legal)), reason and f"The reason: {reason}.")
