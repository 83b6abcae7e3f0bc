"""Raids and the roll of two dice."""

from dataclasses import replace

from spieltisch.core.scene import Button
from spieltisch.games.pirates.pack.content import PricedReward as RaidOption
from spieltisch.games.pirates.pack.vocabulary import COLOURS, GAINS
from spieltisch.games.pirates.position.views import members
from spieltisch.games.pirates.rules.dice import raid_swords
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.decisions.loot import loot_shortcuts, priced_picture
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision, can_play
from spieltisch.games.pirates.scene.pieces import die_picture
from spieltisch.games.pirates.scene.targets import PiratesOffer, Tray, TrayTile

IMMEDIATE_VERBS = (*GAINS, "cannons", "collect")


def die_tile(
    decision: OpenDecision, colour: int, title: str, lines: tuple[str, ...], note: str = ""
) -> TrayTile:
    """The tile for choosing a die. Its key changes with each roll, so that the roll is animated."""
    context, _, name = decision.context, decision.context.translator, COLOURS[colour]
    picture = die_picture(_, name, context.state.dice[colour])
    return TrayTile(
        f"{name}-{context.state.rerolls}", picture, title, lines, decision.if_legal(f"die {name}"), note
    )


def reroll_button(decision: OpenDecision, tip: str = "") -> list[Button]:
    _ = decision.context.translator
    return decision.button(
        "reroll", _("Roll again (%(left)d left)", left=decision.context.state.rerolls), tip
    )


def _raid_options(context: DrawContext) -> list[tuple[RaidOption, bool]]:
    """The pirate's raid options from the cheapest, each with whether it has been used this turn."""
    owned = sorted(members(context.content.options, context.me.options), key=lambda option: option.price)
    return [(option, option.key in context.view["spent"]) for option in owned]


def raid(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    options, tiles = [option for option, used in _raid_options(context) if not used], []
    for colour, name in enumerate(COLOURS):
        swords = raid_swords(context.state, colour, decision.step["swords"])
        worth = nouns.points(_, context.view["treasure_values"][name])
        value = f"{_(terms.TREASURES[name])}: {worth}"
        loot = loot_shortcuts(context, options, name, swords)
        tiles.append(replace(die_tile(decision, colour, nouns.swords(_, swords), (value,)), shortcuts=loot))
    prices = _.render("raid_options.html", faces=context.faces, options=options, picture=priced_picture)
    tray = Tray("dice", _("Raid: swords buy these options, each once"), tiles, about=(prices,))
    return PiratesOffer(_("Pick a die for your raid."), buttons=reroll_button(decision), tray=tray)


def spend_swords(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    swords, tiles = decision.step["swords"], []
    for option, used in _raid_options(context):
        moves, spec = decision.if_legal(f"spend {option.key}"), option.gives.spec
        if moves:
            note = ""
        else:
            note = (
                _("Used this turn.") if used else _("Needs %(swords)s.", swords=nouns.swords(_, option.price))
            )
        picture = priced_picture(context.faces, option.price, spec)
        lines = (tips.current_gain(context, [option.gives]),)
        tiles.append(TrayTile(option.key, picture, context.faces.sentence(spec), lines, moves, note))
    if spend_all := _spend_all_moves(decision):
        title = _("Take all of these")
        tiles.insert(0, TrayTile("_all", context.faces.icon("raid"), title, moves=spend_all))
    left, colour = nouns.swords(_, swords), decision.step["colour"]
    title = _(
        "%(swords)s left. The die’s treasure: %(treasure)s", swords=left, treasure=_(terms.TREASURES[colour])
    )
    return PiratesOffer(
        _("Spend %(swords)s on raid options.", swords=left),
        buttons=decision.button("skip", _("End raid"), _("Swords left over are lost.")),
        tray=Tray("list", title, tiles, die_picture(_, colour, context.state.dice[COLOURS.index(colour)])),
    )


def _spend_all_moves(decision: OpenDecision) -> tuple[str, ...]:
    """The moves that buy all unused raid options. Empty if the swords do not suffice, or if another
    decision would come between two of the moves.
    """
    unused = [option for option, used in _raid_options(decision.context) if not used]
    if len(unused) < 2 or sum(option.price for option in unused) > decision.step["swords"]:
        return ()
    unused.sort(key=lambda option: any(effect.verb not in IMMEDIATE_VERBS for effect in option.gives.spec))
    moves = tuple(f"spend {option.key}" for option in unused)
    return moves if can_play(decision.context, moves) else ()


def two_dice(decision: OpenDecision) -> PiratesOffer:
    _, dice = decision.context.translator, decision.context.state.dice
    tiles = [
        die_tile(
            decision,
            colour,
            nouns.points(_, dice[colour]),
            (_("and %(gain)s", gain=nouns.doubloons(_, dice[1 - colour])),),
        )
        for colour in range(2)
    ]
    tray = Tray("dice", _("One die gives points, the other doubloons"), tiles)
    return PiratesOffer(_("Pick the die that gives you points."), buttons=reroll_button(decision), tray=tray)
