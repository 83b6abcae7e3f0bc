"""The explanation of a turn: its main actions, its most important results, and what comes next."""

from spieltisch.games.pirates.coach.actions import action_clauses
from spieltisch.games.pirates.coach.follow_up import follow_up_sentence
from spieltisch.games.pirates.coach.results import consequences, gains
from spieltisch.games.pirates.coach.turn import PlayedTurn, most_important
from spieltisch.games.pirates.scene.cards import nouns

MOST_ACTIONS = 2
MOST_RESULTS = 3


def reason(turn: PlayedTurn) -> str:
    _, actions, results = turn.translator, action_clauses(turn), _results(turn)
    text = _.all_of(most_important(actions, MOST_ACTIONS))
    if results and len(actions) > MOST_ACTIONS:
        text = _("%(actions)s; in all, this %(results)s", actions=text, results=results)
    elif results:
        text = _("%(actions)s, which %(results)s", actions=text, results=results)
    return f"{nouns.as_sentence(text)} {follow_up_sentence(turn)}".strip()


def _results(turn: PlayedTurn) -> str:
    _, gained = turn.translator, gains(turn)
    further = sorted(consequences(turn), key=lambda phrase: -phrase.weight)[:1]
    kept = most_important([*gained, *further], MOST_RESULTS)
    goods = [gain.text for gain in gained if gain.text in kept]
    clauses = [_("brings %(goods)s", goods=_.all_of(goods))] if goods else []
    clauses += [phrase.text for phrase in further if phrase.text in kept]
    if len(goods) > 1 and len(clauses) > 1:
        return _.pgettext("reason", "%(first)s, and %(last)s", first=clauses[0], last=clauses[1])
    return _.all_of(clauses)
