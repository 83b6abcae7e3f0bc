"""The pad's questions. One that asks for a counter has that counter's name as its key."""

from spieltisch.core.i18n import N_, Translator
from spieltisch.core.score_pad import MOST_POINTS, Question, Step
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import COLOUR_NAMES
from spieltisch.games.pirates.score_pad.cards import BURIED_BY_COLOUR, QUEST_CARDS, offered_cards

MOST_RIVERS = 99
# Three of these stay below `TIE_BREAK_RANGE`.
MOST_BURIED = 40

ISLANDS = (N_("Cubes on the gold island"), N_("Cubes on the emerald island"), N_("Cubes on the pearl island"))
TREASURES = (N_("Gold"), N_("Emeralds"), N_("Pearls"))
BURIED = (N_("Buried gold"), N_("Buried emeralds"), N_("Buried pearls"))
# What only some cards count.
COUNTERS = {
    "crew": N_("Crew cards"),
    "equipment": N_("Equipment cards"),
    "ship": N_("Ship cards"),
    "upgrade": N_("Ship upgrades, with cannons"),
    "cannon": N_("Cannons"),
    "sword": N_("Swords"),
    "fort": N_("Forts beaten"),
    "quest": N_("Quests held, met or not"),
    "residence": N_("Markers on Residences"),
    "black-market": N_("Black markets"),
    "figurehead": N_("Figureheads"),
    "rum": N_("Rum left"),
    "traded-rum": N_("Rum traded"),
    "scroll": N_("Scrolls"),
    "doubloon-income": N_("Income in doubloons"),
    "point-income": N_("Income in points"),
}


def steps(game: Pirates, _: Translator) -> list[Step]:
    cards = offered_cards(game, _)

    def by_card(key: str, label: str, cards_key: str, least: int = 0) -> list[Question]:
        """The pack's cards if it has any, and plain points for all others."""
        if cards_key not in cards:
            return [Question(key, label, "numbers", "players", least, 100)]
        return [
            Question(cards_key, _("From your pack"), "cards", "players", options=cards[cards_key]),
            Question(key, _("Not in your pack: the points of each"), "numbers", "players", least, 100),
        ]

    def by_colour(keys: tuple[str, ...], labels: tuple[str, ...], most: int = 99) -> list[Question]:
        return [Question(key, _(label), most=most) for key, label in zip(keys, labels, strict=True)]

    def jordans(key: str, label: str) -> Question:
        return Question(f"jordan-{key}", label, asked="opponents")

    track = Question("track", _("Points after the last income"), least=-MOST_POINTS, most=MOST_POINTS)
    islands = [
        Question(f"island-{colour}", _(label), asked="table")
        for colour, label in zip(COLOUR_NAMES, ISLANDS, strict=True)
    ]
    buried = [Question("buried", _("Of all colours together"), most=MOST_BURIED)]
    found = [
        Step(_("Score track"), [track]),
        Step(
            _("Rivers crossed"),
            [Question("river", _("With two explorers, add up both"), most=MOST_RIVERS)],
        ),
        Step(_("Doubloons left"), [Question("doubloon", _("Doubloons"), asked="players", most=MOST_POINTS)]),
        Step(_("Islands"), islands),
        Step(_("Treasures"), by_colour(COLOUR_NAMES, TREASURES), _("Count the buried ones too.")),
        Step(_("Buried treasures"), by_colour(BURIED_BY_COLOUR, BURIED, MOST_BURIED) if cards else buried),
        Step(
            _("Improvements"),
            [
                *by_card("printed", _("The points printed on each card"), "improvement-cards", -50),
                jordans("improvements", _("Number of Improvements")),
            ],
        ),
        Step(
            _("Grey scrolls"),
            by_card("scrolls", _("The points that each one scores"), "scroll-cards"),
            _("Also any other end scoring on cards, ship and figureheads."),
        ),
        Step(
            _("Residences"),
            [
                *by_card("residences", _("The points that each one scores"), "residence-cards"),
                jordans("residences", _("Number of Residences")),
            ],
        ),
        Step(
            _("Quests"),
            [
                *by_card("quests", _("The points of each quest that is met"), QUEST_CARDS),
                jordans("quests", _("Number of quests")),
            ],
            _("Enter them one by one. The pad adds the bonus for many quests."),
        ),
    ]
    return [*found, _what_cards_count(_)] if cards else found


def _what_cards_count(_: Translator) -> Step:
    lower = _("A power makes the upper condition score the lower points")
    return Step(
        _("What your cards count"),
        [
            *(Question(key, _(label), asked="players", on_demand=True) for key, label in COUNTERS.items()),
            Question("lower-quests", lower, "flag", "players", most=1, on_demand=True),
        ],
    )
