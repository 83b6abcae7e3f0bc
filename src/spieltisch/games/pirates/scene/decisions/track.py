"""Decisions on the explorer track."""

from spieltisch.core.scene import Button
from spieltisch.games.pirates.pack.codes import NONE, ON_TRACK
from spieltisch.games.pirates.rules.exploring import rival_spaces
from spieltisch.games.pirates.rules.forts import fort_at
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.targets import Offer, Target, Tile, Tray, piece_id

NEUTRAL = "neutral"


def _spaces(ask: Question, offer: Offer, verb: str, action: str, start: int | None) -> Offer:
    """`start` is where the explorer that would move stands."""
    at, _ = ask.at, ask.at.words
    track, legal, taken = at.state.track, ask.named(verb), rival_spaces(at.state)
    for space in range(track.last + 1):
        piece = piece_id("space", space)
        if str(space) not in legal:
            jumped = start is not None and taken >> space & 1
            offer.refusals[piece] = _("A rival’s space is jumped.") if jumped else _("Out of reach.")
            continue
        said = []
        if space == start:
            points = terms.points(_, at.content.numbers.last_space)
            said.append(_("Exploring from the last space gives %(points)s instead.", points=points))
        elif (fort := fort_at(at.state, ON_TRACK + space)) != NONE:
            said.append(tips.fort_chance(at, fort))
        if start is not None and (rivers := track.rivers[space] - track.rivers[start]):
            said.append(_("Rivers: %(change)+d.", change=rivers))
        offer.targets[piece] = Target((legal[str(space)],), action, terms.lines(*said))
    return offer


def explore(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    steps = terms.steps(_, ask.step["steps"])
    if ask.named("follow") and (at.glance.pick == NEUTRAL or not ask.named("explore")):
        offer = Offer(_("Move only the neutral explorer, up to %(steps)s.", steps=steps))
        _spaces(ask, offer, "follow", _("Move here"), at.me.second_explorer)
        if ask.named("explore"):
            offer.buttons.append(Button(_("Move my own explorer"), pick=""))
    else:
        offer = Offer(_("Move your explorer up to %(steps)s along the track.", steps=steps))
        _spaces(ask, offer, "explore", _("Move here"), at.me.explorer)
        if ask.named("follow"):
            tip = _("If you move your own first, the neutral one may take the steps left.")
            offer.buttons.append(Button(_("Move only the neutral one"), pick=NEUTRAL, tip=tip))
    tiles = []
    for key, move in ask.named("trade").items():
        spec = at.content.trades[at.index("trades", key)].gives.spec
        tiles.append(Tile(key, at.faces.icons(spec), at.faces.sentence(spec), moves=(move,)))
    if tiles:
        offer.tray = Tray("list", _("You may first give up a step for this"), tiles)
    return offer


def follow(ask: Question) -> Offer:
    _ = ask.at.words
    prompt = _("You may move the neutral explorer up to %(steps)s.", steps=terms.steps(_, ask.step["steps"]))
    offer = Offer(prompt, buttons=ask.button("skip", _("Let it stay")))
    return _spaces(ask, offer, "follow", _("Move here"), ask.at.me.second_explorer)


def around(ask: Question) -> Offer:
    _ = ask.at.words
    offer = Offer(_("Use a space next to your explorer: one ahead and one behind."))
    return _spaces(ask, offer, "visit", _("Use this space"), None)


def go_back(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    spec = at.content.effects[at.index("effects", ask.step["effect"])].spec
    offer = Offer(at.faces.sentence(spec), buttons=ask.button("skip", _("Stay here")))
    return _spaces(ask, offer, "back", _("Go back to here"), at.me.explorer)
