"""Build mutants, which are randomly edited packs, and check that they are refused or playable."""

import functools
import random
from html.parser import HTMLParser

from markupsafe import escape

import spieltisch
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.registry import box_named
from spieltisch.lab.quick_games import QuickGame
from spieltisch.lab.vetting import inspected, playable_trials
from tests.games.mutants.edits import EDITS, Mutant, nonsense
from tests.games.mutants.game_edits import GAME_EDITS


@functools.cache
def builtin(name):
    box = box_named(name)
    data = box.builtin_data()
    return data, box.checked_pack(data)


def edited_pack(name, edits, seed):
    mutant = Mutant(*builtin(name), random.Random(seed))
    for edit in edits:
        edit(mutant)
    return mutant.data


def random_edits(name, seed):
    rng = random.Random(f"{name} {seed}")
    edits = rng.choices((*EDITS, *GAME_EDITS[name]), k=rng.randint(1, 4))
    return edits + [nonsense] * (rng.random() < 0.08)


class TagCheck(HTMLParser):
    def handle_starttag(self, tag, attrs):
        assert "inject" not in (tag, *dict(attrs)), f"a pack's text became markup: {self.get_starttag_text()}"


def check_escaping(texts):
    """Fail if hostile text from a pack would become markup. Returns how many of the texts hold any."""
    hostile = [text for text in texts if "inject" in text]
    for text in hostile:
        TagCheck().feed(escape(text))
    return len(hostile)


def load_if_accepted(name, data, seed):
    """The pack's inspection and one of its games, or `None` for a pack that is refused with a cause.

    Quick games are left out, because they would turn a crash into a refusal.
    """
    box = box_named(name)
    try:
        whole = box.whole_pack(data, "The mutant")
        inspection = inspected(box, whole, "The mutant")
        games, _ = playable_trials(inspection, whole, "The mutant")
    except spieltisch.BadPack as refusal:
        _assert_names_a_cause(refusal)
        return None
    return inspection, random.Random(seed).choice(games)


def _assert_names_a_cause(refusal):
    assert str(refusal).startswith("The mutant")
    assert all(len(mistake.text.split()) >= 3 for mistake in refusal.mistakes)


def page_texts(inspection, game, seed, stops):
    """Yield all that the pages would show of one game, with its bots and hints."""
    language = LANGUAGES[seed % len(LANGUAGES)]
    yield from QuickGame(game, seed, language).run(stops)
    yield from inspection.pictures([game], language)
