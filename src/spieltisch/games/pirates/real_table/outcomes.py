"""The words and pictures for rolls and draws: what is asked, how an outcome looks, and where a card is."""

from collections.abc import Sequence
from typing import Any

from spieltisch.core.i18n import N_, Translator
from spieltisch.core.real_table import Face, Question, deck_of, die_face, key_of
from spieltisch.games.pirates.position.views import step_data
from spieltisch.games.pirates.rules.rounds import first_gap
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene.cards import faces_for
from spieltisch.games.pirates.scene.targets import piece_id

KINDS = {
    "pick": "card",
    "deal": "card",
    "fort": "fort",
    "side": "market",
    "show": "figurehead",
    "draw": "quest",
    "board": "commander",
    "reveal": "jordan-card",
}
"""By the verb of a move of chance: the kind of component that it names."""
DIE_COLOURS = {"gold": "#f2cd5c", "emerald": "#7fd0a0", "pearl": "#f4f1ea"}
ROLLS = {
    "gold": N_("Roll the gold die for %(name)s."),
    "emerald": N_("Roll the emerald die for %(name)s."),
    "pearl": N_("Roll the pearl die for %(name)s."),
}
TILES = {
    "gold": N_("Which Location has the next gold tile?"),
    "emerald": N_("Which Location has the next emerald tile?"),
    "pearl": N_("Which Location has the next pearl tile?"),
    "rum": N_("Which Location has the next rum market?"),
}
QUESTIONS = {
    "half": N_("Which side of this half of the exploration track is up?"),
    "side": N_("Which side of this black market tile is used?"),
    "show": N_("Draw a figurehead. Which is it?"),
    "draw": N_("Draw a quest for the market. Which is it?"),
    "reveal": N_("Turn over Jordan’s next card. Which is it?"),
    "roll": N_("Roll a die for %(name)s."),
}
JORDANS_PICKS = {
    "jordan-residence": N_("Roll to pick the Residence on which Jordan builds. Which is it?"),
    "jordan-figurehead": N_("Roll to pick Jordan’s figurehead from the market. Which is it?"),
}
"""By the name of the step."""
HALVES = {"near": N_("Near half, side %(side)s"), "far": N_("Far half, side %(side)s")}


def question_at(state: PiratesState, names: Sequence[str], _: Translator) -> Question:
    verb, *words = state.moves()[0].split()
    step, name = step_data(state, state.pending[state.depth - 1]), names[state.me.seat]
    if verb == "roll" and words[0] in ROLLS:
        return Question(_(ROLLS[words[0]], name=name))
    if step["step"] in JORDANS_PICKS:
        return Question(_(JORDANS_PICKS[step["step"]]))
    if verb == "pick":
        if step["residence"]:
            text = _("Choose a Residence that is on the chart.")
        else:
            text = _("Choose an Improvement that is on the chart.")
        left = sum(state.pending[at] == state.pending[state.depth - 1] for at in range(state.depth))
        count = _("Still to choose: %(count)d.", count=left)
        return Question(f"{text} {count}")
    if verb == "deal":
        place = state.content.chart.names[first_gap(state)]
        text = _("Which card comes to %(place)s?", place=_place_name(place, _))
        return Question(text, (piece_id("place", place),))
    if verb == "tile":
        return Question(_(TILES[step["tile"]]))
    if verb == "fort":
        site = step["site"]
        text = _("Which fort comes to %(place)s?", place=_site_name(state, site, _))
        return Question(text, (piece_id("place" if site == key_of(site) else "space", key_of(site)),))
    return Question(_(QUESTIONS[verb], name=name))


def face_of(state: PiratesState, move: str, _: Translator) -> Face:
    verb, key, faces = deck_of(move), key_of(move), faces_for(state.game, _.language)
    if verb == "roll":
        return die_face(int(key), DIE_COLOURS.get(move.split()[1], DIE_COLOURS["pearl"]))
    if verb == "half":
        half, side = key.split("-")
        return Face(_(HALVES[half], side=side.upper()))
    if verb == "tile":
        card = state.card_at(state.content.chart.names.index(key)).key
        return Face(f"{faces.name('card', card)} ({_place_name(key, _)})", faces.small("card", card))
    return Face(faces.name(KINDS[verb], key), faces.small(KINDS[verb], key))


def where_is(state: PiratesState, move: str, names: Sequence[str], _: Translator) -> str:
    kind, key = KINDS.get(deck_of(move)), key_of(move)
    if kind in (None, "market"):
        return ""
    view = state.view(None)
    if kind == "fort":
        site = view["forts"].get(key, "beaten")
        return _("It has been beaten.") if site == "beaten" else _lies_at(_site_name(state, site, _), _)
    if kind == "jordan-card":
        seen = key in view["jordan"]["seen"]
        return _("It has been turned over already.") if seen else _("It is not in Jordan’s pile.")
    for pirate, name in zip(view["pirates"], names, strict=True):
        if key in _owned(pirate, kind):
            return _("%(name)s has it.", name=name)
    if kind == "card":
        return _where_card_is(view, key, _)
    if key in view["quest_market" if kind == "quest" else "figurehead_market"]:
        return _("It lies in the market.")
    if kind == "figurehead":
        return _("It has been drawn already.")
    if key in view["quests_aside"]:
        return _("It has been set aside from the market.")
    return _("A player holds it face down.")


def _owned(pirate: dict[str, Any], kind: str | None) -> list[str]:
    if kind == "quest":
        return [held["quest"] for held in pirate["quests"]]
    return list(pirate["boards" if kind == "commander" else "assets"])


def _where_card_is(view: dict[str, Any], key: str, _: Translator) -> str:
    for place, there in view["places"].items():
        if there["card"] == key:
            return _lies_at(_place_name(place, _), _)
    if key in view["picked"]:
        return _("It has been chosen for the chart already.")
    if key in view["pile"]:
        return _("It is in the pile that refills the chart.")
    return _("It is not among the cards for this draw.")


def _lies_at(place: str, _: Translator) -> str:
    return _("It is here: %(place)s.", place=place)


def _site_name(state: PiratesState, site: str, _: Translator) -> str:
    if site.startswith("track "):
        return _("space %(number)d of the track", number=state.track.progress[int(key_of(site))])
    return _("the Gulf") if site == "gulf" else _place_name(site, _)


def _place_name(place: str, _: Translator) -> str:
    """A place's name is its column's number, and a letter that counts from the top."""
    return _("place %(row)d of column %(column)s", column=place[:-1], row=ord(place[-1]) - ord("a") + 1)
