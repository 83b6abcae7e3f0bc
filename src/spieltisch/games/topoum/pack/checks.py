"""The checks of a game's options against its pack."""

from spieltisch.core.errors import BadOption, PackTooSmall, did_you_mean, quoted
from spieltisch.games.topoum.pack import messages
from spieltisch.games.topoum.pack.schema import Options, TopoumPack, first_deck_problem, makes_a_deck


def require_enough_cards(players: int, pack: TopoumPack) -> None:
    """Refuse a deck so small that Peace could be in the opening deal and end the game at once."""
    numbers = pack.numbers
    cards = numbers.types * numbers.copies[players - 2]
    needed = len(numbers.row) + players * numbers.hand + numbers.peace_among - 1
    if cards < needed:
        raise PackTooSmall(messages.FEW_CARDS(pack=pack.name, cards=cards, players=players, needed=needed))


def chosen_deck(options: Options, pack: TopoumPack) -> tuple[str, ...]:
    """The keys of the card types that the options choose. It is empty if the types are to be drawn."""
    deck = options.deck
    base = [key for key, card in pack.types.items() if not card.expansion]
    if deck is None:
        if not options.expansion and not makes_a_deck(base, pack):
            raise PackTooSmall(messages.NEEDS_EXPANSION(pack=pack.name))
        return ()
    if isinstance(deck, str):
        if deck not in pack.presets:
            advice = did_you_mean(deck, pack.presets)
            raise BadOption(
                f"There is no preset {quoted(deck)}. {advice} Or give a list of {pack.numbers.types} types."
            )
        deck = pack.presets[deck].types
    if problem := first_deck_problem(deck, pack):
        raise BadOption(f"The deck: {problem}")
    for key in deck:
        if not options.expansion and key not in base:
            raise BadOption(
                f"The deck: {key!r} belongs to the expansion. Turn that on, or choose another type."
            )
    return deck
