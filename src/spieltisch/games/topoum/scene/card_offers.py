"""Cards as targets: picking one, aiming it, copying with Dispatch, and the farmer's ice."""

from spieltisch.core.i18n import N_
from spieltisch.core.scene import Button
from spieltisch.games.topoum.pack.codes import Do, Phase
from spieltisch.games.topoum.rules.cards import card_type, current_effect
from spieltisch.games.topoum.scene.ids import FARMER_ID, card_id, hex_id
from spieltisch.games.topoum.scene.previews import FARMER, TWIN, Plan, changes_nothing
from spieltisch.games.topoum.scene.targets import Adviser, TopoumOffer, TopoumTarget, signed

ASKS = {
    Do.REMOVE: N_("%(card)s: choose the mole to remove."),
    Do.CAPTURE: N_("%(card)s: choose the mole to capture."),
    Do.PUSH: N_("%(card)s: choose the mole to push."),
    Do.SWAP: N_("%(card)s: choose the mole to change places with."),
    Do.COMMAND: N_("%(card)s: choose the mole that gets the order."),
    Do.STEP: N_("%(card)s: choose where the mole goes."),
    Do.GO: N_("%(card)s: choose where the mole goes."),
    Do.DESTROY: N_("%(card)s: choose the tile to remove."),
    Do.LAY_BASE: N_("%(card)s: choose where to lay a tile."),
    Do.LAY_NEUTRAL: N_("%(card)s: choose where to lay a tile."),
    Do.REPLACE: N_("%(card)s: choose the tile that your base replaces."),
    Do.STACK: N_("%(card)s: choose the base to build on."),
    Do.TURN: N_("%(card)s: choose a base to turn neutral."),
    Do.REINFORCE: N_("%(card)s: choose where the new mole stands."),
    Do.REPORTER: N_("%(card)s: choose where the brown mole stands."),
    Do.RED_CROSS: N_("%(card)s: choose where the white mole stands."),
    Do.DISPATCH: N_("%(card)s: choose the card in the row whose effect you use."),
}


def offer_cards(adviser: Adviser, offer: TopoumOffer, plans: list[Plan]) -> None:
    """Every card stays on offer while another is picked. With Dispatch in hand, the row is for copying."""
    _, root, taken = adviser.words, plans[0], plans[-1].steps

    def card(plan: Plan, step: str) -> TopoumTarget:
        if step in taken:
            return TopoumTarget(look="chosen", tip=_("Put the card back."), pick=plan.pick())
        after = plan.then(step)
        useful = any(move.partition(" ")[0] in ("at", "use", "copy") for move in after.legal)
        tip = "" if useful else _("It has no target now, but counts at the end.")
        return TopoumTarget(look="aim" if useful else "piece", tip=tip, pick=after.pick())

    view, playable = root.state.view(root.seat), root.options("play")
    hand = view["hand"]
    for place, key in enumerate(hand):
        if key in playable:
            offer.targets[card_id("hand", hand, place)] = card(
                root, playable[key] + (TWIN if key in hand[:place] else "")
            )
    for plan in plans:
        for number, move in (plan.options("take") | plan.options("copy")).items():
            offer.targets[card_id("row", view["row"], int(number) - 1)] = card(plan, move)


def offer_aims(adviser: Adviser, offer: TopoumOffer, plan: Plan, held: str) -> None:
    _ = adviser.words
    if held == FARMER:
        _ice_tokens(adviser, offer, plan)
        return
    for at, move in plan.options("at").items():
        after = plan.then(move)
        if changes_nothing(plan, after):
            offer.targets[hex_id(at)] = TopoumTarget(
                look="piece", tip=_("Move this mole."), pick=after.pick()
            )
        else:
            offer.targets[hex_id(at)] = adviser.target("aim", after.finished())
    if plan.state.phase == Phase.ICE:
        offer.prompt = _("Choose a free tile for the ice. A base there turns neutral.")
        return
    name = adviser.faces.name(_card_in_play(plan))
    if "use" in plan.legal:
        used = plan.then("use").finished()
        gain, offer.intent = adviser.gain(used), adviser.sketch(used)
        label = _("Play %(card)s", card=name) + (f": {signed(gain)}" if gain else "")
        offer.buttons.append(adviser.button(label, used, primary=True))
        offer.prompt = _("%(card)s needs no target. The field shows what it does.", card=name)
    elif offer.has_hex_targets or plan.options("copy"):
        offer.prompt = _(ASKS[current_effect(plan.state).operation], card=name)
    else:
        offer.prompt = _("%(card)s has no target now, but counts at the end.", card=name)
    idle = not (offer.has_hex_targets or offer.buttons or plan.options("copy"))
    if plan.options("ice"):
        tip = _("Use this card for the farmer, instead of its own effect.")
        offer.targets[FARMER_ID] = TopoumTarget(look="piece", tip=tip, pick=plan.pick(FARMER))
        offer.buttons.append(Button(_("Move ice"), pick=plan.pick(FARMER), tip=tip))
    if "skip" in plan.legal or not plan.aiming:
        label = _("Leave it at that") if plan.state.effect else _("Play for no effect")
        offer.buttons.append(adviser.button(label, plan.then("skip") if plan.aiming else plan, primary=idle))


def _card_in_play(plan: Plan) -> str:
    """A card without a target is done as soon as it is played, and only its event still names it."""
    if plan.aiming:
        return card_type(plan.state, plan.state.card).key
    return str([event for event in plan.events if event.kind in ("play", "take", "copy")][-1].facts["card"])


def _ice_tokens(adviser: Adviser, offer: TopoumOffer, plan: Plan) -> None:
    _ = adviser.words
    offer.prompt = _("Choose the ice to move.")
    for at, move in plan.options("ice").items():
        if at == "spare":
            offer.targets[FARMER_ID] = TopoumTarget(
                look="piece", tip=_("Take ice from beside the field."), pick=plan.pick(move)
            )
            offer.buttons.append(Button(_("Take spare ice"), pick=plan.pick(move)))
        else:
            offer.targets[hex_id(at)] = TopoumTarget(
                look="piece", tip=_("Move this ice."), pick=plan.pick(move)
            )
