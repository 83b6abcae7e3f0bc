"""A card's text, put together from its effects."""

from collections.abc import Sequence

from spieltisch.core.i18n import N_, Translator
from spieltisch.games.topoum.pack.vocabulary import Effect, Operation
from spieltisch.games.topoum.scene.cards.nouns import target_phrase

# All are imperatives, so that "then" and "if you like" can go before any of them in both languages.
VERBS: dict[Operation, str] = {
    "remove": N_("remove %(target)s"),
    "capture": N_("capture %(target)s"),
    "push": N_("push %(target)s one hex straight back"),
    "swap": N_("change places %(target)s"),
    "command": N_("let %(target)s take over"),
    "step": N_("step onto %(target)s"),
    "go": N_("go to %(target)s"),
    "destroy": N_("destroy %(target)s"),
    "lay-base": N_("lay a base on %(target)s"),
    "lay-neutral": N_("lay a neutral tile on %(target)s"),
    "replace": N_("put a base of yours in place of %(target)s"),
    "stack": N_("stack a base of yours on %(target)s"),
    "turn": N_("turn over %(target)s to make it neutral"),
    "reinforce": N_("put a mole from your reserve on %(target)s"),
    "reporter": N_("put the brown reporter on %(target)s"),
    "red-cross": N_("put the white medic on %(target)s"),
    "score": N_("score %(points)s for %(target)s"),
    "drain": N_("make %(target)s cost its owner %(points)s"),
    "periscope": N_("let this mole’s sight lines pass over other moles this turn"),
    "dispatch": N_("use the effect of a different card in the row, which stays there"),
}
NOTES: dict[Operation, str] = {
    "stack": N_("Each level scores 1 point in a sight line."),
    "reporter": N_("Score that sight line at once."),
    "red-cross": N_("Moles next to him cannot be removed or captured."),
}


def card_text(effects: Sequence[Effect], _: Translator) -> str:
    sentences: list[str] = []
    for at, effect in enumerate(effects):
        again = at > 0 and effect.model_dump(exclude={"may"}) == effects[at - 1].model_dump(exclude={"may"})
        clause = _("do that again") if again else _clause(effect, _)
        if at and effect.may:
            clause = _("then, if you like, %(clause)s", clause=clause)
        elif at:
            clause = _("then %(clause)s", clause=clause)
        elif effect.may:
            clause = _("if you like, %(clause)s", clause=clause)
        sentences.append(f"{clause[0].upper()}{clause[1:]}.")
        if not again:
            sentences += _notes(effect, _)
    return " ".join(sentences)


def _clause(effect: Effect, _: Translator) -> str:
    if effect.do in ("step", "go") and (travel := _movement_clause(effect, _)):
        return travel
    points = _.ngettext("%(num)d point", "%(num)d points", effect.points)
    return _(VERBS[effect.do], target=target_phrase(effect, _), points=points)


def _movement_clause(effect: Effect, _: Translator) -> str:
    """The clause for a way of moving that has a verb of its own, or "" for the others."""
    goal = target_phrase(effect, _, placed=False)
    plain = (
        effect.target in ("free", "moleless-tile")
        and effect.min == 1
        and not (effect.max or effect.bases_around)
    )
    if effect.where == "there" and plain:
        return _("move onto that hex")
    if effect.where == "run" and plain:
        return _("run straight across free tiles, as far as you like")
    if effect.where == "run":
        return _("run straight across free tiles to %(target)s", target=goal)
    if effect.where == "leap":
        return _("jump straight over a neighbouring mole onto %(target)s", target=goal)
    return ""


def _notes(effect: Effect, _: Translator) -> list[str]:
    notes = [_(NOTES[effect.do])] if effect.do in NOTES else []
    if effect.flanks:
        notes.append(_("The moles on either side of it go too, even your own."))
    if effect.retreat:
        notes.append(_("Every mole behind it retreats one hex."))
    if effect.do == "destroy" and effect.target in ("tile", "own-base"):
        notes.append(_("Everything on it is removed too."))
    if _seems_to_include_own_hex(effect):
        notes.append(_("The active mole’s own hex does not count."))
    return notes


def _seems_to_include_own_hex(effect: Effect) -> bool:
    """No effect reaches the hex of the active mole, though the words for some targets would include it."""
    if effect.target not in ("mole", "tile", "own-base") or effect.min > 1 or effect.farthest == 1:
        return False
    # No mole can be thought to change places with itself.
    return effect.do != "swap" and effect.where in ("near", "anywhere", "beside-base", "there")
