"""The choices before the first turn: a quest, a commander, the auction, and drawn figureheads."""

from collections.abc import Sequence

from spieltisch.games.pirates.pack.codes import FRONT_SCROLLS, SCROLLS
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.pieces import face_picture
from spieltisch.games.pirates.scene.targets import PiratesOffer, Tray, TrayTile, zoom_id


def keep_quest(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    title = _("It stays secret and scores at the end. The other goes back into the deck.")
    return PiratesOffer(
        _("Choose a quest to keep."), tray=Tray("cards", title, _keep_tiles(decision, "keep", "quest"))
    )


def keep_figurehead(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    title = _("It is free, and you may still buy one from the market.")
    tiles = _keep_tiles(decision, "figurehead", "figurehead")
    return PiratesOffer(_("Choose a figurehead to keep."), tray=Tray("cards", title, tiles))


def _keep_tiles(decision: OpenDecision, verb: str, kind: str) -> list[TrayTile]:
    _, faces = decision.context.translator, decision.context.faces
    return [
        TrayTile(
            key,
            face_picture(faces, kind, key),
            faces.name(kind, key),
            (faces.text(kind, key),),
            (move,),
            confirm=_("Keep %(name)s", name=faces.name(kind, key)),
        )
        for key, move in decision.moves_of(verb).items()
    ]


def choose_commander(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    boards = context.view["pirates"][context.me.seat]["boards"]
    tiles = []
    for front, back in (boards, boards[::-1]):
        title = _("Sail with %(name)s", name=context.faces.name("commander", front))
        tiles.append(
            _boards_tile(context, front, (front, back), title, decision.if_legal(f"command {front}"))
        )
    title = _("You get one board’s commander and two scrolls, and the four scrolls on the other’s back.")
    return PiratesOffer(_("Choose your commander."), tray=Tray("commanders", title, tiles))


def _boards_tile(
    context: DrawContext, key: str, boards: Sequence[str], title: str, moves: tuple[str, ...]
) -> TrayTile:
    """A commander with six scrolls. The tip has all their words, since a finger selects the whole tile."""
    _, faces, (front, back) = context.translator, context.faces, boards
    scrolls = [f"{front if scroll < FRONT_SCROLLS else back}-{scroll + 1}" for scroll in range(SCROLLS)]
    rows = (context.pack.commanders[front].front, *context.pack.commanders[back].back)
    picture = _.render(
        "commander_boards.html",
        faces=faces,
        front=front,
        back=back,
        scrolls=scrolls,
        rows=rows,
        zoom_id=zoom_id,
    )
    printed = (
        *context.pack.commanders[front].scrolls[:FRONT_SCROLLS],
        *context.pack.commanders[back].scrolls[FRONT_SCROLLS:],
    )
    tip = terms.join_lines(
        faces.text("commander", front), *(f"• {faces.ability_sentence(scroll)}" for scroll in printed)
    )
    note = "" if moves else _("You cannot pay that.")
    return TrayTile(key, picture, title, moves=moves, note=note, confirm=title, tip=tip)


def auction(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    prices = list(context.content.numbers.auction_prices)[decision.step["price"] :]
    cost, tiles = nouns.doubloons(_, prices[0]), []
    for seat in context.view["bidders"]:
        own = seat == context.me.seat
        moves = decision.if_legal("leave" if own else f"swap {seat}")
        title = _("Keep yours") if own else _("Swap with %(name)s", name=context.names[seat])
        tiles.append(_boards_tile(context, str(seat), context.view["pirates"][seat]["boards"], title, moves))
    title = _("Whoever is left at the end keeps their boards for free.")
    if prices[1:]:
        title += " " + _("The next price is %(cost)s.", cost=nouns.doubloons(_, prices[1]))
    return PiratesOffer(
        _("Pay %(cost)s to leave the auction with a pair of boards, or pass.", cost=cost),
        buttons=decision.button("skip", _("Pass")),
        tray=Tray("commanders", title, tiles),
    )
