"""The course of a turn as targets and buttons: founding, entering, stepping, turning and ransoms."""

from typing import cast

from spieltisch.core.i18n import Translator, translator
from spieltisch.core.scene import Button, SeatView
from spieltisch.games.topoum.pack.codes import Phase
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene import card_offers
from spieltisch.games.topoum.scene.cards import faces_of
from spieltisch.games.topoum.scene.ids import hex_id, prison_id
from spieltisch.games.topoum.scene.previews import MOLE, Plan, read_pick
from spieltisch.games.topoum.scene.targets import Adviser, TopoumOffer, TopoumTarget

PACKAGE = "spieltisch.games.topoum.scene"


def adviser_for(glance: SeatView) -> Adviser:
    state, language = cast(TopoumState, glance.state), glance.language
    return Adviser(
        translator(PACKAGE, language), faces_of(state.game, language), glance.names, Plan(state, state.turn)
    )


def offer_for(adviser: Adviser, glance: SeatView) -> TopoumOffer:
    _, root = adviser.words, adviser.root
    if not glance.acting:
        return TopoumOffer(_waiting(_, root.state, glance.names))
    plans, held = read_pick(root, glance.pick)
    plan, phase, name = plans[-1], root.state.phase, glance.names[root.seat]
    offer = TopoumOffer(plan=plan, held=held)
    card_offers.offer_cards(adviser, offer, plans)
    if phase == Phase.FOUND:
        for at, move in root.options("base").items():
            offer.targets[hex_id(at)] = adviser.target("lay", root.then(move))
        offer.prompt = (
            _("%(name)s, lay your first base beside a tile.", name=name)
            if root.state.founded < len(glance.names)
            else _("%(name)s, lay your second base. Your first mole starts on it.", name=name)
        )
    elif phase == Phase.RELEASE:
        _ransoms(adviser, offer)
        offer.prompt = _("%(name)s, all your moles are prisoners. Choose one to go free.", name=name)
    elif held.startswith(MOLE):
        _moles(adviser, offer, plan, held.removeprefix(MOLE))
        offer.prompt = _("%(name)s, step onto a glowing tile.", name=name)
        _end(adviser, offer, plan, primary=False)
    elif plan.steps or plan.aiming:
        card_offers.offer_aims(adviser, offer, plan, held)
    elif phase == Phase.START:
        _start(adviser, offer, name)
    elif phase == Phase.MORE:
        _moles(adviser, offer, root, _only_mole(root))
        _end(adviser, offer, root, primary=True)
        offer.prompt = _("%(name)s, move another mole or end your turn.", name=name)
    elif phase == Phase.STEPPED:
        _stepped(adviser, offer, name)
    else:
        offer.prompt = _("%(name)s, pick a card for the new mole, from your hand or the row.", name=name)
    if plan.steps or held:
        back = plan.pick() if held and plan.aiming else plans[-2].pick() if len(plans) > 1 else ""
        offer.buttons.append(Button(_("Back"), pick=back))
    return offer


def _waiting(_: Translator, state: TopoumState, names: tuple[str, ...]) -> str:
    if state.phase == Phase.OVER:
        return _("Peace has come. The game is over.")
    if state.actor < 0:
        return _("Cards are drawn.")
    if state.phase == Phase.FOUND:
        return _("%(name)s is laying a base.", name=names[state.turn])
    return _("%(name)s is playing.", name=names[state.turn])


def _only_mole(plan: Plan) -> str:
    moles = {way.split()[0] for way in plan.options("step")}
    return moles.pop() if len(moles) == 1 else ""


def _start(adviser: Adviser, offer: TopoumOffer, name: str) -> None:
    _, root = adviser.words, adviser.root
    entries = {at: root.then(move) for at, move in root.options("enter").items()}
    for at, plan in entries.items():
        offer.targets[hex_id(at)] = adviser.target("lay", plan)
    # Where moles enter on free tiles, a tile could mean a step as well, so the mole is picked first.
    on_bare_hexes = all(plan.events[0].kind == "lay" for plan in entries.values())
    _moles(adviser, offer, root, _only_mole(root) if on_bare_hexes else "")
    if "pass" in root.legal:
        offer.prompt = _("%(name)s, no mole of yours can enter or move.", name=name)
        offer.buttons.append(adviser.button(_("Pass"), root.then("pass"), primary=True))
    elif not entries:
        offer.prompt = _("%(name)s, move one of your moles.", name=name)
    elif root.options("step"):
        offer.prompt = _("%(name)s, move a mole, or bring in a new one on a hex with a plus.", name=name)
    else:
        offer.prompt = _("%(name)s, bring in a new mole on a hex with a plus.", name=name)
    _ransoms(adviser, offer)


def _moles(adviser: Adviser, offer: TopoumOffer, plan: Plan, chosen: str) -> None:
    """The steps of the chosen mole, and the other moles to pick."""
    _ = adviser.words
    for way, move in plan.options("step").items():
        start = way.split()[0]
        if start != chosen:
            offer.targets[hex_id(start)] = TopoumTarget(
                look="piece", tip=_("Move this mole."), pick=plan.pick(MOLE + start)
            )
            continue
        after = plan.then(move)
        offer.targets[hex_id(after.state.hex_name(after.state.active))] = adviser.target("go", after)
        if offer.held:
            offer.targets[hex_id(start)] = TopoumTarget(look="chosen", tip=_("Leave this mole where it is."))
        else:
            offer.targets[hex_id(start)] = TopoumTarget(
                look="piece", tip=_("Move this mole."), pick=plan.pick(MOLE + start)
            )


def _stepped(adviser: Adviser, offer: TopoumOffer, name: str) -> None:
    _, root = adviser.words, adviser.root
    turned = root.then("turn")
    if not root.on_neutral_tile:
        offer.targets[hex_id(root.state.hex_name(root.state.active))] = adviser.target("flip", turned)
        offer.buttons.append(adviser.button(_("Turn the tile"), turned))
        offer.prompt = _("%(name)s, pick a card for this mole, or turn its tile neutral.", name=name)
        return
    _moles(adviser, offer, turned, "")
    _end(adviser, offer, turned, primary=False)
    offer.prompt = (
        _("%(name)s, pick a card for this mole, or go on with another mole.", name=name)
        if offer.has_hex_targets
        else _("%(name)s, pick a card for this mole, or end your turn.", name=name)
    )


def _end(adviser: Adviser, offer: TopoumOffer, plan: Plan, *, primary: bool) -> None:
    _ = adviser.words
    if plan.state.phase == Phase.START and not plan.steps:
        return
    ended = plan.then("end") if "end" in plan.legal else plan
    points = ended.line_points
    label = _("End turn: +%(points)d", points=points) if points else _("End turn")
    offer.buttons.append(adviser.button(label, ended, primary=primary))


def _ransoms(adviser: Adviser, offer: TopoumOffer) -> None:
    _, root = adviser.words, adviser.root
    for verb in ("release", "ransom"):
        for captor, move in root.options(verb).items():
            plan, name = root.then(move), adviser.names[int(captor)]
            price = root.state.content.ransom
            label = (
                _("Free a mole from %(name)s", name=name)
                if verb == "release"
                else _("Pay %(name)s a ransom of %(price)d", name=name, price=price)
            )
            offer.targets[prison_id(captor)] = TopoumTarget(plan.moves, tip=adviser.tip(plan), look="piece")
            offer.buttons.append(adviser.button(label, plan))
