"""A client for a table that plays a lesson."""

from spieltisch.core.registry import box_named
from tests.server.support.client import ANN, TableClient


class LessonClient(TableClient):
    def __init__(self, client, game="havalandi", name="first-game", **more):
        super().__init__(client, game, [ANN], lesson=name, **more)
        self.lesson = box_named(game).coach().lessons[name]
        self.seat = self.lesson.seat
        self.game = box_named(game).load(self.lesson.options)
        self.first_move = self.lesson.script[len(self.lesson.opening)]

    def waiting(self):
        return self.until(lambda seen: seen["moves"], self.seat)

    def follow(self):
        """Play the script to its end. Until then, the table offers only the script's next move."""
        while len((seen := self.waiting())["moves"]) == 1:
            self.play(self.seat, *seen["moves"])
        return seen

    def stray_move(self):
        """A legal move that differs from the learner's first move in the script."""
        state = self.game.start()
        for move in self.lesson.opening:
            state.narrate(self.game.action(move))
        return next(move for move in state.moves() if move != self.first_move)
