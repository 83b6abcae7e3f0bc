"""Decisions about treasure: islands, the hideout and burial."""

from spieltisch.games.pirates.pack.vocabulary import COLOURS
from spieltisch.games.pirates.position.views import members
from spieltisch.games.pirates.rules.treasure import free_burial, treasure_value
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.targets import Offer, Target, piece_id


def _islands(ask: Question, verb: str, action: str, change: int) -> dict[str, Target]:
    _, targets = ask.at.words, {}
    for name, move in ask.named(verb).items():
        after, colour = ask.at.state.clone(), COLOURS.index(name)
        after.islands[colour] = max(0, after.islands[colour] + change)
        tip = _("Afterwards each is worth %(points)s.", points=terms.points(_, treasure_value(after, colour)))
        targets[piece_id("island", name)] = Target((move,), action, tip)
    return targets


def treasure(ask: Question) -> Offer:
    _, count = ask.at.words, ask.step["count"]
    if ask.step["kind"] == "same" and count > 1:
        prompt, taken = _("Choose an island to take %(count)d treasures from.", count=count), count
    else:
        prompt, taken = _("Choose an island to take a treasure from."), 1
    return Offer(prompt, _islands(ask, "treasure", _("Take from this island"), -taken))


def cube(ask: Question) -> Offer:
    _ = ask.at.words
    return Offer(_("Add a cube to an island."), _islands(ask, "cube", _("Add the cube here"), 1))


def _spaces(ask: Question, offer: Offer, verb: str, action: str) -> Offer:
    """Adds the spaces on which to `stow` or to `bury` the treasure at hand, and why the others refuse it."""
    at, _, free = ask.at, ask.at.words, ask.named(verb)
    own = at.view["pirates"][at.me.seat]
    kind, spots, taken = {
        "stow": ("hideout", at.pack.hideout, own["covers"]),
        "bury": ("burial", at.pack.burial, own["buried"]),
    }[verb]
    for key, spot in spots.items():
        piece = piece_id(kind, key)
        if key in free:
            offer.targets[piece] = Target((free[key],), action)
        elif key in taken:
            offer.refusals[piece] = _("This space is taken.")
        elif spot.kind in ("any", ask.step["colour"]):
            offer.refusals[piece] = _("This row is filled from the left.")
        else:
            offer.refusals[piece] = _("It takes another kind of treasure.")
    return offer


def stow(ask: Question) -> Offer:
    _ = ask.at.words
    prompt = _(
        "Cover a hideout space with your treasure (%(kind)s).", kind=_(terms.TREASURES[ask.step["colour"]])
    )
    offer = Offer(prompt, buttons=ask.button("skip", _("Leave loose"), _("It is yours, but gives no bonus.")))
    return _spaces(ask, offer, "stow", _("Cover this space"))


def _treasures(ask: Question) -> dict[str, tuple[str, str]]:
    """The treasures that can be picked up, by piece: the move and the colour."""
    covers, found = ask.at.view["pirates"][ask.at.me.seat]["covers"], {}
    for name, move in ask.named("fetch").items():
        if name in covers:
            found[piece_id("hideout", name)] = (move, covers[name])
        else:
            colour = name.removeprefix("loose ")
            found[piece_id("loose", colour)] = (move, colour)
    return found


def fetch(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    offer, ways = Offer(_("Choose a treasure to bury.")), dict[str, list[str]]()
    for piece, (move, colour) in _treasures(ask).items():
        offer.targets[piece] = Target((move,), _("Bury this treasure"))
        for key in members(list(at.pack.burial), free_burial(at.state, COLOURS.index(colour))):
            ways.setdefault(key, []).append(move)
    for key, moves in ways.items():
        if len(moves) == 1:
            offer.targets[piece_id("burial", key)] = Target((moves[0], f"bury {key}"), _("Bury it here"))
        else:
            offer.refusals[piece_id("burial", key)] = _("First choose the treasure.")
    for piece in (piece_id("loose", colour) for colour in COLOURS):
        if piece not in offer.targets:
            offer.refusals[piece] = _("No burial space is free for it.")
    return offer


def bury(ask: Question) -> Offer:
    _ = ask.at.words
    kind = _(terms.TREASURES[ask.step["colour"]])
    offer = Offer(_("Choose a burial space for your treasure (%(kind)s).", kind=kind))
    return _spaces(ask, offer, "bury", _("Bury it here"))


def leave_treasure(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    (effect,) = at.content.effects[at.index("effects", ask.step["effect"])].spec
    reward = at.faces.sentence(effect.then) if effect.then else ""
    action = _("Leave it on the track")
    return Offer(
        _("You may leave a treasure from your hideout on the track. %(reward)s", reward=reward),
        {piece: Target((move,), action, reward) for piece, (move, _colour) in _treasures(ask).items()},
        buttons=ask.button("skip", _("Keep my treasures")),
    )
