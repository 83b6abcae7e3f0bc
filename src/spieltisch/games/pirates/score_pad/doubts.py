"""The entries that no game can end with."""

from collections import Counter
from collections.abc import Iterator

from spieltisch.core.i18n import Translator
from spieltisch.core.score_pad import Doubt, Sheet
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import COLOUR_NAMES
from spieltisch.games.pirates.score_pad.cards import BURIED_BY_COLOUR, QUEST_CARDS

MOST_EXPLORERS = 2


def doubts(game: Pirates, sheet: Sheet, _: Translator) -> Iterator[Doubt]:
    rivers = max(max(track.rivers) for track in game.content.tracks)
    for seat, answers in enumerate(sheet.seats):
        explorers = 1 if seat == game.content.jordan else MOST_EXPLORERS
        if (crossed := answers.count("river")) > rivers * explorers:
            text = _("Really %(count)d? The track has %(most)d rivers.", count=crossed, most=rivers)
            yield Doubt("river", seat, text)
        owned = [answers.count(colour) for colour in COLOUR_NAMES]
        for key, most in (("buried", sum(owned)), *zip(BURIED_BY_COLOUR, owned, strict=True)):
            if (buried := answers.count(key)) > most:
                text = _(
                    "Really %(count)d? Buried treasures count among the treasures, and those are %(most)d.",
                    count=buried,
                    most=most,
                )
                yield Doubt(key, seat, text)
    if sum(answers.count("river") > rivers for answers in sheet.seats) > 1:
        text = _("The track has %(most)d rivers. Has more than one player a second explorer?", most=rivers)
        yield Doubt("river", None, text)
    pack = game.components
    for question, cards in (("improvement-cards", pack.improvements), (QUEST_CARDS, pack.quests)):
        for key, count in Counter(key for seat in sheet.seats for key in seat.cards(question)).items():
            if count > 1:
                name = cards[key].name.said_in(_.language)
                yield Doubt(question, None, _("Your pack has “%(name)s” only once.", name=name))
