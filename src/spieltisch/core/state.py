"""A position of any game: the public contract, built on the few methods that a game fills in."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Any, Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from spieltisch.core.choices import Choices
from spieltisch.core.display.position import PositionDisplay
from spieltisch.core.errors import BadOption, IllegalMove, listed, quoted
from spieltisch.core.events import Event
from spieltisch.core.util.rng import Rng, whole_seed

if TYPE_CHECKING:
    from spieltisch.core.game import Game

# The same numbers as OpenSpiel's.
CHANCE: Final = -1
OVER: Final = -4
SPECTATOR: Final = -2


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    def __init__(self, game: Game, points: vec[i64]) -> None:
        self.game: Final = game
        self.points: Final = points
        self.actor: i64 = CHANCE
        self.told: list[Event] | None = None

    # What a game fills in.

    def legal(self, choices: Choices) -> None:
        """Add the actor's moves to the empty `choices`. Never called once the game is over."""
        raise NotImplementedError

    def step(self, action: i64) -> None:
        """Make a move that is known to be legal, and set `actor`."""
        raise NotImplementedError

    def clone(self) -> State:
        """An independent copy."""
        raise NotImplementedError

    def dump(self) -> dict[str, Any]:
        """The whole state, secrets included, as JSON data for `game.position`.

        Fill in either this or `Game.dump_of`."""
        return self.game.dump_of(self)

    def seen(self, seat: i64) -> dict[str, Any]:
        """All that `seat`, or `SPECTATOR`, may know, built from an allow-list.

        Fill in either this or `Game.view_of`."""
        return self.game.view_of(self, seat)

    def pieces(self) -> dict[str, int]:
        """A count of each kind of piece wherever it lies. No move changes it."""
        raise NotImplementedError

    # What a game may fill in.

    def redeal(self, seat: i64, rng: Rng) -> None:
        """Deal again, in place, everything that `seat` has not seen, using only its knowledge and `rng`."""

    def rank(self, seat: i64) -> i64:
        """A number by which the seats are ranked: the highest wins. A game folds its tie-breaks into it."""
        return self.points[seat]

    def standing(self, seat: i64) -> i64:
        """The points that a seat has secured so far, by which the bot `easy` rates a move."""
        return self.points[seat]

    def choices_are_secret(self) -> bool:
        """Whether others would learn a secret from seeing that the actor has only one move."""
        return False

    def between_turns(self) -> bool:
        """At chance: whether this roll or draw follows a finished turn, and is not the middle of one."""
        return True

    def objection(self, action: i64) -> str:
        """Why the actor cannot make this illegal move, as a clause, or nothing."""
        return self.game.objection_to(self, action)

    # Events, for the rules. Guard each with `if state.telling():`, so that playouts never build one.

    def telling(self) -> bool:
        """Whether events are being collected."""
        return self.told is not None

    def tell(self, event: Event) -> None:
        """Report an event. The rules add its points to `points` themselves."""
        told = self.told
        if told is not None:
            told.append(event)

    # The public contract.

    def choices(self) -> Choices:
        choices = Choices()
        if self.actor != OVER:
            self.legal(choices)
        return choices

    def actions(self) -> list[int]:
        """The legal ids in rising order, chance's too."""
        ids = self.choices().listed()
        return sorted(set(ids)) if self.actor == CHANCE else sorted(ids)

    def moves(self) -> list[str]:
        """The legal moves as text, in the order of `actions()`."""
        texts = self.game.texts
        return [texts[action] for action in self.actions()]

    def apply(self, action: object) -> None:
        """Make the move with this id. An illegal one raises `IllegalMove` and changes nothing."""
        checked: i64 = self.game.checked(action)
        if not self.choices().holds(checked):
            raise IllegalMove(self._illegal_move_message(checked))
        self.step(checked)

    def play(self, move: object) -> None:
        """Make the move with this text. Letter case and extra spaces do not matter."""
        self.apply(self.game.action(move))

    def narrate(self, move: object) -> list[Event]:
        """Make a move, given by id or text, and return its events, secret ones included."""
        events: list[Event] = []
        self.told = events
        try:
            self.apply(self.game.action(move) if isinstance(move, str) else move)
        finally:
            self.told = None
        return events

    def odds(self) -> list[tuple[int, float]]:
        """At chance: each outcome's id with its probability."""
        ways = self._chance_outcomes()
        return [(action, ways.count(action) / len(ways)) for action in sorted(set(ways))]

    def sample(self, rng: Random) -> int:
        """At chance: one id, drawn by the odds. It is not applied."""
        ways = sorted(self._chance_outcomes())
        return ways[int(rng.random() * len(ways))]

    def view(self, seat: object) -> dict[str, Any]:
        """All that this seat may know, as plain JSON data. `None` is a spectator."""
        return self.seen(self._check_viewer(seat))

    def resample(self, seat: object, rng: Random) -> State:
        """A copy in which everything that this seat cannot see is dealt again at random."""
        twin = self.clone()
        twin.redeal(self._check_viewer(seat), Rng(int(rng.random() * 2**53)))
        return twin

    def show(self, seat: object = None, language: object = "en", names: object = None) -> PositionDisplay:
        """What this seat sees, to print or to draw in a notebook. `None` is a spectator."""
        viewer: int = self._check_viewer(seat)
        return PositionDisplay(self.clone(), None if viewer == SPECTATOR else viewer, language, names)

    def playout(self, seed: object) -> int:
        """Play on at random to the end, in place. Returns the number of players' decisions."""
        return self.play_out(Rng(whole_seed(seed)), Choices())

    def play_out(self, rng: Rng, choices: Choices) -> i64:
        """Like `playout`, with the caller's generator and buffer."""
        decisions: i64 = 0
        while self.actor != OVER:
            if self.actor != CHANCE:
                decisions += 1
            self.step(self.random_action(rng, choices))
        return decisions

    def random_action(self, rng: Rng, choices: Choices) -> i64:
        """One legal move: evenly among a player's, and by the odds among chance's."""
        choices.clear()
        self.legal(choices)
        return choices.ids[rng.below(choices.count)]

    @property
    def scores(self) -> list[int]:
        return list(self.points)

    @property
    def winners(self) -> list[int]:
        """The winning seats, or none while the game runs."""
        if self.actor != OVER:
            return []
        ranks: list[int] = [self.rank(seat) for seat in range(len(self.points))]
        return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]

    def __reduce__(self) -> tuple[Any, ...]:
        return (self.game.position, (self.dump(),))

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __repr__(self) -> str:
        actor = {CHANCE: "chance to move", OVER: "over"}.get(self.actor, f"seat {self.actor} to move")
        return f"<{self.game.name}: {actor}, scores {self.scores}>"

    def __str__(self) -> str:
        return str(self.show())

    def _repr_html_(self) -> str | None:
        return self.show()._repr_html_()

    def _chance_outcomes(self) -> list[int]:
        if self.actor != CHANCE:
            raise IllegalMove("It is not chance's move. Ask for odds only where `actor` is CHANCE.")
        return self.choices().listed()

    def _check_viewer(self, seat: object) -> i64:
        if seat is None:
            return SPECTATOR
        seats = range(len(self.points))
        if isinstance(seat, (bool, float)) or seat not in seats:
            raise BadOption(f"There is no seat {quoted(seat)}. Use 0 to {seats[-1]}, or None to watch.")
        return list(seats).index(seat)  # type: ignore[arg-type, unused-ignore]

    def _illegal_move_message(self, action: i64) -> str:
        move = self.game.texts[action]
        if self.actor == OVER:
            return f"{move!r} is not legal: the game is over."
        reason = self.objection(action)
        because = f": {reason}" if reason else " now"
        return f"{move!r} is not legal{because}. The legal moves are: {listed(self.moves())}."


class MoveCachingState(State):
    """A state that keeps the legal moves which its `step` listed, so that playouts need not list them again.

    It suits rules whose `step` lists the next moves anyway, to skip a decision that has none.
    """

    def __init__(self, game: Game, points: vec[i64]) -> None:
        super().__init__(game, points)
        # The moves as `step` found them. Empty in a fresh clone.
        self.offered: Final = Choices()

    def random_action(self, rng: Rng, choices: Choices) -> i64:
        offered = self.offered
        if offered.count == 0:
            self.legal(offered)
        return offered.ids[rng.below(offered.count)]
