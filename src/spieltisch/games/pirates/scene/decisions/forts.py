"""Attacking a fort: whether, which, with which die, and the bribes."""

from dataclasses import replace

from markupsafe import Markup

from spieltisch.core.util.bits import has_bit
from spieltisch.games.pirates.pack.codes import SCROLLS, Power, is_on_track, track_space
from spieltisch.games.pirates.pack.vocabulary import COLOURS
from spieltisch.games.pirates.rules.forts import firepower, strength
from spieltisch.games.pirates.rules.scrolls import board_of
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.decisions.dice import die_tile, reroll_button
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision, can_play
from spieltisch.games.pirates.scene.odds import most_weakening
from spieltisch.games.pirates.scene.pieces import face_picture
from spieltisch.games.pirates.scene.targets import (
    PieceTarget,
    PiratesOffer,
    Shortcut,
    Tray,
    TrayTile,
    piece_id,
)

MOST_FORTS_IN_WORDS = 4


def _fort_targets(decision: OpenDecision, weakened: int) -> dict[str, PieceTarget]:
    context, _ = decision.context, decision.context.translator
    return {
        piece_id("fort", key): PieceTarget(
            (move,),
            action=_("Attack the fort"),
            tip=terms.join_lines(
                tips.fort_chance(context, context.index("forts", key), weakened),
                _("If it holds, your turn ends."),
            ),
            badge=tips.fort_badge(context, context.index("forts", key), weakened),
        )
        for key, move in decision.moves_of("attack").items()
    }


def act_or_attack(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    card, ((key, move),) = context.state.card_at(context.me.ship), decision.moves_of("attack").items()
    fort, spec = context.index("forts", key), card.actions.spec
    prize = nouns.points(_, context.content.forts[fort].points)
    about = (
        _("It gives %(points)s and may activate a scroll.", points=prize),
        tips.fort_chance(context, fort),
    )
    picture, act, fire = face_picture(context.faces, "fort", key), _("Take the action"), _("Attack the fort")
    tiles = [
        TrayTile(
            "act", context.faces.icons(spec), act, (context.faces.sentence(spec),), ("act",), confirm=act
        ),
        TrayTile("fort", picture, fire, about, (move,), confirm=fire),
    ]
    targets = _fort_targets(decision, 0)
    targets[piece_id("place", context.content.chart.names[context.me.ship])] = PieceTarget(
        ("act",), action=act
    )
    tray = Tray("list", context.faces.name("card", card.key), tiles)
    return PiratesOffer(_("Take the Location’s action, or attack its fort."), targets, tray=tray)


def attack(decision: OpenDecision) -> PiratesOffer:
    _, weakened = decision.context.translator, decision.step["weakened"]
    prompt = _("You may attack a fort.")
    if weakened:
        prompt += " " + _("It is %(amount)d weaker.", amount=weakened)
    offer = PiratesOffer(
        prompt, _fort_targets(decision, weakened), buttons=decision.button("skip", _("Don’t attack"))
    )
    tiles = [_fort_tile(decision, key, move, weakened) for key, move in decision.moves_of("attack").items()]
    offer.tray = Tray("list", _("If it holds, your turn ends."), tiles, decision.context.faces.icon("attack"))
    for key in decision.context.view["forts"]:
        if piece_id("fort", key) not in offer.targets:
            offer.refusals[piece_id("fort", key)] = _("This attack cannot reach it.")
    return offer


def _fort_tile(decision: OpenDecision, key: str, move: str, weakened: int) -> TrayTile:
    context, _ = decision.context, decision.context.translator
    fort = context.index("forts", key)
    site = context.state.fort_sites[fort]
    if is_on_track(site):
        title = _("Space %(number)d", number=context.state.track.progress[track_space(site)])
    else:
        title = tips.place_name(context, site)
    chance, picture = tips.fort_chance(context, fort, weakened), face_picture(context.faces, "fort", key)
    if len(decision.moves_of("attack")) > MOST_FORTS_IN_WORDS:
        line = _("Chance: %(chance)s", chance=tips.fort_badge(context, fort, weakened))
        tip = terms.join_lines(context.faces.text("fort", key), chance)
        return TrayTile(key, picture, title, (line,), (move,), confirm=_("Attack the fort"), tip=tip)
    return TrayTile(key, picture, title, (chance,), (move,), confirm=_("Attack the fort"))


def _attacked_fort(decision: OpenDecision) -> Markup:
    return face_picture(decision.context.faces, "fort", decision.step["fort"], enlarges=True)


def choose_die(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    fort, weakened = context.index("forts", decision.step["fort"]), decision.step["weakened"]
    needed, tiles = strength(context.state, context.me, fort, weakened), []
    for colour in range(len(COLOURS)):
        power = firepower(context.me) + context.state.dice[colour]
        short, scrolls = needed - power, _scroll_shortcuts(context, colour)
        lines: tuple[str, ...] = tuple(scroll.picture for scroll in scrolls) or (_("Activates no scroll."),)
        if short <= 0:
            shortcuts = _legal(context, scrolls)
            note, lines = "", (_("Beats the fort."), *(() if shortcuts else lines))
        elif short <= most_weakening(context.state):
            shortcuts = _legal(context, _bribe_shortcuts(context, colour, short))
            note = _("Short by %(short)d: you can bribe.", short=short)
        else:
            note, lines, shortcuts = _("Short by %(short)d: the fort holds.", short=short), (), ()
        tile = die_tile(decision, colour, _("Firepower %(power)d", power=power), lines, note)
        tiles.append(replace(tile, shortcuts=shortcuts))
    title = _(
        "Strength %(strength)d against your %(power)d and a die", strength=needed, power=firepower(context.me)
    )
    return PiratesOffer(
        _("Pick a die to fire with."),
        buttons=reroll_button(decision, tips.fort_chance(context, fort, weakened, context.state.rerolls)),
        tray=Tray("dice", title, tiles, _attacked_fort(decision)),
    )


def _scroll_shortcuts(context: DrawContext, colour: int) -> list[Shortcut]:
    """The scrolls that a fort beaten with this die could activate."""
    _ = context.translator
    found = []
    for number in range(SCROLLS if context.view["pirates"][context.me.seat]["boards"] else 0):
        board = board_of(context.state, number)
        if board.takes[number] == colour and not has_bit(context.me.scrolls, number):
            key = context.content.assets[board.scrolls[number]].key
            face = face_picture(context.faces, "scroll", key, enlarges=True)
            text = context.faces.ability_sentence(context.pack.commanders[board.key].scrolls[number])
            found.append(
                Shortcut(
                    face + Markup('<span class="pi-caption">{}</span>').format(text),
                    _("Fire with this die, and activate the scroll: %(effect)s", effect=text),
                    (f"die {COLOURS[colour]}", f"activate {number + 1}"),
                )
            )
    return found


def _bribe_shortcuts(context: DrawContext, colour: int, short: int) -> list[Shortcut]:
    """Making up for all that this die lacks with doubloons alone, and with points alone."""
    _, numbers = context.translator, context.content.numbers
    return [
        Shortcut(
            Markup("<b>−</b>") + context.faces.icon(means, cost * short),
            _("Fire with this die, and pay %(cost)s to beat the fort.", cost=counted(_, cost * short)),
            (f"die {COLOURS[colour]}", *[f"bribe {means}"] * short),
        )
        for means, cost, counted in (
            ("doubloons", numbers.bribe_doubloons, nouns.doubloons),
            ("points", numbers.bribe_points, nouns.points),
        )
    ]


def _legal(context: DrawContext, shortcuts: list[Shortcut]) -> tuple[Shortcut, ...]:
    return tuple(shortcut for shortcut in shortcuts if can_play(context, shortcut.moves))


def bribe(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    numbers, short, tiles = context.content.numbers, context.state.shortfall, []
    if "ram" in decision.legal:
        weakens = _("The fort is %(amount)d weaker.", amount=context.me.powers[Power.RAM])
        tiles.append(
            TrayTile("ram", context.faces.icon("rum", 1), _("Ram it for 1 rum"), (weakens,), ("ram",))
        )
    for means, cost, have, counted in (
        ("doubloons", numbers.bribe_doubloons, context.me.doubloons, nouns.doubloons),
        ("points", numbers.bribe_points, context.view["scores"][context.me.seat], nouns.points),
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
                    TrayTile(
                        f"{means}-{times}",
                        context.faces.icon(means, cost * times),
                        title,
                        (line,),
                        moves,
                        note,
                    )
                )
    prize = nouns.points(_, context.content.forts[context.index("forts", decision.step["fort"])].points)
    return PiratesOffer(
        _("Your firepower is short by %(short)d. Bribe the guards, or retreat.", short=short),
        buttons=decision.button("skip", _("Retreat"), _("The fort stays, and your turn ends.")),
        tray=Tray("list", _("The fort is worth %(points)s", points=prize), tiles, _attacked_fort(decision)),
    )
