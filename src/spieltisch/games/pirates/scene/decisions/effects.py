"""Choosing among effects: which goes first, or which side of a slash."""

from spieltisch.games.pirates.pack.codes import ON_TRACK
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.scene import tips, track
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.targets import Offer, Tile, Tray


def order(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    tiles = []
    for number, step in enumerate(at.view["pending"][1 : 1 + ask.step["steps"]]):
        if step["step"] == "visit":
            tiles.append(_visit(ask, number, step["space"]))
        else:
            effect = at.content.effects[at.index("effects", step["effect"])]
            tiles.append(_effect(ask, number, effect, _("Not possible yet.")))
    return Offer(_("Choose what to do first."), tray=Tray("list", _("All of these, in any order"), tiles))


def either(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    sides = at.content.effects[at.index("effects", ask.step["effect"])].parts
    tiles = [_effect(ask, number, side, _("Not possible now.")) for number, side in enumerate(sides)]
    return Offer(_("Choose one of these."), tray=Tray("list", _("Only one of these"), tiles))


def _effect(ask: Question, number: int, effect: CompiledEffect, refusal: str) -> Tile:
    at, moves = ask.at, ask.moves(f"do {effect.text}")
    picture, title = at.faces.icons(effect.spec), at.faces.sentence(effect.spec)
    return Tile(str(number), picture, title, (tips.worth(at, [effect]),), moves, "" if moves else refusal)


def _visit(ask: Question, number: int, space: int) -> Tile:
    at, _ = ask.at, ask.at.words
    if ON_TRACK + space in at.state.fort_sites:
        picture, text = at.faces.icon("fort"), _("You may attack the fort.")
    else:
        picture, text = at.faces.icons(at.state.track.gives[space].spec), track.reward(at, space)
    return Tile(str(number), picture, _("Use the explorer’s space"), (text,), ask.moves(f"visit {space}"))
