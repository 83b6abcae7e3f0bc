"""Cards as targets: picking one, aiming it, copying with Dispatch, and the farmer's ice."""

from spieltisch.core.i18n import N_
from spieltisch.core.scene import Button
from spieltisch.games.topoum.pack.codes import NONE, Do, Phase
from spieltisch.games.topoum.rules.cards import card_type, current_effect
from spieltisch.games.topoum.rules.deck import hand_of
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene.ids import FARMER_ID, card_id, hex_id
from spieltisch.games.topoum.scene.previews import FARMER, SECOND_COPY, Preview, changes_nothing
from spieltisch.games.topoum.scene.targets import TargetBuilder, TopoumOffer, TopoumTarget, signed

PROMPTS = {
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


def hand_keys(state: TopoumState, seat: int) -> list[str]:
    return [card_type(state, slot).key for slot in hand_of(state, seat)]


def offer_cards(builder: TargetBuilder, offer: TopoumOffer, previews: list[Preview]) -> None:
    """Offer the cards of the hand and the row, even while one is picked.

    After a Dispatch is picked, choosing a card of the row copies it.
    """
    _, root, taken = builder.translator, previews[0], previews[-1].steps

    def card(preview: Preview, step: str) -> TopoumTarget:
        if step in taken:
            return TopoumTarget(look="chosen", tip=_("Put the card back."), pick=preview.pick())
        after = preview.then(step)
        useful = any(move.partition(" ")[0] in ("at", "use", "copy") for move in after.legal)
        tip = "" if useful else _("It has no target now, but counts at the end.")
        return TopoumTarget(look="aim" if useful else "piece", tip=tip, pick=after.pick())

    state, playable = root.state, root.moves_with("play")
    hand = hand_keys(state, root.seat)
    row = [None if slot == NONE else card_type(state, slot).key for slot in state.row]
    for place, key in enumerate(hand):
        if key in playable:
            offer.targets[card_id("hand", hand, place)] = card(
                root, playable[key] + (SECOND_COPY if key in hand[:place] else "")
            )
    for preview in previews:
        for number, move in (preview.moves_with("take") | preview.moves_with("copy")).items():
            offer.targets[card_id("row", row, int(number) - 1)] = card(preview, move)


def offer_card_targets(builder: TargetBuilder, offer: TopoumOffer, preview: Preview, held: str) -> None:
    _ = builder.translator
    if held == FARMER:
        _offer_ice(builder, offer, preview)
        return
    for at, move in preview.moves_with("at").items():
        after = preview.then(move)
        if changes_nothing(preview, after):
            offer.targets[hex_id(at)] = TopoumTarget(
                look="piece", tip=_("Move this mole."), pick=after.pick()
            )
        else:
            offer.targets[hex_id(at)] = builder.target("aim", after.finished())
    if preview.state.phase == Phase.ICE:
        offer.prompt = _("Choose a free tile for the ice. A base there turns neutral.")
        return
    offer.card = _card_in_play(preview)
    name = builder.faces.name(offer.card)
    if "use" in preview.legal:
        used = preview.then("use").finished()
        gain, offer.card_markings = builder.gain(used), builder.markings(used)
        label = _("Play %(card)s", card=name) + (f": {signed(gain)}" if gain else "")
        offer.buttons.append(builder.button(label, used, primary=True))
        offer.prompt = _("%(card)s needs no target. The field shows what it does.", card=name)
    elif offer.has_hex_targets or preview.moves_with("copy"):
        offer.prompt = _(PROMPTS[current_effect(preview.state).operation], card=name)
    else:
        offer.prompt = _("%(card)s has no target now, but counts at the end.", card=name)
    idle = not (offer.has_hex_targets or offer.buttons or preview.moves_with("copy"))
    if preview.moves_with("ice"):
        tip = _("Use this card for the farmer, instead of its own effect.")
        offer.targets[FARMER_ID] = TopoumTarget(look="piece", tip=tip, pick=preview.pick(FARMER))
        offer.buttons.append(Button(_("Move ice"), pick=preview.pick(FARMER), tip=tip))
    if "skip" in preview.legal or not preview.aiming:
        label = _("Leave it at that") if preview.state.effect else _("Play for no effect")
        offer.buttons.append(
            builder.button(label, preview.then("skip") if preview.aiming else preview, primary=idle)
        )


def _card_in_play(preview: Preview) -> str:
    """The key of the picked card. One without a target is over at once, so only its event names it."""
    if preview.aiming:
        return card_type(preview.state, preview.state.card).key
    return str(
        [event for event in preview.events if event.kind in ("play", "take", "copy")][-1].facts["card"]
    )


def _offer_ice(builder: TargetBuilder, offer: TopoumOffer, preview: Preview) -> None:
    _ = builder.translator
    offer.prompt = _("Choose the ice to move.")
    for at, move in preview.moves_with("ice").items():
        if at == "spare":
            offer.targets[FARMER_ID] = TopoumTarget(
                look="piece", tip=_("Take ice from beside the field."), pick=preview.pick(move)
            )
            offer.buttons.append(Button(_("Take spare ice"), pick=preview.pick(move)))
        else:
            offer.targets[hex_id(at)] = TopoumTarget(
                look="piece", tip=_("Move this ice."), pick=preview.pick(move)
            )
