"""A game of Pirates of Maracaibo with a given pack and options."""

from typing import Any

from spieltisch.core.errors import BadOption, PackTooSmall, quoted
from spieltisch.core.game import Game, Setup
from spieltisch.games.pirates.pack import messages
from spieltisch.games.pirates.pack.compiler import compile_pack
from spieltisch.games.pirates.pack.revisions import REVISIONS
from spieltisch.games.pirates.pack.schema import Options, PiratesPack
from spieltisch.games.pirates.position import views
from spieltisch.games.pirates.position.loading import read_position
from spieltisch.games.pirates.rules.state import LONGEST_TURN, PiratesState, starting_state


class Pirates(Game):
    def __init__(self, setup: Setup, options: Options, pack: PiratesPack) -> None:
        self.components = pack
        self.content = content = compile_pack(pack, options, REVISIONS[setup.revision])
        if options.commanders and len(pack.commanders) < 2 * options.players:
            raise PackTooSmall(
                messages.FEW_BOARDS(
                    players=options.players,
                    needed=2 * options.players,
                    pack=pack.name,
                    count=len(pack.commanders),
                )
            )
        hardest = min(content.jordans_deck, len(content.jordan_cards) - content.jordans_deck)
        if options.difficulty > hardest:
            edition = "with" if options.commanders else "without"
            raise BadOption(
                messages.TOO_DIFFICULT(hardest=hardest, edition=edition, level=quoted(options.difficulty))
            )
        # Each turn takes a ship at least a column on, and the set-up is no longer than a turn for each seat.
        turns = content.seats * (pack.numbers.rounds * (len(pack.chart.columns) + 3) + 2)
        super().__init__(setup, options.players, content.moves.texts, turns * (LONGEST_TURN + 100))
        self._opening = options.with_handicap(starting_state(self, content))

    def start(self) -> PiratesState:
        return self._opening.clone()

    def position(self, data: object) -> PiratesState:
        return read_position(self, self.content, data)

    def dump_of(self, state: PiratesState) -> dict[str, Any]:
        return views.dump(state)

    def view_of(self, state: PiratesState, seat: int) -> dict[str, Any]:
        return views.view(state, seat)
