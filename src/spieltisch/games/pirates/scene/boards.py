"""One seat's own things: ship, hideout, burial spaces, commander boards, tiles, quests and cards."""

from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from spieltisch.games.pirates.pack.codes import FRONT_SCROLLS, SCROLLS, Kind, Per, Source
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.pieces import NOTHING, Pieces, drawn, fitted

COVER = Markup('<span class="pi-cover">{}</span>')
SOCKET = Markup('<span class="pi-socket">{}</span>')


@dataclass(frozen=True)
class Section:
    """Of the ship."""

    cubes_needed: int
    crossed: bool
    slots: list[Markup]


def ship(make: Pieces, pirate: Pirate) -> list[Section]:
    """Cannons replace the oldest cubes, since it does not matter which."""
    at, _ = make.at, make.at.words
    upgrades = [asset for asset in pirate.assets if at.content.assets[asset].source == Source.SHIP]
    sections = []
    by_line = sorted(at.content.slots, key=lambda slot: slot.cubes_needed)
    for needed, group in groupby(by_line, key=lambda slot: slot.cubes_needed):
        slots = []
        for slot in group:
            if slot.asset not in upgrades:
                slots.append(make.component("slot", slot.key))
                continue
            armed = upgrades.index(slot.asset) < pirate.tally[Per.CANNON]
            over = SOCKET.format(at.faces.icon("cannon") if armed else Markup('<i class="pi-cube"></i>'))
            tip = _("Upgraded, with a cannon.") if armed else _("Upgraded.")
            slots.append(make.component("slot", slot.key, over=over, tip=tip, look="pi-upgraded"))
        sections.append(Section(needed, needed <= pirate.tally[Per.UPGRADE], slots))
    return sections


def hideout(make: Pieces, pirate: Pirate) -> list[list[list[Markup]]]:
    """Blocks of rows: the spaces without a row, and then those that are filled from the left."""
    at, _ = make.at, make.at.words
    covers, rows = at.view["pirates"][pirate.seat]["covers"], dict[str | None, list[Markup]]()
    for number, (key, spot) in enumerate(at.pack.hideout.items()):
        if pirate.hideout >> number & 1:
            colour = covers.get(key)
            over = COVER.format(at.faces.icon(colour)) if colour else NOTHING
            tip = _("A treasure lies here: %(kind)s.", kind=_(terms.TREASURES[colour])) if colour else ""
            rows.setdefault(spot.row, []).append(make.component("hideout", key, over=over, tip=tip))
    plain = rows.pop(None, [])
    return [block for block in (_in_three_rows(plain), list(rows.values())) if block]


def _in_three_rows(pieces: list[Markup]) -> list[list[Markup]]:
    width = -(-len(pieces) // 3)
    return [pieces[start : start + width] for start in range(0, len(pieces), width or 1)]


def loose(make: Pieces, pirate: Pirate) -> list[Markup]:
    at, _ = make.at, make.at.words
    return [
        make.piece(
            "loose",
            colour,
            at.faces.icon(colour),
            _(terms.TREASURES[colour]),
            _("Loose in the hideout: %(count)d.", count=count),
            look="" if count else "pi-none",
            badge=str(count) if count else "",
        )
        for colour, count in at.view["pirates"][pirate.seat]["loose"].items()
    ]


def burial(make: Pieces, pirate: Pirate) -> list[list[list[Markup]]]:
    """Blocks of rows: one row for each treasure, and then the spaces that take any."""
    at, _ = make.at, make.at.words
    rows: dict[str, list[Markup]] = {}
    for number, (key, spot) in enumerate(at.pack.burial.items()):
        if pirate.burial >> number & 1:
            used = pirate.buried >> number & 1
            over = COVER.format(drawn("cross")) if used else NOTHING
            tip = _("A treasure is buried here.") if used else ""
            rows.setdefault(spot.kind, []).append(make.component("burial", key, over=over, tip=tip))
    anything = rows.pop("any", [])
    return [block for block in (list(rows.values()), _in_three_rows(anything)) if block]


def commander(make: Pieces, pirate: Pirate) -> tuple[Markup, list[list[Markup]]] | None:
    """The commander, and three rows of a scroll, the bonus and a scroll."""
    at, _ = make.at, make.at.words
    boards = at.view["pirates"][pirate.seat]["boards"]
    if not at.view["boards_shown"] or not boards:
        return None
    rows = []
    for first in range(0, SCROLLS, 2):
        key = boards[first >= FRONT_SCROLLS]
        board, scrolls = at.pack.commanders[key], []
        for scroll in (first, first + 1):
            is_open = pirate.scrolls >> scroll & 1
            scrolls.append(
                make.component(
                    "scroll",
                    f"{key}-{scroll + 1}",
                    named=("scroll", scroll + 1),
                    over=SOCKET.format(drawn("tick")) if is_open else NOTHING,
                    tip=_("It is active.") if is_open else "",
                    look="pi-opened" if is_open else "",
                )
            )
        bonus, won = board.rows[first // 2].bonus, pirate.scrolls >> first & 3 == 3
        name, look = _("Bonus for both scrolls of this row"), "pi-opened" if won else ""
        between = make.piece(
            "bonus", first, fitted(at.faces, bonus, 34, 26), name, at.faces.sentence(bonus), look=look
        )
        rows.append([scrolls[0], between, scrolls[1]])
    return make.component("commander", boards[0]), rows


def tiles(make: Pieces, pirate: Pirate) -> list[Markup]:
    """The black market tiles not yet placed."""
    at = make.at
    return [
        make.component(
            "market", market.key, named=("tile", market.key), tip=tips.worth(at, [market.gives], pirate)
        )
        for market in (at.content.markets[side] for side in at.state.sides)
        if not pirate.tiles >> market.tile & 1
    ]


def quests(make: Pieces, pirate: Pirate) -> list[Markup]:
    at, _, found = make.at, make.at.words, []
    for number, held in enumerate(at.view["pirates"][pirate.seat]["quests"]):
        if held["quest"] is None:
            face = Markup('<span class="pi-print">{}</span>').format(at.faces.back("quest"))
            found.append(make.piece("secret", number, face, _("A secret quest")))
        elif pirate.seat == at.content.jordan:
            found.append(make.component("quest", held["quest"]))
        else:
            progress, points, tip = tips.quest_standing(at, held["quest"], pirate)
            over = Markup('<span class="pi-progress">{}{}</span>').format(
                progress, at.faces.icon("points", points) if points else ""
            )
            tip = terms.lines(tip, _("It has been played.") if held["played"] else "")
            found.append(
                make.component("quest", held["quest"], over=over, tip=tip, look="pi-met" if points else "")
            )
    return found


def cards(make: Pieces, pirate: Pirate) -> list[Markup]:
    """Figureheads, Improvements by kind, and Residences."""
    at, owned = make.at, list(pirate.assets)
    found = [
        make.component("figurehead", at.content.assets[asset].key)
        for asset in owned
        if asset in at.content.figureheads
    ]
    held = [card for card in at.content.cards if card.kind != Kind.LOCATION and card.asset in owned]
    for card in sorted(held, key=lambda card: (card.kind, owned.index(card.asset))):
        tip = "" if pirate.seat == at.content.jordan else tips.asset_worth(at, card.asset, pirate)
        found.append(make.component("card", card.key, named=("owned", card.key), tip=tip))
    return found
