"""A turn's results: the gains in its events, and the differences between the positions before and after."""

from collections import Counter
from collections.abc import Iterator

from spieltisch.games.pirates.coach.turn import Phrase, PlayedTurn
from spieltisch.games.pirates.pack.codes import DISCOUNT_POWERS, POWER_CODES, Power, Verb
from spieltisch.games.pirates.rules import scoring
from spieltisch.games.pirates.rules.gains import income
from spieltisch.games.pirates.rules.quests import quest_points, quest_progress
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene.cards import nouns

# Roughly how many points each gain is worth. This decides only which gains are mentioned.
DOUBLOON_WEIGHT, TREASURE_WEIGHT, SUPPLY_WEIGHT, POWER_WEIGHT, QUEST_WEIGHT = 0.5, 4, 2, 3, 4
NAMED_POWERS = (Power.SWORDS, Power.EXPLORING, Power.SAILING, Power.REROLLS)


def gains(turn: PlayedTurn) -> list[Phrase]:
    """What the turn gains, as objects of the verb "brings". What an action's clause names is left out."""
    _, found = turn.translator, [*_immediate_gains(turn), *_income_gains(turn), *_power_gains(turn)]
    if (later := _final_score_change(turn)) > 0:
        found.append(Phrase(_("%(points)s in the final scoring", points=nouns.points(_, later)), later))
    return found


def consequences(turn: PlayedTurn) -> list[Phrase]:
    """The turn's effects on quests, and any loss in the final scoring, as clauses without a subject."""
    _, found = turn.translator, list(_quest_changes(turn))
    if (lost := -_final_score_change(turn)) > 0:
        found.append(Phrase(_("costs %(points)s in the final scoring", points=nouns.points(_, lost)), lost))
    return found


def quest_goal(turn: PlayedTurn, key: str) -> str:
    """How near the pirate is, after the turn, to the first goal of a new quest."""
    _, quest = turn.translator, turn.index("quests", key)
    goals, have = turn.after.content.quests[quest], quest_progress(turn.after, turn.pirate(turn.after), quest)
    if have >= goals.upper_need:
        return _("already fulfilled")
    points = nouns.points(_, goals.upper_points)
    return _(
        "%(have)d of the %(need)d needed for %(points)s", have=have, need=goals.upper_need, points=points
    )


def _immediate_gains(turn: PlayedTurn) -> Iterator[Phrase]:
    _, goods, treasures = turn.translator, Counter[str](), Counter[str]()
    for event in turn.events:
        if event.kind in ("treasure", "find-treasure"):
            treasures[event.facts["colour"]] += 1
        elif event.kind in ("points", "doubloons", "rum", "cannons") and event.source not in (
            "bribe",
            "cash",
        ):
            goods[event.kind] += event.points or event.facts["amount"]
    if points := goods["points"]:
        yield Phrase(_("%(points)s now", points=nouns.points(_, points)), points + 1)
    if doubloons := goods["doubloons"]:
        yield Phrase(nouns.doubloons(_, doubloons), doubloons * DOUBLOON_WEIGHT)
    for colour, count in treasures.items():
        yield Phrase(nouns.counted(_, colour, count), count * TREASURE_WEIGHT)
    if rum := goods["rum"]:
        yield Phrase(nouns.rum(_, rum), rum * SUPPLY_WEIGHT)
    if cannons := goods["cannons"]:
        yield Phrase(nouns.counted(_, "cannon", cannons), cannons * SUPPLY_WEIGHT)


def _income_gains(turn: PlayedTurn) -> Iterator[Phrase]:
    before, after = turn.before, turn.after
    rounds_left = int(after.content.numbers.rounds - after.round + 1)
    for verb, counter, worth in (
        (Verb.POINTS, "point-income", 1),
        (Verb.DOUBLOONS, "doubloon-income", DOUBLOON_WEIGHT),
    ):
        more = income(after, turn.pirate(after), verb) - income(before, turn.pirate(before), verb)
        if more > 0:
            yield Phrase(nouns.counted(turn.translator, counter, more), int(more) * worth * rounds_left)


def _power_gains(turn: PlayedTurn) -> Iterator[Phrase]:
    _, old, new = turn.translator, turn.pirate(turn.before), turn.pirate(turn.after)
    more = [int(new.powers[power] - old.powers[power]) for power in range(Power.COUNT)]
    if num := more[Power.SWORDS]:
        yield Phrase(nouns.counted(_, "sword", num), num * POWER_WEIGHT)
    if num := more[Power.EXPLORING]:
        text = _.ngettext(
            "%(num)d more step in every exploration", "%(num)d more steps in every exploration", num
        )
        yield Phrase(text, num * POWER_WEIGHT)
    if num := more[Power.SAILING]:
        yield Phrase(
            _.ngettext("%(num)d more step of sailing", "%(num)d more steps of sailing", num), POWER_WEIGHT
        )
    if num := more[Power.REROLLS]:
        yield Phrase(_.ngettext("%(num)d more re-roll", "%(num)d more re-rolls", num), POWER_WEIGHT)
    if any(more[power] for power in DISCOUNT_POWERS):
        yield Phrase(_("a lasting discount"), POWER_WEIGHT)
    if new.options != old.options:
        yield Phrase(_("a new raid option"), POWER_WEIGHT)
    if (new.hideout, new.burial) != (old.hideout, old.burial):
        yield Phrase(_("more spaces for treasure"), POWER_WEIGHT)
    unnamed = any(more[power] for power in POWER_CODES.values() if power not in NAMED_POWERS)
    assets = (turn.after.content.assets[asset] for asset in new.assets if asset not in old.assets)
    if unnamed or new.trades != old.trades or any(asset.occasions for asset in assets):
        yield Phrase(_("a lasting ability"), POWER_WEIGHT)


def _final_score_change(turn: PlayedTurn) -> int:
    """By how much the turn changes the final scoring. Doubloons count only in the last round, because until
    then they will be spent.
    """
    if any(decision.step["step"] == "keep-quest" for decision in turn.decisions):
        # Before the choice the pirate holds both quests, though only one can ever score.
        return 0
    last_round = turn.before.round == turn.before.content.numbers.rounds
    parts = [part for part in range(scoring.PARTS) if last_round or part != scoring.DOUBLOONS]
    before, after = (
        sum(scoring.final_points(state, turn.pirate(state), part) for part in parts)
        for state in (turn.before, turn.after)
    )
    return after - before


def _quest_status(turn: PlayedTurn, state: PiratesState, quest: int) -> tuple[int, int]:
    """The pirate's progress in a quest, and the points that it would score."""
    me = turn.pirate(state)
    return quest_progress(state, me, quest), quest_points(state, me, quest, me.powers[Power.LOWER_QUESTS] > 0)


def _quest_changes(turn: PlayedTurn) -> Iterator[Phrase]:
    _ = turn.translator
    for quest, goals in enumerate(turn.after.content.quests):
        if not turn.before.quest_holders[quest] == turn.after.quest_holders[quest] == turn.seat:
            continue
        (had, old), (have, new) = (_quest_status(turn, state, quest) for state in (turn.before, turn.after))
        name = turn.faces.name("quest", goals.key)
        if new > old:
            text = _("fulfils the harder goal of the quest “%(name)s”", name=name) if old else ""
            yield Phrase(text or _("fulfils the quest “%(name)s”", name=name), QUEST_WEIGHT + new - old)
        elif new < old:
            yield Phrase(_("gives up a goal of the quest “%(name)s”", name=name), QUEST_WEIGHT + old - new)
        elif had < have and new < goals.lower_points and have < goals.lower_need:
            need = goals.upper_need if have < goals.upper_need else goals.lower_need
            text = _("advances the quest “%(name)s” to %(have)d of %(need)d", name=name, have=have, need=need)
            yield Phrase(text, QUEST_WEIGHT * have / need)
