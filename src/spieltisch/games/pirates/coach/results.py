"""What a turn brings: its events' gains, and how the position that it leaves differs from the one before."""

from collections import Counter
from collections.abc import Iterator

from spieltisch.games.pirates.coach.turn import Remark, Turn
from spieltisch.games.pirates.pack.codes import Power, Verb
from spieltisch.games.pirates.rules import scoring
from spieltisch.games.pirates.rules.gains import income
from spieltisch.games.pirates.rules.quests import quest_points, quest_progress
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene.cards import nouns

# About how many points each is worth. They decide only what is worth a mention.
DOUBLOON, TREASURE, SUPPLY, POWER, QUEST = 0.5, 4, 2, 3, 4
NAMED_POWERS = (Power.SWORDS, Power.EXPLORING, Power.SAILING, Power.REROLLS)


def gains(turn: Turn) -> list[Remark]:
    """As objects of "brings". What a deed names itself is left out."""
    _, found = turn.words, [*_at_once(turn), *_incomes(turn), *_powers(turn)]
    if (later := _final_change(turn)) > 0:
        found.append(Remark(_("%(points)s in the final scoring", points=nouns.points(_, later)), later))
    return found


def consequences(turn: Turn) -> list[Remark]:
    """As clauses without a subject."""
    _, found = turn.words, list(_quests(turn))
    if (lost := -_final_change(turn)) > 0:
        found.append(Remark(_("costs %(points)s in the final scoring", points=nouns.points(_, lost)), lost))
    return found


def quest_goal(turn: Turn, key: str) -> str:
    """How a new quest stands after the turn."""
    _, quest = turn.words, turn.index("quests", key)
    goals, have = turn.after.content.quests[quest], quest_progress(turn.after, turn.pirate(turn.after), quest)
    if have >= goals.upper_need:
        return _("already fulfilled")
    points = nouns.points(_, goals.upper_points)
    return _(
        "%(have)d of the %(need)d needed for %(points)s", have=have, need=goals.upper_need, points=points
    )


def _at_once(turn: Turn) -> Iterator[Remark]:
    _, goods, treasures = turn.words, Counter[str](), Counter[str]()
    for event in turn.events:
        if event.kind in ("treasure", "find-treasure"):
            treasures[event.facts["colour"]] += 1
        elif event.kind in ("points", "doubloons", "rum", "cannons") and event.source not in (
            "bribe",
            "cash",
        ):
            goods[event.kind] += event.points or event.facts["amount"]
    if points := goods["points"]:
        yield Remark(_("%(points)s now", points=nouns.points(_, points)), points + 1)
    if doubloons := goods["doubloons"]:
        yield Remark(nouns.doubloons(_, doubloons), doubloons * DOUBLOON)
    for colour, many in treasures.items():
        yield Remark(nouns.counted(_, colour, many), many * TREASURE)
    if rum := goods["rum"]:
        yield Remark(nouns.rum(_, rum), rum * SUPPLY)
    if cannons := goods["cannons"]:
        yield Remark(nouns.counted(_, "cannon", cannons), cannons * SUPPLY)


def _incomes(turn: Turn) -> Iterator[Remark]:
    before, after = turn.before, turn.after
    paydays = int(after.content.numbers.rounds - after.round + 1)
    for verb, counter, worth in (
        (Verb.POINTS, "point-income", 1),
        (Verb.DOUBLOONS, "doubloon-income", DOUBLOON),
    ):
        more = income(after, turn.pirate(after), verb) - income(before, turn.pirate(before), verb)
        if more > 0:
            yield Remark(nouns.counted(turn.words, counter, more), int(more) * worth * paydays)


def _powers(turn: Turn) -> Iterator[Remark]:
    _, old, new = turn.words, turn.pirate(turn.before), turn.pirate(turn.after)
    more = [int(new.powers[power] - old.powers[power]) for power in range(Power.COUNT)]
    if num := more[Power.SWORDS]:
        yield Remark(nouns.counted(_, "sword", num), num * POWER)
    if num := more[Power.EXPLORING]:
        text = _.ngettext(
            "%(num)d more step in every exploration", "%(num)d more steps in every exploration", num
        )
        yield Remark(text, num * POWER)
    if num := more[Power.SAILING]:
        yield Remark(_.ngettext("%(num)d more step of sailing", "%(num)d more steps of sailing", num), POWER)
    if num := more[Power.REROLLS]:
        yield Remark(_.ngettext("%(num)d more re-roll", "%(num)d more re-rolls", num), POWER)
    if any(more[Power.DISCOUNT :]):
        yield Remark(_("a lasting discount"), POWER)
    if new.options != old.options:
        yield Remark(_("a new raid option"), POWER)
    if (new.hideout, new.burial) != (old.hideout, old.burial):
        yield Remark(_("more spaces for treasure"), POWER)
    unnamed = any(more[power] for power in range(Power.DISCOUNT) if power not in NAMED_POWERS)
    assets = (turn.after.content.assets[asset] for asset in new.assets if asset not in old.assets)
    if unnamed or new.trades != old.trades or any(asset.occasions for asset in assets):
        yield Remark(_("a lasting ability"), POWER)


def _final_change(turn: Turn) -> int:
    """Doubloons count only in the last round, because until then they are for spending."""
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


def _standing(turn: Turn, state: PiratesState, quest: int) -> tuple[int, int]:
    """The progress and the points."""
    me = turn.pirate(state)
    return quest_progress(state, me, quest), quest_points(state, me, quest, me.powers[Power.LOWER_QUESTS] > 0)


def _quests(turn: Turn) -> Iterator[Remark]:
    _ = turn.words
    for quest, goals in enumerate(turn.after.content.quests):
        if not turn.before.quest_holders[quest] == turn.after.quest_holders[quest] == turn.seat:
            continue
        (had, old), (have, new) = (_standing(turn, state, quest) for state in (turn.before, turn.after))
        name = turn.faces.name("quest", goals.key)
        if new > old:
            text = _("fulfils the harder goal of the quest “%(name)s”", name=name) if old else ""
            yield Remark(text or _("fulfils the quest “%(name)s”", name=name), QUEST + new - old)
        elif new < old:
            yield Remark(_("gives up a goal of the quest “%(name)s”", name=name), QUEST + old - new)
        elif had < have and new < goals.lower_points and have < goals.lower_need:
            need = goals.upper_need if have < goals.upper_need else goals.lower_need
            text = _("advances the quest “%(name)s” to %(have)d of %(need)d", name=name, have=have, need=need)
            yield Remark(text, QUEST * have / need)
