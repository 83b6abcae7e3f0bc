"""A turn as short commands: one for each mole's step, and one for each card with its targets."""

from collections.abc import Sequence

from spieltisch.core.i18n import N_, Translator
from spieltisch.games.topoum.coach import directions
from spieltisch.games.topoum.pack.codes import Do, Phase
from spieltisch.games.topoum.rules.cards import card_type, current_effect
from spieltisch.games.topoum.scene.cards import Faces
from spieltisch.games.topoum.scene.previews import Preview
from spieltisch.games.topoum.scene.targets import signed

TARGET_COMMANDS = {
    Do.REMOVE: N_("remove the mole %(where)s"),
    Do.CAPTURE: N_("capture the mole %(where)s"),
    Do.PUSH: N_("push the mole %(where)s"),
    Do.SWAP: N_("change places with the mole %(where)s"),
    Do.COMMAND: N_("give the order to the mole %(where)s"),
    Do.STEP: N_("step onto the tile %(where)s"),
    Do.GO: N_("go to the tile %(where)s"),
    Do.DESTROY: N_("destroy the tile %(where)s"),
    Do.LAY_BASE: N_("lay a base %(where)s"),
    Do.LAY_NEUTRAL: N_("lay a neutral tile %(where)s"),
    Do.REPLACE: N_("replace the tile %(where)s"),
    Do.STACK: N_("build on the base %(where)s"),
    Do.TURN: N_("turn over the base %(where)s"),
    Do.REINFORCE: N_("bring in a mole %(where)s"),
    Do.REPORTER: N_("put the reporter %(where)s"),
    Do.RED_CROSS: N_("put the medic %(where)s"),
}
PLACEMENT_COMMANDS = {
    "base": TARGET_COMMANDS[Do.LAY_BASE],
    "enter": TARGET_COMMANDS[Do.REINFORCE],
}
FIXED_COMMANDS = {
    "pass": N_("pass"),
    "end": N_("end the turn"),
    "use": N_("use its effect"),
    "ice spare": N_("call the farmer instead, take a spare ice token"),
}


def commands(
    _: Translator, faces: Faces, names: Sequence[str], previews: Sequence[Preview]
) -> tuple[str, ...]:
    """The commands for a turn. `previews` has the position before each move, and the one after the last."""
    groups: list[list[str]] = []
    for before, move in zip(previews, previews[-1].moves, strict=False):
        if not (groups and before.aiming):
            groups.append([])
        elif move == "use" and not before.state.effect:
            continue
        groups[-1].append(_clause(_, faces, names, before, move))
    sentences = [f"{head}: {', '.join(rest)}" if rest else head for head, *rest in groups]
    return tuple(as_sentence(each) for each in sentences)


def as_sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def _clause(_: Translator, faces: Faces, names: Sequence[str], before: Preview, move: str) -> str:
    state, (verb, *which) = before.state, move.split()
    if move in FIXED_COMMANDS:
        return _(FIXED_COMMANDS[move])
    if verb == "turn":
        if before.turning_does_nothing:
            return _("play no card with it")
        return _("turn its tile back into a base") if before.turns_back else _("turn its tile neutral")
    if verb == "skip":
        return _("leave it at that") if state.effect else _("do without its effect")
    if verb == "release":
        return _("free a mole from %(name)s", name=names[int(which[0])])
    if verb == "ransom":
        return _("buy a mole back from %(name)s", name=names[int(which[0])])
    if verb == "play":
        return _("play %(card)s from the hand", card=faces.name(which[0]))
    if verb in ("take", "copy"):
        place = int(which[0]) - 1
        card = faces.name(card_type(state, state.row[place]).key)
        if verb == "copy":
            return _("use the effect of %(card)s", card=card)
        if price := state.content.row[place]:
            return _("play %(card)s from the row (%(price)s)", card=card, price=signed(price))
        return _("play %(card)s from the row (free)", card=card)
    hexes = [state.content.grid.names.index(name) for name in which]
    return _hex_clause(_, before, names[state.turn], verb, hexes)


def _hex_clause(_: Translator, before: Preview, owner: str, verb: str, hexes: list[int]) -> str:
    state = before.state
    if verb == "step":
        return directions.step_command(_, state, owner, *hexes)
    # The farmer reaches the whole field, so a bare direction could be taken from the mole or from the ice.
    if verb == "ice":
        return _(
            "call the farmer instead, lift the ice %(where)s",
            where=directions.locate_from_landmark(_, state, owner, hexes[0]),
        )
    if state.phase == Phase.ICE:
        return _(
            "put it on the tile %(where)s", where=directions.locate_from_landmark(_, state, owner, hexes[0])
        )
    where = directions.locate_from_active_mole(_, state, owner, hexes[0])
    if verb == "base" and state.founded >= state.content.players:
        return _("lay a base %(where)s, and put %(name)s’s first mole on it", where=where, name=owner)
    if verb in PLACEMENT_COMMANDS:
        return _(PLACEMENT_COMMANDS[verb], where=where)
    operation = current_effect(state).operation
    if operation in (Do.STEP, Do.GO) and hexes[0] == state.last_target:
        return _("move onto that tile")
    return _(TARGET_COMMANDS[operation], where=where)
