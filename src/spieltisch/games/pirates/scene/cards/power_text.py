"""Lasting effects in words."""

from spieltisch.core.i18n import N_
from spieltisch.games.pirates.pack.vocabulary import Effects, Power
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.cards.effect_text import EffectText

FIXED_SENTENCES = {
    "swords_fire": N_("Your lasting swords add to your firepower against forts."),
    "market_doubloons": N_("Whenever a black market gives you points, gain as many doubloons too."),
    "refresh_quests": N_("Before you choose a quest, you may replace the quest market."),
    "any_slot": N_("Upgrade your ship in any order: its lines do not bind you."),
    "lower_quests": N_(
        "In the final scoring, meeting a quest’s upper condition earns its lower, larger reward."
    ),
    "second_explorer": N_(
        "Share your steps with a second explorer, who never gets ahead of your own. "
        "Both use their spaces, and the rivers of both count."
    ),
}
DISCOUNTS = {
    "crew": N_("Crew cards cost you %(amount)s less."),
    "equipment": N_("Equipment cards cost you %(amount)s less."),
    "ship": N_("Ship cards cost you %(amount)s less."),
    "improvement": N_("Improvements cost you %(amount)s less."),
    "residence": N_("Residences cost you %(amount)s less."),
}
OCCASIONS = {
    "quest": N_("Whenever you take a quest, gain %(goods)s."),
    "raid": N_("Whenever you raid, gain %(goods)s."),
    "explore": N_("Whenever you explore, gain %(goods)s."),
    "upgrade": N_("Whenever you upgrade your ship, gain %(goods)s."),
    "bury": N_("Whenever you bury a treasure, gain %(goods)s."),
    "fort": N_("Whenever you beat a fort, gain %(goods)s."),
    "improvement": N_("Whenever you buy an Improvement, gain %(goods)s."),
}


def power_sentence(effect_text: EffectText, power: Power) -> str:
    _, gives = effect_text.translator, power.gives or ()
    if power.verb in FIXED_SENTENCES:
        return _(FIXED_SENTENCES[power.verb])
    if power.discount:
        return _(DISCOUNTS[power.on or "improvement"], amount=nouns.doubloons(_, power.discount))
    if power.raid_option:
        return option_sentence(effect_text, power.raid_option, gives)
    if power.trade_step:
        return _(
            "Once in each exploration you may give up a step: %(reward)s.", reward=effect_text.clause(gives)
        )
    if power.when == "short-sail":
        return _.ngettext(
            "Whenever you sail only 1 step, gain %(goods)s.",
            "Whenever you sail no more than %(num)d steps, gain %(goods)s.",
            effect_text.pack.numbers.short_sail,
            goods=effect_text.goods(gives),
        )
    if power.when:
        return _(OCCASIONS[power.when], goods=effect_text.goods(gives))
    return _numeric_power_sentence(effect_text, power.verb, power.value)


def option_sentence(effect_text: EffectText, swords: int, gives: Effects) -> str:
    _ = effect_text.translator
    return _(
        "In a raid, for %(swords)s: %(reward)s.",
        swords=nouns.swords(_, swords),
        reward=effect_text.clause(gives),
    )


def _numeric_power_sentence(effect_text: EffectText, verb: str, num: int) -> str:
    _ = effect_text.translator
    return {
        "swords": _("You have %(swords)s more in every raid.", swords=nouns.swords(_, num)),
        "rerolls": _.ngettext(
            "You may re-roll the dice once more.", "You may re-roll the dice %(num)d more times.", num
        ),
        "exploring": _.ngettext(
            "You may explore %(num)d space farther.", "You may explore %(num)d spaces farther.", num
        ),
        "sailing": _.ngettext(
            "You may sail %(num)d step farther.", "You may sail %(num)d steps farther.", num
        ),
        "weaker_forts": _("Forts that you attack have %(num)d less strength.", num=num),
        "ram": _("Once in each attack you may discard 1 rum to weaken the fort by %(num)d.", num=num),
        "rum_discount": _(
            "When you buy an Improvement, you may discard 1 rum to pay %(amount)s less.",
            amount=nouns.doubloons(_, num),
        ),
        "lowest_die": _(
            "In a raid, picking a die with the lowest number gives you %(swords)s more.",
            swords=nouns.swords(_, num),
        ),
        "fixed_dice": _("You do not roll in raids: all your dice show %(num)d.", num=num),
    }[verb]
