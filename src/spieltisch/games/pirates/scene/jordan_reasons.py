"""The log's sentences for Jordan's steps, each with the rule that causes it."""

from collections.abc import Sequence

from spieltisch.core.events import Event
from spieltisch.core.i18n import N_, Translator
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.cards.face_content import JORDAN_TARGETS

POINTS = {
    "maracaibo": N_("%(who)s scores his fixed points for Maracaibo, in place of the rewards shown there."),
    "ship": N_("%(who)s scores the points on his new upgrade."),
    "raid": N_("%(who)s scores what a raid is worth at his strength level."),
    "explore": N_("%(who)s scores what exploring is worth at his strength level."),
    "fort": N_("%(who)s scores the points on the fort."),
}


def jordan_sentence(_: Translator, event: Event, before: Sequence[Event], names: Sequence[str]) -> str:
    """The sentence for one of Jordan's events, or "" if the usual one says enough.

    `before` holds the earlier events of his turn.
    """
    who, facts, kinds = names[event.seat], event.facts, [each.kind for each in before]
    match event.kind:
        case "points" if event.source in POINTS:
            return _(POINTS[event.source], who=who)
        case "points" if event.source == "jordan" and "fort-beaten" in kinds:
            return _("%(who)s scores his bonus for beating the fort.", who=who)
        case "points" if event.source == "jordan":
            return _("%(who)s scores the bonus on his card.", who=who)
        case "jordan-target" if facts["target"] == "fort" and "jordan-card" not in kinds:
            return _("A fort is within reach, so %(who)s heads for it and reveals no card.", who=who)
        case "jordan-target" if facts["target"] in JORDAN_TARGETS:
            target = _(JORDAN_TARGETS[facts["target"]])
            return _("The first target on his card that is within reach: %(target)s.", target=target)
        case "jordan-upgrade" if kinds[-1:] == ["sail"] or kinds[-2:] == ["sail", "cube"]:
            return _("%(who)s upgrades his ship, as he always does here.", who=who)
        case "cube" if kinds[-1:] == ["sail"]:
            island = _(nouns.ISLANDS[facts["island"]])
            return _("The value tile there adds a cube to %(island)s.", island=island)
        case "cube" if "jordan-raid" in kinds:
            return _(
                "%(who)s has more of that treasure than %(rival)s, so %(island)s gets a cube.",
                who=who,
                rival=names[0],
                island=_(nouns.ISLANDS[facts["island"]]),
            )
    return ""
