"""Attacking a fort: whether, which, with which die, and the bribes."""

from markupsafe import Markup

from spieltisch.games.pirates.pack.codes import SCROLLS, Power
from spieltisch.games.pirates.pack.vocabulary import COLOURS
from spieltisch.games.pirates.rules.forts import firepower, strength
from spieltisch.games.pirates.rules.scrolls import board_of
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.context import Viewpoint
from spieltisch.games.pirates.scene.decisions.dice import die_tile, reroll
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.odds import most_help
from spieltisch.games.pirates.scene.targets import Offer, Target, Tile, Tray, piece_id


def _attacks(ask: Question, weakened: int) -> dict[str, Target]:
    at, _ = ask.at, ask.at.words
    return {
        piece_id("fort", key): Target(
            (move,),
            _("Attack the fort"),
            terms.lines(
                tips.fort_chance(at, at.index("forts", key), weakened), _("If it holds, your turn ends.")
            ),
            tips.fort_badge(at, at.index("forts", key), weakened),
        )
        for key, move in ask.named("attack").items()
    }


def action(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    card, ((key, move),) = at.state.card_at(at.me.ship), ask.named("attack").items()
    fort, spec = at.index("forts", key), card.actions.spec
    prize = terms.points(_, at.content.forts[fort].points)
    about = (
        _("It gives %(points)s and may activate a scroll.", points=prize),
        tips.fort_chance(at, fort),
    )
    picture = Markup('<span class="pi-fort-print">{}</span>').format(at.faces.small("fort", key))
    tiles = [
        Tile("act", at.faces.icons(spec), _("Take the action"), (at.faces.sentence(spec),), ("act",)),
        Tile("fort", picture, _("Attack the fort"), about, (move,)),
    ]
    targets = _attacks(ask, 0)
    targets[piece_id("place", at.content.chart.names[at.me.ship])] = Target(("act",), _("Take the action"))
    tray = Tray("list", at.faces.name("card", card.key), tiles)
    return Offer(_("Take the Location’s action, or attack its fort."), targets, tray=tray)


def attack(ask: Question) -> Offer:
    _, weakened = ask.at.words, ask.step["weakened"]
    prompt = _("You may attack a glowing fort.")
    if weakened:
        prompt += " " + _("It is %(amount)d weaker.", amount=weakened)
    offer = Offer(prompt, _attacks(ask, weakened), buttons=ask.button("skip", _("Don’t attack")))
    for key in ask.at.view["forts"]:
        if piece_id("fort", key) not in offer.targets:
            offer.refusals[piece_id("fort", key)] = _("This attack cannot reach it.")
    return offer


def aim(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    fort, weakened = at.index("forts", ask.step["fort"]), ask.step["weakened"]
    needed, tiles = strength(at.state, at.me, fort, weakened), []
    for colour in range(len(COLOURS)):
        power = firepower(at.me) + at.state.dice[colour]
        short, lines = needed - power, _scrolls(at, colour)
        if short <= 0:
            note, lines = "", (_("Beats the fort."), *lines)
        elif short <= most_help(at.state):
            note = _("Short by %(short)d: you can bribe.", short=short)
        else:
            note, lines = _("Short by %(short)d: the fort holds.", short=short), ()
        tiles.append(die_tile(ask, colour, _("Firepower %(power)d", power=power), lines, note))
    title = _(
        "Strength %(strength)d against your %(power)d and a die", strength=needed, power=firepower(at.me)
    )
    return Offer(
        _("Pick a die to fire with."),
        buttons=reroll(ask, tips.fort_chance(at, fort, weakened, at.state.rerolls)),
        tray=Tray("dice", title, tiles, at.faces.icon("fort")),
    )


def _scrolls(at: Viewpoint, colour: int) -> tuple[str, ...]:
    """The scrolls that a fort beaten with this die could activate."""
    _ = at.words
    shown: list[str] = []
    for number in range(SCROLLS if at.view["pirates"][at.me.seat]["boards"] else 0):
        board = board_of(at.state, number)
        if board.takes[number] == colour and not at.me.scrolls >> number & 1:
            face = at.faces.small("scroll", at.content.assets[board.scrolls[number]].key)
            text = at.faces.ability_sentence(at.pack.commanders[board.key].scrolls[number])
            shown.append(Markup('<span class="pi-scroll-print">{}</span>{}').format(face, text))
    return tuple(shown) or (_("Activates no scroll."),)


def bribe(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    numbers, short, tiles = at.content.numbers, at.state.shortfall, []
    if "ram" in ask.legal:
        weakens = _("The fort is %(amount)d weaker.", amount=at.me.powers[Power.RAM])
        tiles.append(Tile("ram", at.faces.icon("rum", 1), _("Ram it for 1 rum"), (weakens,), ("ram",)))
    for means, cost, have, counted in (
        ("doubloons", numbers.bribe_doubloons, at.me.doubloons, terms.doubloons),
        ("points", numbers.bribe_points, at.view["scores"][at.me.seat], terms.points),
    ):
        for times in sorted({short, 1}, reverse=True):
            moves = (f"bribe {means}",) * times if have >= cost * times else ()
            if moves or times == 1:
                title = _("Pay %(cost)s", cost=counted(_, cost * times))
                line = (
                    _("Beats the fort.") if times == short else _("The fort is %(amount)d weaker.", amount=1)
                )
                note = "" if moves else _("You cannot pay that.")
                tiles.append(
                    Tile(f"{means}-{times}", at.faces.icon(means, cost * times), title, (line,), moves, note)
                )
    prize = terms.points(_, at.content.forts[at.index("forts", ask.step["fort"])].points)
    return Offer(
        _("Your firepower is short by %(short)d. Bribe the guards, or retreat.", short=short),
        buttons=ask.button("skip", _("Retreat"), _("The fort stays, and your turn ends.")),
        tray=Tray("list", _("The fort is worth %(points)s", points=prize), tiles, at.faces.icon("fort")),
    )
