"""How each kind of move is written in a list of moves."""

from spieltisch.core.i18n import N_

NAMES = N_(
    "A place is its column from 1 and its row from a at the top, or gulf or maracaibo. Track spaces and "
    "seats count from 0. Everything else goes by its key, as in the pack’s workbook."
)
ROWS = (
    (
        ("half near-a", "pick fence", "tile 1a", "fort palisade", "side bury", "board kraken-khan"),
        N_("What is drawn at set-up"),
    ),
    (
        ("deal fence", "draw string-of-pearls", "show mermaid", "reveal easy-prey"),
        N_("Drawn: a card for the chart, a quest, a figurehead, a card of Jordan’s"),
    ),
    (("keep string-of-pearls", "command kraken-khan"), N_("Choose a quest and a commander at set-up")),
    (("leave", "swap 1"), N_("Bid in the auction")),
    (("sail 1a", "pay 1"), N_("Sail, and choose whom to pay if you cannot pay all")),
    (("cash", "buy 1a", "buy 1a with rum", "build 1a"), N_("Take the doubloons, buy the card, or build")),
    (("act", "attack palisade"), N_("Use a Location, or attack a fort")),
    (("do points 1",), N_("Choose the next effect")),
    (
        ("roll gold 4", "reroll", "die gold", "spend points"),
        N_("Roll each die, roll again, choose a die, and spend it in a raid"),
    ),
    (("ram", "bribe doubloons"), N_("Make up for missing firepower")),
    (("buy rum", "activate 1"), N_("Buy rum, or activate a scroll")),
    (("treasure gold", "stow purse", "cube gold"), N_("Choose a treasure, its bonus space, or an island")),
    (("fetch purse", "bury gold-1"), N_("Choose a treasure, and where to bury it")),
    (
        ("explore 7", "follow 3", "trade machete"),
        N_("Move your explorer or the neutral one, or give up a step"),
    ),
    (("visit 7", "back 2"), N_("The space to use next, or to go back to")),
    (("upgrade strongbox", "figurehead mermaid"), N_("Upgrade the ship, or take a figurehead")),
    (("market bury", "at 1a", "trigger 1a"), N_("Choose a black market tile, place it, or use it")),
    (
        ("quest string-of-pearls", "blind quest", "refresh", "play string-of-pearls"),
        N_("Take a quest or draw one, refresh the market, or play a quest"),
    ),
    (("skip",), N_("Decline, or end a raid")),
)
