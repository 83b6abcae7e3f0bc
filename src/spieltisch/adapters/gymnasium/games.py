"""The running games behind a Gymnasium environment, and the arrays that show them."""

import warnings
from collections.abc import Sequence
from numbers import Integral
from random import Random
from typing import Any

from spieltisch.adapters.arguments import REWARDS, NotReset, one_of
from spieltisch.adapters.payoffs import payoffs
from spieltisch.core.ai.batch import EVERY_SEAT, NO_ACTION, Batch, Episode, Opponent
from spieltisch.core.errors import BadOption, IllegalMove, quoted
from spieltisch.core.game import Game
from spieltisch.core.records import Record
from spieltisch.core.state import OVER
from spieltisch.core.util.extras import requires_extra
from spieltisch.core.util.rng import scramble_seed

with requires_extra("research", "The Gymnasium adapter"):
    import numpy as np
    from numpy.typing import NDArray

MOST_GAMES = 16_384
# How often a game is dealt again if it ends before the learner's first decision.
MOST_DEALS = 100
ILLEGAL = ("forfeit", "raise")
FORFEIT_WARNING = (
    "An action with 0 in its mask forfeited the game. Choose among action_masks(), "
    'or pass illegal="raise" to see why the move is not legal.'
)


class Games:
    """`size` games of a learner against `opponents`. With `None`, the caller moves for all seats."""

    def __init__(
        self,
        game: Game,
        size: int,
        opponents: list[Opponent | None] | None,
        seat: int | None,
        reward: str,
        illegal: str,
    ) -> None:
        if not _is_whole(size) or not 1 <= size <= MOST_GAMES:
            raise BadOption(f"`num_envs` is a whole number from 1 to {MOST_GAMES:,}, not {quoted(size)}.")
        if seat is not None and not (_is_whole(seat) and 0 <= seat < game.players):
            raise BadOption(
                f"There is no seat {quoted(seat)}. Use 0 to {game.players - 1}, or None to draw one."
            )
        self.game = game
        self.size = int(size)
        self._opening = game.start()
        self.opponents = opponents
        self.seat = None if seat is None else int(seat)
        self.reward = one_of("reward", reward, REWARDS)
        self.illegal = one_of("choice for `illegal`", illegal, ILLEGAL)
        self.over = np.zeros(size, np.bool_)
        self._seeded = [False] * size
        self._paid = np.zeros((size, game.players), np.int64)
        self._ready = False
        self._allocate([])

    def start(self, seeds: dict[int, int | None]) -> None:
        """Begin these games anew, each with its seed. Without one, a game continues the luck of the last."""
        if len(seeds) < self.size:
            self._check_ready()
        self._ready = False
        games = sorted(seeds)
        for at in games:
            self._batch.episodes[at : at + 1] = [self._deal(*self._generators(at, seeds[at]))]
            self._observation_bytes[at] = self.masks[at] = self._paid[at] = 0
            self.over[at] = False
        self._batch.observe(games)
        self._fill_in()
        self._ready = True

    def step(self, actions: list[int]) -> tuple[NDArray[np.float64], list[int]]:
        """Make a move in each game that is not over. Returns all seats' rewards, and the games that ended."""
        self._check_ready()
        for at in self.over.nonzero()[0].tolist():
            actions[at] = NO_ACTION
        forfeits = self._batch.illegal(actions)
        if forfeits:
            if self.illegal == "raise":
                raise self._refusal(forfeits[0], actions[forfeits[0]])
            warnings.warn(FORFEIT_WARNING, stacklevel=3)
            for at in forfeits:
                actions[at] = NO_ACTION
        # If an opponent raises, some games have moved and others have not.
        self._ready = False
        finished = self._batch.step(actions)
        self._ready = True
        self._write_whole()
        ended = sorted(finished + forfeits)
        for at in ended:
            self.over[at] = True
        return self._pay(finished, forfeits), ended

    def observe_all(self) -> None:
        """Write every game's observation and mask anew."""
        self._batch.observe(list(range(len(self._batch.episodes))))
        self._write_whole()
        self.masks[self.over] = 0

    def outcomes(self, ended: list[int]) -> dict[str, NDArray[Any]]:
        """The infos of the games that have ended, in arrays with a row for every game."""
        episodes = self._batch.episodes
        scores = np.zeros((self.size, len(episodes[0].state.scores)), np.int64)
        winners = np.zeros(scores.shape, np.bool_)
        forfeited, success = np.zeros((2, self.size), np.bool_)
        for at in ended:
            state, seat = episodes[at].state, episodes[at].seat
            scores[at], won = state.scores, state.winners
            if state.actor != OVER:
                forfeited[at] = True
                won = [other for other in range(scores.shape[1]) if other != seat]
            for winner in won:
                winners[at, winner] = True
            success[at] = won == [seat]
        outcomes = {"scores": scores, "winners": winners, "forfeited": forfeited}
        return outcomes if self.opponents is None else outcomes | {"is_success": success}

    def episode(self, at: int) -> Episode:
        self._check_started()
        if not _is_whole(at) or not 0 <= at < self.size:
            raise BadOption(f"There is no game {quoted(at)} in this batch. Use 0 to {self.size - 1}.")
        return self._batch.episodes[at]

    def record(self, at: int) -> Record:
        episode = self.episode(at)
        seats = [
            {"name": "learner" if seat == episode.learner else f"player_{seat}"}
            for seat in range(self.game.players)
        ]
        return Record.of(self.game, [self.game.texts[action] for action in episode.actions], seats)

    def _allocate(self, episodes: Sequence[Episode]) -> None:
        observer = self.game.box.observer(self.game)
        self._batch = batch = Batch(observer, self.size, self.opponents or [])
        self.observations = np.zeros((self.size, observer.size), np.float32)
        self.masks = np.zeros((self.size, self.game.action_count), np.int8)
        self.seats = _array_over(batch.seats, np.int64)
        self._points = _array_over(batch.points, np.int64).reshape(self.size, -1)
        # NumPy clears bytes faster than floats.
        self._observation_bytes = self.observations.view(np.uint8)
        batch.episodes.extend(episodes)
        self.observe_all()

    def _generators(self, at: int, seed: int | None) -> tuple[Random, Random]:
        """One for chance, seeded as in PettingZoo, and one for the learner's seat and the opponents."""
        if seed is not None:
            self._seeded[at] = True
            return Random(scramble_seed(seed)), Random(scramble_seed(scramble_seed(seed)))
        if self._seeded[at] and at < len(self._batch.episodes):
            last = self._batch.episodes[at]
            return last.luck, last.draws
        # Fresh luck for each game, so that copies of an environment do not all deal the same.
        return Random(), Random()

    def _deal(self, luck: Random, draws: Random) -> Episode:
        for _ in range(MOST_DEALS):
            if self.opponents is None:
                learner = EVERY_SEAT
            else:
                learner = int(draws.random() * self.game.players) if self.seat is None else self.seat
            episode = Episode(self._opening.clone(), learner, luck, draws, [])
            episode.advance(self._batch.opponents)
            if episode.state.actor != OVER:
                return episode
        raise BadOption(f"{MOST_DEALS} games in a row ended before the learner had a decision.")

    def _write_whole(self) -> None:
        """Clear the arrays before filling them in: the caller may have changed them, as some wrappers do."""
        self._observation_bytes.fill(0)
        self.masks.fill(0)
        self._fill_in()

    def _fill_in(self) -> None:
        """Write what the batch has just observed into rows that are zeros."""
        entries, moves = self._batch.entries, self._batch.mask_places
        if count := entries.count:
            numbers = _array_over(entries.numbers, np.float64, count).astype(np.float32)
            self.observations.ravel()[_array_over(entries.places, np.int64, count)] = numbers
        if count := moves.count:
            self.masks.ravel()[_array_over(moves.ids, np.int64, count)] = 1

    def _pay(self, finished: list[int], forfeits: list[int]) -> NDArray[np.float64]:
        rewards = np.zeros(self._paid.shape)
        if self.reward == "score":
            rewards += self._points - self._paid
            self._paid[...] = self._points
        else:
            for at in finished:
                rewards[at] = payoffs(self._batch.episodes[at].state)
        for at in forfeits:
            rewards[at] = 1 / max(self.game.players - 1, 1)
            rewards[at, self.seats[at]] = -1
        return rewards

    def _refusal(self, at: int, action: int) -> IllegalMove:
        where = f" of game {at}" if self.size > 1 else ""
        cause = f"The action mask{where} has 0 for action {action}."
        try:
            self._batch.episodes[at].state.clone().apply(action)
        except IllegalMove as failure:
            cause += f" {failure}"
        return IllegalMove(cause)

    def _check_started(self) -> None:
        if len(self._batch.episodes) < self.size:
            raise NotReset("The environment has no game yet. Call reset() first.")

    def _check_ready(self) -> None:
        self._check_started()
        if not self._ready:
            raise NotReset("An error interrupted the opponents' moves. Call reset() for new games.")

    def __getstate__(self) -> tuple[dict[str, Any], list[Episode]]:
        made_anew = {"_batch", "observations", "masks", "seats", "_points", "_observation_bytes"}
        return {key: value for key, value in vars(self).items() if key not in made_anew}, self._batch.episodes

    def __setstate__(self, state: tuple[dict[str, Any], list[Episode]]) -> None:
        vars(self).update(state[0])
        self._allocate(state[1])


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _array_over(values: Any, dtype: type, count: int = -1) -> NDArray[Any]:
    """A read-only array that shares a vec's memory, or that of its first `count` items."""
    return np.frombuffer(values, dtype, count)
