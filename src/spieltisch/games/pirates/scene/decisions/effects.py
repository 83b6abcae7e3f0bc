"""Decisions among effects: which of several to do first, or which one of several to do."""

from spieltisch.games.pirates.pack.codes import track_site
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.scene import tips, track
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.targets import PiratesOffer, Tray, TrayTile


def choose_order(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    tiles = []
    for number, step in enumerate(context.view["pending"][1 : 1 + decision.step["steps"]]):
        if step["step"] == "visit":
            tiles.append(_visit_tile(decision, number, step["space"]))
        else:
            effect = context.content.effects[context.index("effects", step["effect"])]
            tiles.append(_effect_tile(decision, number, effect, _("Not possible yet.")))
    return PiratesOffer(
        _("Choose what to do first."), tray=Tray("list", _("All of these, in any order"), tiles)
    )


def choose_one(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    sides = context.content.effects[context.index("effects", decision.step["effect"])].parts
    tiles = [
        _effect_tile(decision, number, side, _("Not possible now.")) for number, side in enumerate(sides)
    ]
    return PiratesOffer(_("Choose one of these."), tray=Tray("list", _("Only one of these"), tiles))


def _effect_tile(decision: OpenDecision, number: int, effect: CompiledEffect, refusal: str) -> TrayTile:
    context, moves = decision.context, decision.if_legal(f"do {effect.text}")
    picture, title = context.faces.icons(effect.spec), context.faces.sentence(effect.spec)
    return TrayTile(
        str(number), picture, title, (tips.current_gain(context, [effect]),), moves, "" if moves else refusal
    )


def _visit_tile(decision: OpenDecision, number: int, space: int) -> TrayTile:
    context, _ = decision.context, decision.context.translator
    if track_site(space) in context.state.fort_sites:
        picture, text = context.faces.icon("fort"), _("You may attack the fort.")
    else:
        picture, text = (
            context.faces.icons(context.state.track.gives[space].spec),
            track.reward_text(context, space),
        )
    return TrayTile(
        str(number),
        picture,
        _("Use space %(number)d", number=context.state.track.progress[space]),
        (text,),
        decision.if_legal(f"visit {space}"),
    )
