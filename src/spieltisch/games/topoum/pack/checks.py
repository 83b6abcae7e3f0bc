"""The checks of a game's options against its pack."""

from spieltisch.core.errors import BadOption, PackTooSmall, did_you_mean, quoted
from spieltisch.core.i18n import Message
from spieltisch.games.topoum.pack import messages
from spieltisch.games.topoum.pack.schema import (
    Options,
    TopoumPack,
    first_deck_problem,
    makes_a_deck,
    missing_categories,
)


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
            raise BadOption(messages.NO_PRESET(deck=quoted(deck), advice=advice, count=pack.numbers.types))
        deck = pack.presets[deck].types
    if problem := first_deck_problem(deck, pack):
        raise BadOption(_advice_for(deck, pack).with_detail(f"The deck: {problem}"))
    for key in deck:
        if not options.expansion and key not in base:
            raise BadOption(messages.CARD_NEEDS_EXPANSION(key=key, card=pack.types[key].name))
    return deck


def _advice_for(deck: tuple[str, ...], pack: TopoumPack) -> Message:
    """What a player has to do about types that make no deck."""
    needed = pack.numbers.types
    if len(deck) == len(set(deck) & set(pack.types)) == needed:
        return messages.PICK_CATEGORY(
            category=messages.CATEGORY_NAMES[missing_categories(deck, pack.types)[0]]()
        )
    return messages.PICK_TYPES(needed=needed)
