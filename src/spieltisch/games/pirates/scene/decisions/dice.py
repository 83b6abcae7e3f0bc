"""Raids and the roll of two dice."""

from markupsafe import Markup

from spieltisch.core.scene import Button
from spieltisch.games.pirates.pack.content import PricedReward as RaidOption
from spieltisch.games.pirates.pack.vocabulary import COLOURS, GAINS
from spieltisch.games.pirates.position.views import members
from spieltisch.games.pirates.rules.dice import raid_swords
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.context import Viewpoint
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.pieces import die
from spieltisch.games.pirates.scene.targets import Offer, Tile, Tray

AT_ONCE = (*GAINS, "cannons", "collect")


def die_tile(ask: Question, colour: int, title: str, lines: tuple[str, ...], note: str = "") -> Tile:
    """Its key changes with each roll, so that the die tumbles."""
    at, _, name = ask.at, ask.at.words, COLOURS[colour]
    picture = die(_, name, at.state.dice[colour])
    return Tile(f"{name}-{at.state.rerolls}", picture, title, lines, ask.moves(f"die {name}"), note)


def reroll(ask: Question, tip: str = "") -> list[Button]:
    _ = ask.at.words
    return ask.button("reroll", _("Roll again (%(left)d left)", left=ask.at.state.rerolls), tip)


def _options(at: Viewpoint) -> list[tuple[RaidOption, bool]]:
    """The pirate's raid options from the cheapest, each with whether it has been used this turn."""
    owned = sorted(members(at.content.options, at.me.options), key=lambda option: option.price)
    return [(option, option.key in at.view["spent"]) for option in owned]


def raid(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    options, tiles = [option for option, used in _options(at) if not used], []
    for colour, name in enumerate(COLOURS):
        swords = raid_swords(at.state, colour, ask.step["swords"])
        worth = terms.points(_, at.view["treasure_values"][name])
        value = f"{_(terms.TREASURES[name])}: {worth}"
        buys = _.render("raid_options.html", faces=at.faces, options=options, swords=swords)
        tiles.append(die_tile(ask, colour, terms.swords(_, swords), (value, buys)))
    title = _("Raid: swords buy these options, each once")
    return Offer(_("Pick a die for your raid."), buttons=reroll(ask), tray=Tray("dice", title, tiles))


def spend(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    swords, tiles = ask.step["swords"], []
    for option, used in _options(at):
        moves, spec = ask.moves(f"spend {option.key}"), option.gives.spec
        if moves:
            note = ""
        else:
            note = (
                _("Used this turn.") if used else _("Needs %(swords)s.", swords=terms.swords(_, option.price))
            )
        picture = (
            at.faces.icon("sword", option.price) + Markup('<i class="pi-for"></i>') + at.faces.icons(spec)
        )
        lines = (tips.worth(at, [option.gives]),)
        tiles.append(Tile(option.key, picture, at.faces.sentence(spec), lines, moves, note))
    if everything := _everything(ask):
        title = _("Take all of these")
        tiles.insert(0, Tile("_all", at.faces.icon("raid"), title, moves=everything))
    left, colour = terms.swords(_, swords), ask.step["colour"]
    title = _(
        "%(swords)s left. The die’s treasure: %(treasure)s", swords=left, treasure=_(terms.TREASURES[colour])
    )
    return Offer(
        _("Spend %(swords)s on raid options.", swords=left),
        buttons=ask.button("skip", _("End raid"), _("Swords left over are lost.")),
        tray=Tray("list", title, tiles, at.faces.icon(colour)),
    )


def _everything(ask: Question) -> tuple[str, ...]:
    """All open options as one choice, if the swords suffice and no question comes between them."""
    unused = [option for option, used in _options(ask.at) if not used]
    if len(unused) < 2 or sum(option.price for option in unused) > ask.step["swords"]:
        return ()
    unused.sort(key=lambda option: any(effect.verb not in AT_ONCE for effect in option.gives.spec))
    moves, trial = tuple(f"spend {option.key}" for option in unused), ask.at.state.clone()
    for move in moves:
        if trial.actor != ask.at.me.seat or move not in trial.moves():
            return ()
        trial.play(move)
    return moves


def two_dice(ask: Question) -> Offer:
    _, dice = ask.at.words, ask.at.state.dice
    tiles = [
        die_tile(
            ask,
            colour,
            terms.points(_, dice[colour]),
            (_("and %(gain)s", gain=terms.doubloons(_, dice[1 - colour])),),
        )
        for colour in range(2)
    ]
    tray = Tray("dice", _("One die gives points, the other doubloons"), tiles)
    return Offer(_("Pick the die that gives you points."), buttons=reroll(ask), tray=tray)
