"""The rule for each kind of step, with the name and the fields that it has in a dump."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.util.vecs import ints
from spieltisch.games.pirates.pack.codes import by_code
from spieltisch.games.pirates.rules.cards import Purchase
from spieltisch.games.pirates.rules.commanders import Auction, Command, DealBoard, Enlist, ShowBoards
from spieltisch.games.pirates.rules.dice import Raid, Roll, Spend, TwoDice
from spieltisch.games.pirates.rules.effects import Either, Order, Resolve
from spieltisch.games.pirates.rules.exploring import Around, Explore, Follow, GoBack, Visit
from spieltisch.games.pirates.rules.forts import Aim, Attack, Bribe
from spieltisch.games.pirates.rules.jordan import Acts, Raids, RevealCard, Sails, Upgrades
from spieltisch.games.pirates.rules.jordan_picks import PickFigurehead, PickResidence
from spieltisch.games.pirates.rules.markets import MarketTile, OwnMarket, PlaceMarket, TriggerMarket
from spieltisch.games.pirates.rules.quests import (
    DrawQuest,
    FillQuests,
    GainQuest,
    KeepQuest,
    PlayQuest,
    ReturnQuests,
)
from spieltisch.games.pirates.rules.rounds import EndTurn, Refill, Turn
from spieltisch.games.pirates.rules.sailing import Action, Arrive, Sail, Toll
from spieltisch.games.pirates.rules.scrolls import RumMarket, Trophy
from spieltisch.games.pirates.rules.set_up import Deal, Forts, Half, Pick, PlaceFort, Seat, Side, Tile
from spieltisch.games.pirates.rules.ship import BuyFigurehead, DrawFigurehead, KeepFigurehead, Upgrade
from spieltisch.games.pirates.rules.step_fields import Field, Shift, kind_of
from spieltisch.games.pirates.rules.steps import Rule, Step
from spieltisch.games.pirates.rules.treasure import Bury, Cube, Fetch, LeaveTreasure, Stow, Treasure

PLAYERS_RULES: Final[dict[int, Rule]] = {
    Step.EFFECT: Resolve(
        "effect", Field("effect", Shift.EFFECT, "effects"), Field("colour", Shift.DIE_COLOUR, "kinds")
    ),
    Step.ORDER: Order("order", Field("steps", Shift.TO_ORDER)),
    Step.EITHER: Either(
        "either", Field("effect", Shift.EFFECT, "effects"), Field("colour", Shift.DIE_COLOUR, "kinds")
    ),
    Step.TOLL: Toll("toll", Field("rivals", Shift.RIVALS)),
    Step.ARRIVE: Arrive("arrive"),
    Step.IMPROVEMENT: Purchase("improvement"),
    Step.RESIDENCE: Purchase("residence"),
    Step.OWN_MARKET: OwnMarket("own-market"),
    Step.ACTION: Action("action"),
    Step.BUY: Purchase("buy", Field("surcharge", Shift.SURCHARGE), optional=True),
    Step.BUILD: Purchase("build", Field("surcharge", Shift.SURCHARGE), optional=True),
    Step.ROLL: Roll("roll", Field("colour", Shift.COLOUR, "colours"), Field("dice", Shift.DICE), chance=True),
    Step.RAID: Raid("raid", Field("swords", Shift.SWORDS)),
    Step.SPEND: Spend(
        "spend", Field("swords", Shift.SWORDS), Field("colour", Shift.DIE_COLOUR, "colours"), optional=True
    ),
    Step.TWO_DICE: TwoDice("two-dice"),
    Step.TREASURE: Treasure(
        "treasure", Field("kind", Shift.TREASURE_KIND, "kinds"), Field("count", Shift.TREASURES)
    ),
    Step.STOW: Stow("stow", Field("colour", Shift.COLOUR, "colours"), optional=True),
    Step.FETCH: Fetch("fetch"),
    Step.BURY: Bury("bury", Field("colour", Shift.COLOUR, "colours")),
    Step.LEAVE_TREASURE: LeaveTreasure(
        "leave-treasure", Field("effect", Shift.EFFECT, "effects"), optional=True
    ),
    Step.CUBE: Cube("cube"),
    Step.EXPLORE: Explore("explore", Field("steps", Shift.STEPS), Field("traded", Shift.TRADED)),
    Step.FOLLOW: Follow(
        "follow", Field("steps", Shift.STEPS), Field("moved", Shift.MOVED, "flags"), optional=True
    ),
    Step.VISIT: Visit("visit", Field("space", Shift.SPACE, "track")),
    Step.AROUND: Around("around", Field("space", Shift.SPACE, "track"), Field("sides", Shift.SIDES)),
    Step.GO_BACK: GoBack("go-back", Field("effect", Shift.EFFECT, "effects"), optional=True),
    Step.UPGRADE: Upgrade("upgrade", optional=True),
    Step.FIGUREHEAD: BuyFigurehead("figurehead", Field("price", Shift.PRICE), optional=True),
    Step.DRAW_FIGUREHEAD: DrawFigurehead("draw-figurehead", chance=True),
    Step.KEEP_FIGUREHEAD: KeepFigurehead("keep-figurehead"),
    Step.MARKET_TILE: MarketTile("market-tile"),
    Step.PLACE_MARKET: PlaceMarket("place-market", Field("market", Shift.MARKET, "markets")),
    Step.TRIGGER_MARKET: TriggerMarket("trigger-market"),
    Step.QUEST: GainQuest("quest", Field("may_refresh", Shift.MAY_REFRESH, "flags")),
    Step.DRAW_QUEST: DrawQuest("draw-quest", chance=True),
    Step.FILL_QUESTS: FillQuests("fill-quests", chance=True),
    Step.RETURN_QUESTS: ReturnQuests("return-quests"),
    Step.PLAY_QUEST: PlayQuest("play-quest"),
    Step.RUM_MARKET: RumMarket("rum-market", optional=True),
    Step.ATTACK: Attack(
        "attack", Field("site", Shift.SITE, "sites"), Field("weakened", Shift.WEAKENED), optional=True
    ),
    Step.AIM: Aim("aim", Field("fort", Shift.FORT, "forts"), Field("weakened", Shift.WEAKENED)),
    Step.BRIBE: Bribe(
        "bribe",
        Field("fort", Shift.FORT, "forts"),
        Field("colour", Shift.DIE_COLOUR, "colours"),
        optional=True,
    ),
    Step.TROPHY: Trophy("trophy", Field("colour", Shift.COLOUR, "colours"), optional=True),
    Step.SAIL: Sail("sail"),
}
JORDANS_RULES: Final[dict[int, Rule]] = {
    Step.JORDAN_CARD: RevealCard("jordan-card", chance=True),
    Step.JORDAN_SAILS: Sails("jordan-sails", Field("card", Shift.JORDAN_CARD, "jordan_cards")),
    Step.JORDAN_ACTS: Acts(
        "jordan-acts", Field("target", Shift.TARGET, "targets"), Field("upgraded", Shift.UPGRADED, "flags")
    ),
    Step.JORDAN_UPGRADES: Upgrades("jordan-upgrades"),
    Step.JORDAN_RAIDS: Raids("jordan-raids", chance=True),
    Step.JORDAN_FIGUREHEAD: PickFigurehead("jordan-figurehead", chance=True),
    Step.JORDAN_RESIDENCE: PickResidence("jordan-residence", chance=True),
}
# Steps that do nothing, and only note something for as long as they are on the stack.
NOTE_RULES: Final[dict[int, Rule]] = {
    Step.VISITED: Rule(
        "visited",
        Field("space", Shift.VISITED_SPACE, "track"),
        Field("situation", Shift.SITUATION, "checksums"),
        Field("treasures", Shift.TREASURES),
    ),
}
# The set-up and the sequence of turns. Unlike the others, these steps survive a failed attack.
SEQUENCE_RULES: Final[dict[int, Rule]] = {
    Step.REFILL: Refill("refill", chance=True),
    Step.END_TURN: EndTurn("end-turn"),
    Step.TURN: Turn("turn", Field("seat", Shift.SEAT, "seat_numbers")),
    Step.SEAT: Seat("seat", Field("seat", Shift.SEAT, "seat_numbers")),
    Step.HALF: Half("half", Field("far", Shift.FAR, "flags"), chance=True),
    Step.PICK: Pick("pick", Field("residence", Shift.RESIDENCE, "flags"), chance=True),
    Step.DEAL: Deal("deal", chance=True),
    Step.TILE: Tile("tile", Field("tile", Shift.TILE, "tiles"), chance=True),
    Step.FORTS: Forts("forts"),
    Step.FORT: PlaceFort("fort", Field("site", Shift.SITE, "sites"), chance=True),
    Step.SIDE: Side("side", Field("tile", Shift.TILE), chance=True),
    Step.SHOW_FIGUREHEAD: DrawFigurehead("show-figurehead", chance=True),
    Step.KEEP_QUEST: KeepQuest("keep-quest"),
    Step.BOARD: DealBoard("board", chance=True),
    Step.COMMAND: Command("command"),
    Step.SHOW_BOARDS: ShowBoards("show-boards"),
    Step.AUCTION: Auction(
        "auction",
        Field("price", Shift.AUCTION_ROUND, "prices"),
        Field("seat", Shift.BIDDER, "seat_numbers"),
        optional=True,
    ),
    Step.ENLIST: Enlist("enlist"),
}

# Both are indexed by the kind of step. Unlike a list's items, a vec's need no check of their type.
RULES: Final = vec[Rule](by_code(PLAYERS_RULES | JORDANS_RULES | NOTE_RULES | SEQUENCE_RULES))
IN_SEQUENCE: Final = ints(int(kind in SEQUENCE_RULES) for kind in range(len(RULES)))


def rule_of(step: i64) -> Rule:
    return RULES[kind_of(step)]


def is_sequence_step(step: i64) -> bool:
    """Whether the step belongs to the set-up or the sequence of turns, and not to what a turn sets off."""
    return IN_SEQUENCE[kind_of(step)] != 0
