"""Turns a checked pack and options into the `Content` that the rules read."""

from spieltisch.core.util.vecs import ints
from spieltisch.games.topoum.pack.codes import NONE, OPERATION_CODES, WHAT_CODES, WHERE_CODES
from spieltisch.games.topoum.pack.content import CompiledCardType, CompiledEffect, Content
from spieltisch.games.topoum.pack.grid import Grid
from spieltisch.games.topoum.pack.moves import Moves
from spieltisch.games.topoum.pack.schema import CATEGORIES, Options, TopoumPack
from spieltisch.games.topoum.pack.vocabulary import UNAIMED, Effect

ANY_DISTANCE = 99


def compile_content(options: Options, pack: TopoumPack) -> Content:
    numbers, keys = pack.numbers, list(pack.types)
    grid = Grid(pack.field.hexes)
    return Content(
        players=options.players,
        grid=grid,
        moves=Moves(grid, keys, len(numbers.row), options.players),
        types=[
            CompiledCardType(
                key, CATEGORIES.index(card.category), [_compile_effect(each) for each in card.effects]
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
        turn_back=options.turn_back,
    )


def _compile_effect(effect: Effect) -> CompiledEffect:
    return CompiledEffect(
        operation=OPERATION_CODES[effect.do],
        aimed=effect.do not in UNAIMED,
        what=WHAT_CODES[effect.target] if effect.target else NONE,
        where=WHERE_CODES[effect.where],
        nearest=effect.min,
        farthest=effect.farthest or ANY_DISTANCE,
        bases_around=effect.bases_around,
        flanks=effect.flanks,
        retreat=effect.retreat,
        points=effect.points,
        may=effect.may,
    )
