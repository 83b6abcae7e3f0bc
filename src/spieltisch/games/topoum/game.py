"""Topoum with its options and pack settled."""

from typing import get_args

from spieltisch.core.errors import BadOption, PackTooSmall, did_you_mean, quoted
from spieltisch.core.game import Game, Setup
from spieltisch.core.util.vecs import ints
from spieltisch.games.topoum.pack import content, vocabulary
from spieltisch.games.topoum.pack.codes import NONE
from spieltisch.games.topoum.pack.grid import Grid
from spieltisch.games.topoum.pack.moves import Moves
from spieltisch.games.topoum.pack.schema import CATEGORIES, Options, TopoumPack, deck_flaw, makes_a_deck
from spieltisch.games.topoum.position.loading import read_position
from spieltisch.games.topoum.rules.state import TopoumState, opening

ANY_DISTANCE = 99
# A mole's step, its card, a Dispatch, and a target for each effect.
MOVES_A_MOLE = 6


class Topoum(Game):
    def __init__(self, setup: Setup, options: Options, pack: TopoumPack) -> None:
        self.components = pack
        numbers, keys = pack.numbers, list(pack.types)
        self.given_types = [keys.index(key) for key in _chosen_deck(options, pack)]
        _require_enough_cards(options.players, pack)
        grid = Grid(pack.field.hexes)
        self.content = content.Content(
            players=options.players,
            grid=grid,
            moves=Moves(grid, keys, len(numbers.row), options.players),
            types=[
                content.CardType(
                    key, CATEGORIES.index(card.category), [_compiled(each) for each in card.effects]
                )
                for key, card in pack.types.items()
            ],
            pool=ints(
                at for at, card in enumerate(pack.types.values()) if options.expansion or not card.expansion
            ),
            moles=numbers.moles,
            tiles=numbers.tiles,
            points=numbers.points,
            deck_types=numbers.types,
            copies=numbers.copies[options.players - 2],
            hand=numbers.hand,
            row=ints(numbers.row),
            peace_among=numbers.peace_among,
            own_base_points=numbers.own_base_points,
            majority=pack.scoring.majority,
            tied_majority=pack.scoring.tied_majority,
            set_points=pack.scoring.set,
            ransom=pack.scoring.ransom,
            truce_per_reserve=pack.truce.per_reserve,
            truce_per_prisoner=pack.truce.per_prisoner,
            ice=ints(grid.names.index(name) for name in pack.field.ice if options.farmer),
            truce=options.truce,
            all_lines=options.lines == "all",
            count_ends=options.ends,
        )
        # Every turn draws a card until Peace turns up, and then the round is played out.
        cards = numbers.types * self.content.copies + 2
        turn = numbers.moles * (MOVES_A_MOLE + 1) + 2
        max_moves = numbers.types + 2 * options.players + cards + (cards + options.players) * turn
        super().__init__(setup, options.players, self.content.moves.texts, max_moves)
        self._opening = opening(self, self.content, self.given_types)

    def start(self) -> TopoumState:
        return self._opening.clone()

    def position(self, data: object) -> TopoumState:
        return read_position(self, data)


def _require_enough_cards(players: int, pack: TopoumPack) -> None:
    """Peace in the opening deal would end the game before its first turn."""
    numbers = pack.numbers
    cards = numbers.types * numbers.copies[players - 2]
    needed = len(numbers.row) + players * numbers.hand + numbers.peace_among - 1
    if cards < needed:
        raise PackTooSmall(
            f"The pack {pack.name!r} has {cards} cards for {players} players, and needs {needed} to keep "
            "Peace out of the opening deal. Raise numbers.copies.",
            de=f"Das Paket hat {cards} Karten für {players} Spieler und braucht {needed}, damit der Frieden "
            "nicht schon zu Beginn ausgeteilt wird. Erhöhe die Zahl der Karten je Typ.",
        )


def _chosen_deck(options: Options, pack: TopoumPack) -> tuple[str, ...]:
    """The types that the options name, or none to have them drawn."""
    deck = options.deck
    base = [key for key, card in pack.types.items() if not card.expansion]
    if deck is None:
        if not options.expansion and not makes_a_deck(base, pack):
            raise PackTooSmall(
                f"The pack {pack.name!r} makes no deck without the expansion. Turn it on.",
                de="Ohne die Erweiterung ergibt das Paket keinen Stapel. Schalte sie ein.",
            )
        return ()
    if isinstance(deck, str):
        if deck not in pack.presets:
            advice = did_you_mean(deck, pack.presets)
            raise BadOption(
                f"There is no preset {quoted(deck)}. {advice} Or give a list of {pack.numbers.types} types."
            )
        deck = pack.presets[deck].types
    if flaw := deck_flaw(deck, pack):
        raise BadOption(f"The deck: {flaw}")
    for key in deck:
        if not options.expansion and key not in base:
            raise BadOption(
                f"The deck: {key!r} belongs to the expansion. Turn that on, or choose another type."
            )
    return deck


def _compiled(effect: vocabulary.Effect) -> content.Effect:
    return content.Effect(
        operation=get_args(vocabulary.Operation).index(effect.do),
        what=get_args(vocabulary.What).index(effect.target) if effect.target else NONE,
        where=get_args(vocabulary.Where).index(effect.where),
        nearest=effect.min,
        farthest=effect.farthest or ANY_DISTANCE,
        bases_around=effect.bases_around,
        flanks=effect.flanks,
        retreat=effect.retreat,
        points=effect.points,
        may=effect.may,
    )
