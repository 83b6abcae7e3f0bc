"""A turn's reason: its main deeds, the few results that matter most, and what follows."""

from spieltisch.games.pirates.coach.actions import deeds
from spieltisch.games.pirates.coach.follow_up import prospect
from spieltisch.games.pirates.coach.results import consequences, gains
from spieltisch.games.pirates.coach.turn import Turn, weightiest
from spieltisch.games.pirates.scene.cards import nouns

MOST_DEEDS = 2
MOST_RESULTS = 3


def reason(turn: Turn) -> str:
    _, done, results = turn.words, deeds(turn), _results(turn)
    text = _.all_of(weightiest(done, MOST_DEEDS))
    if results and len(done) > MOST_DEEDS:
        text = _("%(deeds)s; in all, this %(results)s", deeds=text, results=results)
    elif results:
        text = _("%(deeds)s, which %(results)s", deeds=text, results=results)
    return f"{nouns.stop(text)} {prospect(turn)}".strip()


def _results(turn: Turn) -> str:
    _, gained = turn.words, gains(turn)
    further = sorted(consequences(turn), key=lambda remark: -remark.weight)[:1]
    kept = weightiest([*gained, *further], MOST_RESULTS)
    goods = [gain.text for gain in gained if gain.text in kept]
    clauses = [_("brings %(goods)s", goods=_.all_of(goods))] if goods else []
    clauses += [remark.text for remark in further if remark.text in kept]
    if len(goods) > 1 and len(clauses) > 1:
        return _.pgettext("reason", "%(first)s, and %(last)s", first=clauses[0], last=clauses[1])
    return _.all_of(clauses)
