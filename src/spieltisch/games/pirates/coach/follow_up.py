"""The sentence on what comes after a turn: a roll of the dice, or the end of the round or the game."""

from typing import Any

from spieltisch.games.pirates.coach.turn import PlayedTurn
from spieltisch.games.pirates.pack.codes import Power, Verb
from spieltisch.games.pirates.pack.vocabulary import all_effects
from spieltisch.games.pirates.position.views import members, step_data
from spieltisch.games.pirates.rules.gains import income
from spieltisch.games.pirates.rules.rounds import is_round_ending
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.odds import fort_odds, percent, roll_chance


def follow_up_sentence(turn: PlayedTurn) -> str:
    _, state = turn.translator, turn.after
    pending = [step_data(state, state.pending[index]) for index in reversed(range(state.depth))]
    if pending and pending[0]["step"] == "roll":
        step = next(step for step in pending if step["step"] != "roll")
        if step["step"] == "two-dice":
            return _("Next come two dice, one for points and one for doubloons.")
        return _raid_sentence(turn, step) if step["step"] == "raid" else _attack_sentence(turn, step)
    return _round_end_sentence(turn) if is_round_ending(state) else ""


def _raid_sentence(turn: PlayedTurn, step: dict[str, Any]) -> str:
    _, state, me = turn.translator, turn.after, turn.pirate(turn.after)
    extra = step["swords"] + me.powers[Power.SWORDS]
    raid = _.ngettext("a raid with %(num)d extra sword", "a raid with %(num)d extra swords", extra)
    raid = raid if extra else _("a raid")
    prices = [
        option.price
        for option in members(state.content.options, me.options & ~state.spent)
        if any(effect.verb == "treasure" for effect in all_effects(option.gives.spec))
    ]
    # With swords for the lowest die, the highest is no longer the one that decides.
    if not prices or me.powers[Power.LOWEST_DIE]:
        return _("Next is the roll for %(raid)s.", raid=raid)
    odds = percent(roll_chance(min(prices) - extra, 1 + state.rerolls))
    return _("Next is the roll for %(raid)s (chance of a treasure: %(odds)d%%).", raid=raid, odds=odds)


def _attack_sentence(turn: PlayedTurn, step: dict[str, Any]) -> str:
    _, state, fort = turn.translator, turn.after, turn.index("forts", step["fort"])
    odds = fort_odds(state, fort, step["weakened"], 1 + state.rerolls)
    prize, plain, bribing = (
        state.content.forts[fort].points,
        percent(odds.without_bribes),
        percent(odds.with_bribes),
    )
    if plain == bribing:
        how = _("the chance of beating it is %(plain)d%%", plain=plain)
    elif plain:
        how = _(
            "the chance of beating it is %(plain)d%%, and up to %(most)d%% with bribes",
            plain=plain,
            most=bribing,
        )
    else:
        how = _("it falls only to bribes, with a chance of up to %(most)d%%", most=bribing)
    return _(
        "Next is the roll against “%(name)s”, a fort worth %(points)s; %(how)s.",
        name=turn.faces.name("fort", step["fort"]),
        points=nouns.points(_, prize),
        how=how,
    )


def _round_end_sentence(turn: PlayedTurn) -> str:
    _, state, me = turn.translator, turn.after, turn.pirate(turn.after)
    if state.round == state.content.numbers.rounds:
        if turn.seat == state.content.seats - 1:
            return _("The game ends with this turn.")
        return _("The game ends once the last seat has played.")
    paid = [nouns.doubloons(_, income(state, me, Verb.DOUBLOONS))]
    paid += [nouns.points(_, points)] if (points := income(state, me, Verb.POINTS)) else []
    return _("The round ends with this turn, and the income stands at %(income)s.", income=_.all_of(paid))
