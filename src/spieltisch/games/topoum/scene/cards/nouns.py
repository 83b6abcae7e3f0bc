"""What an effect is aimed at, in words. German needs each noun whole, because its endings vary."""

from spieltisch.core.i18n import N_, Translator
from spieltisch.games.topoum.pack.vocabulary import Effect, What

# Each noun in its plain form, and for a neighbouring hex. In German they are accusatives.
ONE: dict[What, tuple[str, str]] = {
    "enemy": (N_("an enemy mole"), N_("a neighbouring enemy mole")),
    "own-mole": (N_("another of your moles"), N_("a neighbouring mole of yours")),
    "mole": (N_("a mole"), N_("a neighbouring mole")),
    "bare": (N_("a bare hex"), N_("a neighbouring bare hex")),
    "tile": (N_("a tile"), N_("a neighbouring tile")),
    "moleless-tile": (N_("a tile with no mole"), N_("a neighbouring tile with no mole")),
    "own-base": (N_("a base of yours"), N_("a neighbouring base of yours")),
    "free": (N_("a free tile"), N_("a free neighbouring tile")),
    "free-base": (N_("a free base"), N_("a free neighbouring base")),
    "free-own-base": (N_("a free base of yours"), N_("a free neighbouring base of yours")),
    "free-neutral": (N_("a free neutral tile"), N_("a free neighbouring neutral tile")),
}
PARTNER: dict[What, tuple[str, str]] = {
    "enemy": (N_("with an enemy mole"), N_("with a neighbouring enemy mole")),
    "own-mole": (N_("with another of your moles"), N_("with a neighbouring mole of yours")),
    "mole": (N_("with a mole"), N_("with a neighbouring mole")),
}
EACH: dict[What, str] = {
    "enemy": N_("each enemy mole"),
    "own-mole": N_("each other mole of yours"),
    "mole": N_("each mole"),
    "bare": N_("each bare hex"),
    "tile": N_("each tile"),
    "moleless-tile": N_("each tile with no mole"),
    "own-base": N_("each base of yours"),
    "free": N_("each free tile"),
    "free-base": N_("each free base"),
    "free-own-base": N_("each free base of yours"),
    "free-neutral": N_("each free neutral tile"),
}
PLACES = {
    "sight": N_("in clear sight"),
    "run": N_("in a straight line across free tiles"),
    "leap": N_("straight behind a neighbouring mole"),
    "beside-base": N_("next to a base of yours"),
    "there": N_("in the same place"),
    "onward": N_("straight behind it"),
}


def target_phrase(effect: Effect, _: Translator, *, placed: bool = True) -> str:
    """The target with all its conditions. Without `placed`, the verb has already said where it lies."""
    if effect.target is None:
        return ""
    beside = effect.farthest == 1
    if effect.do in ("score", "drain"):
        parts = [_(EACH[effect.target]), _("next to the active mole") if beside else ""]
    else:
        parts = [_((PARTNER if effect.do == "swap" else ONE)[effect.target][beside])]
    if placed and effect.where in PLACES:
        parts.append(_(PLACES[effect.where]))
    if not beside:
        parts.append(_distance(effect, _))
    if effect.bases_around:
        parts.append(
            _.ngettext(
                "with at least %(num)d base around it",
                "with at least %(num)d bases around it",
                effect.bases_around,
            )
        )
    return " ".join(part for part in parts if part)


def _distance(effect: Effect, _: Translator) -> str:
    least, most = effect.min, effect.farthest
    if most is None and least == 1:
        return _("anywhere on the field") if effect.where == "anywhere" else ""
    if most is None:
        return _("at least %(least)d hexes away", least=least)
    if least == most:
        return _("exactly %(most)d hexes away", most=most)
    if least == 1:
        return _("up to %(most)d hexes away", most=most)
    return _("%(least)d to %(most)d hexes away", least=least, most=most)
