"""Effects in words. Every clause is an imperative, so that clauses can be joined in either language."""

from collections.abc import Sequence

from spieltisch.core.i18n import Translator
from spieltisch.games.pirates.pack.schema import Level, PiratesPack
from spieltisch.games.pirates.pack.vocabulary import COLOURS, Effect, all_effects
from spieltisch.games.pirates.scene.cards import nouns

GOODS = ("doubloons", "points", "rum", "cannons", "treasure", "quest")
"""The verbs that read as one list after "gain"."""


def are_goods(effects: Sequence[Effect]) -> bool:
    return all(effect.verb in GOODS for effect in effects)


class EffectText:
    """Writes the effects of one pack as sentences, in one language."""

    def __init__(self, translator: Translator, pack: PiratesPack) -> None:
        self.translator = translator
        self.pack = pack

    def sentence(self, effects: Sequence[Effect]) -> str:
        """The effects as text. One with parts gets a sentence of its own, to show where its parts end."""
        plain = [effect for effect in effects if not effect.parts]
        clauses = [self.clause(plain), *(self._action(effect) for effect in effects if effect.parts)]
        return " ".join(nouns.as_sentence(clause) for clause in clauses if clause)

    def clause(self, effects: Sequence[Effect], inner: bool = False) -> str:
        """The effects as one clause. One with parts is put in brackets if the clause has more in it."""
        _ = self.translator
        goods = [effect for effect in effects if effect.verb in GOODS]
        clauses = [_("gain %(goods)s", goods=self.goods(goods))] if goods else []
        for effect in effects:
            if effect.verb not in GOODS:
                bracketed = effect.parts and (inner or len(effects) > 1)
                clauses.append(f"({self._action(effect)})" if bracketed else self._action(effect))
        if len(goods) > 1 and len(clauses) == 2:
            return _("%(first)s, and %(last)s", first=clauses[0], last=clauses[1])
        return _.all_of(clauses)

    def goods(self, effects: Sequence[Effect]) -> str:
        """What the effects gain, as a list. Fixed amounts come last, so that "for each" does not seem to
        apply to them.
        """
        _ = self.translator
        parts = [self._per_counter(effect) for effect in effects if effect.per]
        if fixed := [self._good(effect) for effect in effects if not effect.per]:
            parts.append(_.all_of(fixed))
        return _(", plus ").join(parts)

    def _per_counter(self, effect: Effect) -> str:
        _, gain, counter = self.translator, self._good(effect), str(effect.per)
        if effect.every and effect.every > 1:
            text = _("%(gain)s for every %(lot)s", gain=gain, lot=nouns.counted(_, counter, effect.every))
        else:
            text = _("%(gain)s for %(each)s", gain=gain, each=_(nouns.EACH[counter]))
        return (
            _("%(gain)s (up to %(limit)s)", gain=text, limit=self._good(effect, effect.max))
            if effect.max
            else text
        )

    def _good(self, effect: Effect, num: int | None = None) -> str:
        _, num = self.translator, num or int(effect.value)
        match effect.verb:
            case "doubloons":
                return nouns.doubloons(_, num)
            case "points":
                return nouns.points(_, num)
            case "rum":
                return nouns.rum(_, num)
            case "cannons":
                return nouns.counted(_, "cannon", num)
            case "quest":
                return nouns.counted(_, "quest", num)
        if effect.kind in COLOURS:
            return nouns.counted(_, effect.kind, num)
        if effect.kind == "die":
            return _.ngettext(
                "%(num)d treasure of the die’s colour", "%(num)d treasures of the die’s colour", num
            )
        if effect.kind == "same" and num > 1:
            return _("%(num)d treasures of one kind", num=num)
        return _.ngettext("%(num)d treasure of your choice", "%(num)d treasures of your choice", num)

    def _action(self, effect: Effect) -> str:
        _ = self.translator
        if effect.either:
            return self._choice(effect.either)
        if effect.in_order:
            return _(", then ").join(self.clause(part, inner=True) for part in effect.in_order)
        action = self._counted_action(effect) or self._priced_action(effect) or self._plain_action(effect)
        if effect.then:
            return _(
                "%(action)s; if you do, %(reward)s",
                action=action,
                reward=self.clause(effect.then, inner=True),
            )
        return action

    def _choice(self, branches: Sequence[Sequence[Effect]]) -> str:
        _ = self.translator
        if all(len(branch) == 1 and are_goods(branch) and not branch[0].per for branch in branches):
            return _("gain %(goods)s", goods=nouns.any_of(_, [self.goods(branch) for branch in branches]))
        options = _("; or ").join(self.clause(branch, inner=True) for branch in branches)
        return _("choose one: %(options)s", options=options)

    def _counted_action(self, effect: Effect) -> str:
        _, num = self.translator, effect.value
        match effect.verb:
            case "bury":
                return _.ngettext("bury a treasure", "bury %(num)d treasures", num)
            case "cube":
                return _.ngettext("add a cube to any island", "add %(num)d cubes to any islands", num)
            case "explore":
                return _.ngettext("explore 1 space", "explore up to %(num)d spaces", num)
            case "go_back":
                return _.ngettext(
                    "if you like, move your explorer back at least 1 space to use the space there",
                    "if you like, move your explorer back at least %(num)d spaces to use the space there",
                    num,
                )
            case "upgrade":
                return _.ngettext("upgrade your ship", "upgrade your ship %(num)d times", num)
            case "draw_figureheads":
                return _.ngettext(
                    "draw a figurehead to keep for free", "draw %(num)d figureheads to keep one for free", num
                )
            case "black_market":
                return _.ngettext("place a black market", "place %(num)d black markets", num)
            case "rum_market":
                return _.ngettext("use the rum market", "use the rum market %(num)d times", num)
            case "strength":
                return _.ngettext(
                    "raise Jordan’s strength by a level", "raise Jordan’s strength by %(num)d levels", num
                )
        return ""

    def _priced_action(self, effect: Effect) -> str:
        """The clause for a verb whose number is a price or a bonus, and may be 0. Empty for others."""
        _, num = self.translator, effect.value
        match effect.verb:
            case "raid" if num:
                return _.ngettext("raid with %(num)d extra sword", "raid with %(num)d extra swords", num)
            case "raid":
                return _("go on a raid")
            case "figurehead" if num:
                return _("buy a figurehead for %(price)s", price=nouns.doubloons(_, num))
            case "figurehead":
                return _("take a figurehead for free")
            case "buy" if num:
                return _(
                    "buy any crew or equipment card on the map for %(price)s more",
                    price=nouns.doubloons(_, num),
                )
            case "buy":
                return _("buy any crew or equipment card on the map")
            case "residence" if num:
                return _("build on any Residence for %(price)s more", price=nouns.doubloons(_, num))
            case "residence":
                return _("build on any Residence at its price")
            case "attack":
                gulf = effect.where == "gulf"
                attack = (
                    _("attack a fort in the Gulf") if gulf else _("attack any fort off the explorer track")
                )
                return (
                    _("%(attack)s (its strength is %(num)d lower)", attack=attack, num=num) if num else attack
                )
        return ""

    def _plain_action(self, effect: Effect) -> str:
        _ = self.translator
        if effect.place_market:
            gives = self.pack.black_markets[effect.place_market].gives
            # A market may place a market, even itself, so only plain rewards are spelled out.
            if any(each.place_market for each in all_effects(gives)):
                return _("place a special black market")
            return _("place a special black market (%(reward)s)", reward=self.clause(gives))
        if effect.collect:
            in_points = effect.collect == "points"
            return _("collect your point income") if in_points else _("collect your doubloon income")
        return {
            "two_dice": _("roll two dice to gain one as points and the other as doubloons"),
            "again": _("use your explorer’s space again"),
            "around": _("use the spaces just ahead of and behind your explorer"),
            "leave_treasure": _("if you like, leave a treasure from your hideout on your explorer’s space"),
            "play_quest": _(
                "play a fulfilled quest for its points and as many doubloons (it scores again at the end)"
            ),
            "use_market": _("trigger one of your black markets"),
        }[effect.verb]

    def jordan_sentence(self, effects: Sequence[Effect]) -> str:
        """What the effects of his cards and ship make Jordan do."""
        _ = self.translator
        actions = [self._jordan_action(effect) for effect in effects]
        return _("Jordan %(actions)s.", actions=_.all_of(actions)) if actions else ""

    def jordan_level(self, level: Level) -> str:
        _ = self.translator
        raid = [nouns.counted(_, "treasure", level.treasures)] if level.treasures else []
        raid += [nouns.points(_, level.raid_points)] if level.raid_points else []
        explore = [nouns.points(_, level.explore_points)] if level.explore_points else []
        if level.steps:
            explore.append(_.ngettext("%(num)d extra step", "%(num)d extra steps", level.steps))
        sentences = [_("A raid brings him %(goods)s.", goods=_.all_of(raid) or _("no reward"))]
        if level.island_check:
            sentences.append(_("If he then has more of that kind than you, he adds a cube to its island."))
        sentences.append(_("Exploring brings him %(goods)s.", goods=_.all_of(explore) or _("no reward")))
        return " ".join(sentences)

    def _jordan_action(self, effect: Effect) -> str:
        _, num = self.translator, effect.value
        return {
            "points": _("gains %(goods)s", goods=nouns.points(_, num)),
            "raid": _("goes on a raid"),
            "explore": _.ngettext("explores %(num)d space", "explores %(num)d spaces", num),
            "upgrade": _.ngettext("upgrades his ship", "upgrades his ship %(num)d times", num),
            "quest": _.ngettext("takes a quest", "takes %(num)d quests", num),
            "figurehead": _("takes a figurehead"),
            "residence": _("builds on a Residence"),
            "strength": _.ngettext("grows a level stronger", "grows %(num)d levels stronger", num),
        }[effect.verb]
