"""The course of a turn as targets and buttons: founding, entering, stepping, turning and ransoms."""

from dataclasses import replace
from typing import cast

from spieltisch.core.i18n import Translator, translator
from spieltisch.core.scene import Button, SeatView
from spieltisch.games.topoum.pack.codes import Phase
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene import card_offers
from spieltisch.games.topoum.scene.cards import faces_of
from spieltisch.games.topoum.scene.ids import hex_id, prison_id
from spieltisch.games.topoum.scene.previews import MOLE, Preview, read_pick
from spieltisch.games.topoum.scene.targets import TargetBuilder, TopoumOffer, TopoumTarget

PACKAGE = "spieltisch.games.topoum.scene"


def builder_for(view: SeatView) -> TargetBuilder:
    state, language = cast(TopoumState, view.state), view.language
    return TargetBuilder(
        translator(PACKAGE, language), faces_of(state.game, language), view.names, Preview(state, state.turn)
    )


def offer_for(builder: TargetBuilder, view: SeatView) -> TopoumOffer:
    _, root = builder.translator, builder.root
    if not view.acting:
        return TopoumOffer(_waiting_prompt(_, root.state, view.names))
    previews, held = read_pick(root, view.pick)
    preview, phase, name = previews[-1], root.state.phase, view.names[root.seat]
    offer = TopoumOffer(preview=preview, held=held)
    card_offers.offer_cards(builder, offer, previews)
    if phase == Phase.FOUND:
        for at, move in root.moves_with("base").items():
            offer.targets[hex_id(at)] = builder.target("lay", root.then(move))
        offer.prompt = (
            _("%(name)s, lay your first base beside a tile.", name=name)
            if root.state.founded < len(view.names)
            else _("%(name)s, lay your second base. Your first mole starts on it.", name=name)
        )
    elif phase == Phase.RELEASE:
        _offer_ransoms(builder, offer)
        offer.prompt = _("%(name)s, all your moles are prisoners. Choose one to go free.", name=name)
    elif held.startswith(MOLE):
        _offer_steps(builder, offer, preview, held.removeprefix(MOLE))
        offer.prompt = _("%(name)s, step onto a glowing tile.", name=name)
        _offer_end(builder, offer, preview, primary=False)
    elif preview.steps or preview.aiming:
        card_offers.offer_card_targets(builder, offer, preview, held)
    elif phase == Phase.START:
        _offer_start(builder, offer, name)
    elif phase == Phase.MORE:
        _offer_steps(builder, offer, root, _only_mole(root))
        _offer_end(builder, offer, root, primary=True)
        offer.prompt = _("%(name)s, move another mole or end your turn.", name=name)
    elif phase == Phase.STEPPED:
        _offer_after_step(builder, offer, name)
    else:
        offer.prompt = _("%(name)s, pick a card for the new mole, from your hand or the row.", name=name)
    if preview.steps or held:
        back = preview.pick() if held and preview.aiming else previews[-2].pick() if len(previews) > 1 else ""
        offer.buttons.append(Button(_("Back"), pick=back))
    return offer


def _waiting_prompt(_: Translator, state: TopoumState, names: tuple[str, ...]) -> str:
    if state.phase == Phase.OVER:
        return _("Peace has come. The game is over.")
    if state.actor < 0:
        return _("Cards are drawn.")
    if state.phase == Phase.FOUND:
        return _("%(name)s is laying a base.", name=names[state.turn])
    return _("%(name)s is playing.", name=names[state.turn])


def _only_mole(preview: Preview) -> str:
    """The hex of the mole that can step, if there is exactly one, and otherwise an empty string."""
    moles = {way.split()[0] for way in preview.moves_with("step")}
    return moles.pop() if len(moles) == 1 else ""


def _offer_start(builder: TargetBuilder, offer: TopoumOffer, name: str) -> None:
    _, root = builder.translator, builder.root
    entries = {at: root.then(move) for at, move in root.moves_with("enter").items()}
    for at, preview in entries.items():
        offer.targets[hex_id(at)] = builder.target("lay", preview)
    # Where moles enter on free tiles, a tile could mean a step as well, so the mole is picked first.
    on_bare_hexes = all(preview.events[0].kind == "lay" for preview in entries.values())
    _offer_steps(builder, offer, root, _only_mole(root) if on_bare_hexes else "")
    if "pass" in root.legal:
        offer.prompt = _("%(name)s, no mole of yours can enter or move.", name=name)
        button = builder.button(_("Pass"), root.then("pass"), primary=True)
        offer.buttons.append(replace(button, ends_turn=True))
    elif not entries:
        offer.prompt = _("%(name)s, move one of your moles.", name=name)
    elif root.moves_with("step"):
        offer.prompt = _("%(name)s, move a mole, or bring in a new one on a hex with a plus.", name=name)
    else:
        offer.prompt = _("%(name)s, bring in a new mole on a hex with a plus.", name=name)
    _offer_ransoms(builder, offer)


def _offer_steps(builder: TargetBuilder, offer: TopoumOffer, preview: Preview, chosen: str) -> None:
    """Offer the steps of the chosen mole, and the other moles to pick."""
    _ = builder.translator
    for way, move in preview.moves_with("step").items():
        start = way.split()[0]
        if start != chosen:
            offer.targets[hex_id(start)] = TopoumTarget(
                look="piece", tip=_("Move this mole."), pick=preview.pick(MOLE + start)
            )
            continue
        after = preview.then(move)
        offer.targets[hex_id(after.state.hex_name(after.state.active))] = builder.target("go", after)
        if offer.held:
            offer.targets[hex_id(start)] = TopoumTarget(look="chosen", tip=_("Leave this mole where it is."))
        else:
            offer.targets[hex_id(start)] = TopoumTarget(
                look="piece", tip=_("Move this mole."), pick=preview.pick(MOLE + start)
            )


def _offer_after_step(builder: TargetBuilder, offer: TopoumOffer, name: str) -> None:
    _, root = builder.translator, builder.root
    turned = root.then("turn")
    if not root.turning_does_nothing:
        offer.targets[hex_id(root.state.hex_name(root.state.active))] = builder.target("flip", turned)
        offer.buttons.append(builder.button(_("Turn the tile"), turned))
        offer.prompt = (
            _("%(name)s, pick a card for this mole, or turn its tile back into a base.", name=name)
            if root.turns_back
            else _("%(name)s, pick a card for this mole, or turn its tile neutral.", name=name)
        )
        return
    _offer_steps(builder, offer, turned, "")
    _offer_end(builder, offer, turned, primary=False)
    offer.prompt = (
        _("%(name)s, pick a card for this mole, or go on with another mole.", name=name)
        if offer.has_hex_targets
        else _("%(name)s, pick a card for this mole, or end your turn.", name=name)
    )


def _offer_end(builder: TargetBuilder, offer: TopoumOffer, preview: Preview, *, primary: bool) -> None:
    _ = builder.translator
    if preview.state.phase == Phase.START and not preview.steps:
        return
    ended = preview.then("end") if "end" in preview.legal else preview
    points = ended.line_points
    label = _("End turn: +%(points)d", points=points) if points else _("End turn")
    offer.buttons.append(replace(builder.button(label, ended, primary=primary), ends_turn=True))


def _offer_ransoms(builder: TargetBuilder, offer: TopoumOffer) -> None:
    _, root = builder.translator, builder.root
    for verb in ("release", "ransom"):
        for captor, move in root.moves_with(verb).items():
            preview, name = root.then(move), builder.names[int(captor)]
            price = root.state.content.ransom
            label = (
                _("Free a mole from %(name)s", name=name)
                if verb == "release"
                else _("Pay %(name)s a ransom of %(price)d", name=name, price=price)
            )
            offer.targets[prison_id(captor)] = TopoumTarget(
                preview.moves, tip=builder.tip(preview), look="piece", confirm=label
            )
            offer.buttons.append(builder.button(label, preview))
