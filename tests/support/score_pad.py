"""Fill in a score pad, and compare it with games that the engine has played."""

from spieltisch.core.events import points_by_source
from spieltisch.core.i18n import translator
from spieltisch.core.registry import box_named
from spieltisch.core.score_pad import Answers, Sheet

GAMES = 200


class Pad:
    """It takes only answers that the form asks for, within their ranges."""

    def __init__(self, name, players, pack=None):
        box = box_named(name)
        self.pad, self.translator = box.score_pad(), translator(box.package, "en")
        self.game = self.pad.game(box, players, pack and box.whole_pack(pack))
        steps = self.pad.steps(self.game, self.translator)
        self.questions = {question.key: question for step in steps for question in step.questions}

    def tally(self, table, *seats):
        for seat, entries in [(None, table), *enumerate(seats)]:
            for key, entry in entries.items():
                question = self.questions[key]
                asked = question.seats(self.game.players, len(seats))
                assert question.asked == "table" if seat is None else seat in asked
                allowed = [card.key for card in question.options] or range(question.least, question.most + 1)
                assert all(each in allowed for each in (entry if isinstance(entry, list) else [entry]))
        return self.pad.tally(self.game, Sheet(Answers(table), list(map(Answers, seats))), self.translator)


def assert_agrees_with_the_engine(name, read_table, pack=None):
    """`read_table(state, pad)` gives the table's entries and each seat's, without the score track."""
    box = box_named(name)
    trials = [box.load(options, pack) for options in box.trials()]
    pads = {players: Pad(name, players, pack) for players in box.players}
    for seed in range(GAMES):
        game = trials[seed % len(trials)]
        state = game.start()
        state.told = events = []
        state.playout(seed)
        final = points_by_source([event for event in events if event.final], len(state.scores))
        table, seats = read_table(state, pads[game.players])
        for seat, entries in enumerate(seats):
            entries["track"] = state.scores[seat] - sum(points[seat] for points in final.values())
        tally = pads[game.players].tally(table, *seats)
        assert {row.source: row.points for row in tally.rows[1:]} == final, seed
        assert (tally.scores, tally.winners, tally.doubts) == (state.scores, state.winners, []), seed


def questioned(tally):
    return [(doubt.question, doubt.seat) for doubt in tally.doubts]
