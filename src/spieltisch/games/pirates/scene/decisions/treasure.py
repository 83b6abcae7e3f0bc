"""Decisions about treasure: islands, the hideout and burial."""

from spieltisch.games.pirates.pack.codes import Verb, is_list
from spieltisch.games.pirates.pack.vocabulary import COLOURS
from spieltisch.games.pirates.position.views import members
from spieltisch.games.pirates.rules.gains import amount
from spieltisch.games.pirates.rules.treasure import free_burial, treasure_value
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.targets import PieceTarget, PiratesOffer, piece_id

# What a point, a cube or any other reward counts as, when bonus spaces are compared.
DOUBLOONS_A_REWARD = 2


def _island_targets(decision: OpenDecision, verb: str, action: str, change: int) -> dict[str, PieceTarget]:
    _, targets = decision.context.translator, {}
    for name, move in decision.moves_of(verb).items():
        after, colour = decision.context.state.clone(), COLOURS.index(name)
        after.islands[colour] = max(0, after.islands[colour] + change)
        tip = _("Afterwards each is worth %(points)s.", points=nouns.points(_, treasure_value(after, colour)))
        targets[piece_id("island", name)] = PieceTarget((move,), action=action, tip=tip)
    return targets


def take_treasure(decision: OpenDecision) -> PiratesOffer:
    _, count = decision.context.translator, decision.step["count"]
    if decision.step["kind"] == "same" and count > 1:
        prompt, taken = _("Choose an island to take %(count)d treasures from.", count=count), count
    else:
        prompt, taken = _("Choose an island to take a treasure from."), 1
    return PiratesOffer(prompt, _island_targets(decision, "treasure", _("Take from this island"), -taken))


def add_cube(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    return PiratesOffer(
        _("Add a cube to an island."), _island_targets(decision, "cube", _("Add the cube here"), 1)
    )


def _add_spaces(decision: OpenDecision, offer: PiratesOffer, verb: str, action: str) -> PiratesOffer:
    """Add a target for each space on which to `stow` or `bury` the treasure, and refusals for the rest."""
    context, _, free = decision.context, decision.context.translator, decision.moves_of(verb)
    own = context.view["pirates"][context.me.seat]
    kind, spots, taken = {
        "stow": ("hideout", context.pack.hideout, own["covers"]),
        "bury": ("burial", context.pack.burial, own["buried"]),
    }[verb]
    for key, spot in spots.items():
        piece = piece_id(kind, key)
        if key in free:
            offer.targets[piece] = PieceTarget((free[key],), action=action)
        elif key in taken:
            offer.refusals[piece] = _("This space is taken.")
        elif spot.kind in ("any", decision.step["colour"]):
            offer.refusals[piece] = _("This row is filled from the left.")
        else:
            offer.refusals[piece] = _("It takes another kind of treasure.")
    return offer


def cover_hideout_space(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    prompt = _(
        "Cover a hideout space with your treasure (%(kind)s).",
        kind=_(terms.TREASURES[decision.step["colour"]]),
    )
    offer = PiratesOffer(
        prompt, buttons=decision.button("skip", _("Leave loose"), _("It is yours, but gives no bonus."))
    )
    return _add_spaces(decision, offer, "stow", _("Cover this space"))


def _movable_treasures(decision: OpenDecision) -> dict[str, tuple[str, str]]:
    """By element id, the move that picks up a treasure, and the treasure's colour."""
    covers, found = decision.context.view["pirates"][decision.context.me.seat]["covers"], {}
    for name, move in decision.moves_of("fetch").items():
        if name in covers:
            found[piece_id("hideout", name)] = (move, covers[name])
        else:
            colour = name.removeprefix("loose ")
            found[piece_id("loose", colour)] = (move, colour)
    return found


def _worth_of_freeing(context: DrawContext, move: str) -> int:
    """A rough value, in doubloons, of the bonus space that this `fetch` frees. The least if it frees none."""
    key = move.removeprefix("fetch ")
    if key not in context.pack.hideout:
        return -1
    gives = context.content.hideout[context.index("hideout", key)].gives
    return sum(
        amount(context.state, context.me, part) * (1 if part.verb == Verb.DOUBLOONS else DOUBLOONS_A_REWARD)
        for part in (gives.parts if is_list(gives.verb) else [gives])
    )


def choose_treasure_to_bury(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    offer, ways = PiratesOffer(_("Choose a treasure to bury.")), dict[str, list[str]]()
    treasures = _movable_treasures(decision)
    for piece, (move, colour) in treasures.items():
        offer.targets[piece] = PieceTarget((move,), action=_("Bury this treasure"))
        for key in members(list(context.pack.burial), free_burial(context.state, COLOURS.index(colour))):
            ways.setdefault(key, []).append(piece)
    for key, pieces in ways.items():
        if len({treasures[piece][1] for piece in pieces}) > 1:
            offer.refusals[piece_id("burial", key)] = _("First choose the treasure.")
            continue
        piece = max(pieces, key=lambda each: _worth_of_freeing(context, treasures[each][0]))
        move, tip = treasures[piece][0], ""
        if len(pieces) > 1:
            bonus = context.faces.sentence(context.pack.hideout[move.removeprefix("fetch ")].gives)
            tip = terms.join_lines(
                _("It takes the treasure from the ringed space, which can pay again: %(bonus)s", bonus=bonus),
                _("To bury another treasure, choose that first."),
            )
        offer.targets[piece_id("burial", key)] = PieceTarget(
            (move, f"bury {key}"), action=_("Bury it here"), tip=tip, preview=piece
        )
    for piece in (piece_id("loose", colour) for colour in COLOURS):
        if piece not in offer.targets:
            offer.refusals[piece] = _("No burial space is free for it.")
    return offer


def bury(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    kind = _(terms.TREASURES[decision.step["colour"]])
    offer = PiratesOffer(_("Choose a burial space for your treasure (%(kind)s).", kind=kind))
    return _add_spaces(decision, offer, "bury", _("Bury it here"))


def leave_treasure(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    (effect,) = context.content.effects[context.index("effects", decision.step["effect"])].spec
    reward = context.faces.sentence(effect.then) if effect.then else ""
    action = _("Leave it on the track")
    offer = PiratesOffer(
        _("You may leave a treasure from your hideout on the track. %(reward)s", reward=reward),
        {
            piece: PieceTarget((move,), action=action, tip=reward)
            for piece, (move, _colour) in _movable_treasures(decision).items()
        },
        buttons=decision.button("skip", _("Keep my treasures")),
    )
    for key in members(list(context.pack.hideout), context.content.only_for_burial):
        if key in context.view["pirates"][context.me.seat]["covers"]:
            offer.refusals[piece_id("hideout", key)] = _("A treasure on your commander can only be buried.")
    return offer
