"""The cards of an owner's pack that the pad offers. It offers no stand-in."""

from collections.abc import Iterable, Iterator

from spieltisch.core.i18n import Translator
from spieltisch.core.packs.model import Component, parts
from spieltisch.core.score_pad import Option
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import COLOUR_NAMES, COUNTER_NAMES, KIND_NAMES, NONE, Source
from spieltisch.games.pirates.pack.codes import IMPROVEMENT_KINDS as KINDS
from spieltisch.games.pirates.pack.content import Asset

BURIED_BY_COLOUR = tuple(f"buried-{colour}" for colour in COLOUR_NAMES)
BY_KIND = tuple(KIND_NAMES[kind] for kind in KINDS)
# The counters that the rules work out from others.
WORKED_OUT = {"improvement": BY_KIND, "improvement-set": BY_KIND}
# For each source of assets, the question that offers them, and what sets their keys apart.
OFFERED_AS = {
    Source.IMPROVEMENT: ("improvement-cards", ""),
    Source.RESIDENCE: ("residence-cards", ""),
    Source.SCROLL: ("scroll-cards", "scroll:"),
    Source.COMMANDER: ("scroll-cards", "commander:"),
    Source.FIGUREHEAD: ("scroll-cards", "figurehead:"),
    Source.SHIP: ("scroll-cards", "slot:"),
}
QUEST_CARDS = "quest-cards"


def choice_of(asset: Asset) -> tuple[str, str]:
    """The keys of the question and of the option that stand for an asset."""
    question, prefix = OFFERED_AS[asset.source]
    return question, prefix + asset.key


def offered_cards(game: Pirates, _: Translator) -> dict[str, tuple[Option, ...]]:
    """By question, in the order of their names. Empty unless the pack has a component from an owner's box."""
    pack = game.components
    if not any(isinstance(part, Component) and part.source == "owner" for _path, part in parts(pack)):
        return {}
    names = {(source, key): name for source, key, name, piece in _pieces(game, _) if piece.source != "house"}
    offered: dict[str, list[Option]] = {}
    for asset in game.content.assets:
        name = names.get((asset.source, asset.key))
        if name and (asset.end or asset.source == Source.IMPROVEMENT):
            question, key = choice_of(asset)
            offered.setdefault(question, []).append(Option(key, name, _needs(each.per for each in asset.end)))
    for quest in game.content.quests:
        if (card := pack.quests[quest.key]).source != "house":
            option = Option(quest.key, card.name.said_in(_.language), (*_needs(quest.counts), "lower-quests"))
            offered.setdefault(QUEST_CARDS, []).append(option)
    return {key: tuple(sorted(each, key=lambda card: card.name.casefold())) for key, each in offered.items()}


def _pieces(game: Pirates, _: Translator) -> Iterator[tuple[int, str, str, Component]]:
    """Each component that is an asset, after its asset's source and key, and its name."""
    pack = game.components
    for source, pieces in (
        (Source.IMPROVEMENT, pack.improvements),
        (Source.RESIDENCE, pack.residences),
        (Source.FIGUREHEAD, pack.figureheads),
        (Source.COMMANDER, pack.commanders),
    ):
        for key, piece in pieces.items():
            yield source, key, piece.name.said_in(_.language), piece
    for key, commander in pack.commanders.items():
        for number, scroll in enumerate(commander.scrolls, 1):
            name = _("%(name)s, scroll %(number)d", name=commander.name.said_in(_.language), number=number)
            yield Source.SCROLL, f"{key}-{number}", name, scroll
    for key, slot in pack.ship.slots.items():
        yield Source.SHIP, key, _("Ship upgrade: %(name)s", name=key), slot


def _needs(counters: Iterable[int]) -> tuple[str, ...]:
    names = (COUNTER_NAMES[counter] for counter in counters if counter != NONE)
    return tuple(need for name in names for need in WORKED_OUT.get(name, (name,)))
