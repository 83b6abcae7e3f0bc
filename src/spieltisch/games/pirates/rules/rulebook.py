"""The rule for each kind of step, in the order of `Step`."""

from typing import Final

from spieltisch.games.pirates.rules.cards import Purchase
from spieltisch.games.pirates.rules.commanders import Auction, Command, DealBoard, Enlist, ShowBoards
from spieltisch.games.pirates.rules.dice import Raid, Roll, Spend, TwoDice
from spieltisch.games.pirates.rules.effects import Either, Order, Resolve
from spieltisch.games.pirates.rules.exploring import Around, Explore, Follow, GoBack, Visit
from spieltisch.games.pirates.rules.forts import Aim, Attack, Bribe
from spieltisch.games.pirates.rules.jordan import Acts, Raids, RevealCard, Sails, Upgrades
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
from spieltisch.games.pirates.rules.steps import Rule
from spieltisch.games.pirates.rules.treasure import Bury, Cube, Fetch, LeaveTreasure, Stow, Treasure

RULES: Final[list[Rule]] = [
    Resolve("effect", "effect:effects", "colour:kinds"),
    Order("order", "steps"),
    Either("either", "effect:effects", "colour:kinds"),
    Toll("toll", "rivals"),
    Arrive("arrive"),
    Purchase("improvement"),
    Purchase("residence"),
    OwnMarket("own-market"),
    Action("action"),
    Purchase("buy", "surcharge", may=True),
    Purchase("build", "surcharge", may=True),
    Roll("roll", "colour:colours", "dice", chance=True),
    Raid("raid", "swords"),
    Spend("spend", "swords", "colour:colours", may=True),
    TwoDice("two-dice"),
    Treasure("treasure", "kind:kinds", "count"),
    Stow("stow", "colour:colours", may=True),
    Fetch("fetch"),
    Bury("bury", "colour:colours"),
    LeaveTreasure("leave-treasure", "effect:effects", may=True),
    Cube("cube"),
    Explore("explore", "steps", "traded"),
    Follow("follow", "steps", "moved:flags", may=True),
    Visit("visit", "space:track"),
    Around("around", "space:track", "sides"),
    GoBack("go-back", "effect:effects", may=True),
    Upgrade("upgrade", may=True),
    BuyFigurehead("figurehead", "price", may=True),
    DrawFigurehead("draw-figurehead", chance=True),
    KeepFigurehead("keep-figurehead"),
    MarketTile("market-tile"),
    PlaceMarket("place-market", "market:markets"),
    TriggerMarket("trigger-market"),
    GainQuest("quest", "may_refresh:flags"),
    DrawQuest("draw-quest", chance=True),
    FillQuests("fill-quests", chance=True),
    ReturnQuests("return-quests"),
    PlayQuest("play-quest"),
    RumMarket("rum-market", may=True),
    Attack("attack", "site:sites", "weakened", may=True),
    Aim("aim", "fort:forts", "weakened"),
    Bribe("bribe", "fort:forts", "colour:colours", may=True),
    Trophy("trophy", "colour:colours", may=True),
    Sail("sail"),
    RevealCard("jordan-card", chance=True),
    Sails("jordan-sails", "card:jordan_cards"),
    Acts("jordan-acts", "target:targets", "upgraded:flags"),
    Upgrades("jordan-upgrades"),
    Raids("jordan-raids", chance=True),
    Refill("refill", chance=True),
    EndTurn("end-turn"),
    Turn("turn", "seat:seat_numbers"),
    Seat("seat", "seat:seat_numbers"),
    Half("half", "far:flags", chance=True),
    Pick("pick", "residence:flags", chance=True),
    Deal("deal", chance=True),
    Tile("tile", "tile:tiles", chance=True),
    Forts("forts"),
    PlaceFort("fort", "site:sites", chance=True),
    Side("side", "tile", chance=True),
    DrawFigurehead("show-figurehead", chance=True),
    KeepQuest("keep-quest"),
    DealBoard("board", chance=True),
    Command("command"),
    ShowBoards("show-boards"),
    Auction("auction", "price:prices", "seat:seat_numbers", may=True),
    Enlist("enlist"),
]
