"""The choices before the first turn: a quest, a commander, the auction, and drawn figureheads."""

from markupsafe import Markup

from spieltisch.games.pirates.pack.codes import FRONT_SCROLLS, SCROLLS
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.context import Viewpoint
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.targets import Offer, Tile, Tray, zoom_id


def keep_quest(ask: Question) -> Offer:
    _ = ask.at.words
    title = _("It stays secret and scores at the end. The other goes back into the deck.")
    return Offer(_("Choose a quest to keep."), tray=Tray("cards", title, _keepsakes(ask, "keep", "quest")))


def keep_figurehead(ask: Question) -> Offer:
    _ = ask.at.words
    title = _("It is free, and you may still buy one from the market.")
    tiles = _keepsakes(ask, "figurehead", "figurehead")
    return Offer(_("Choose a figurehead to keep."), tray=Tray("cards", title, tiles))


def _keepsakes(ask: Question, verb: str, kind: str) -> list[Tile]:
    _, faces = ask.at.words, ask.at.faces
    return [
        Tile(key, faces.large(kind, key), _("Keep %(name)s", name=faces.name(kind, key)), moves=(move,))
        for key, move in ask.named(verb).items()
    ]


def command(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    boards = at.view["pirates"][at.me.seat]["boards"]
    tiles = [
        Tile(
            front,
            _boards(at, front, back),
            _("Sail with %(name)s", name=at.faces.name("commander", front)),
            moves=ask.moves(f"command {front}"),
        )
        for front, back in (boards, boards[::-1])
    ]
    title = _("You get one board’s commander and two scrolls, and the four scrolls on the other’s back.")
    return Offer(_("Choose your commander."), tray=Tray("cards", title, tiles))


def _boards(at: Viewpoint, front: str, back: str) -> Markup:
    scrolls = [f"{front if scroll < FRONT_SCROLLS else back}-{scroll + 1}" for scroll in range(SCROLLS)]
    rows = (at.pack.commanders[front].front, *at.pack.commanders[back].back)
    return at.words.render(
        "commander_boards.html",
        faces=at.faces,
        front=front,
        back=back,
        scrolls=scrolls,
        rows=rows,
        zoom_id=zoom_id,
    )


def auction(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    prices = list(at.content.numbers.auction_prices)[ask.step["price"] :]
    cost, tiles = terms.doubloons(_, prices[0]), []
    for seat in at.view["bidders"]:
        own = seat == at.me.seat
        moves = ask.moves("leave" if own else f"swap {seat}")
        title = _("Keep yours") if own else _("Swap with %(name)s", name=at.names[seat])
        note = "" if moves else _("You cannot pay that.")
        tiles.append(
            Tile(str(seat), _boards(at, *at.view["pirates"][seat]["boards"]), title, (), moves, note)
        )
    title = _("Whoever is left at the end keeps their boards for free.")
    if prices[1:]:
        title += " " + _("The next price is %(cost)s.", cost=terms.doubloons(_, prices[1]))
    return Offer(
        _("Pay %(cost)s to leave the auction with a pair of boards, or pass.", cost=cost),
        buttons=ask.button("skip", _("Pass")),
        tray=Tray("cards", title, tiles),
    )
