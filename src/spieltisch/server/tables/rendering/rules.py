"""The text of the rules panel, at a table and in a replay."""

from collections.abc import Iterator

from markupsafe import Markup

from spieltisch.core.game import Game
from spieltisch.core.handicap.option import handicap_of, offers_handicap
from spieltisch.core.i18n import Translator
from spieltisch.core.scene import Scene
from spieltisch.server.packs.origins import is_builtin, pack_in_play


def rules_text(scene: Scene, game: Game, _: Translator) -> Markup:
    """The rules for the game's pack and revision, followed by its options."""
    return _.render(
        "rules_text.html",
        rules=scene.rules_for(game, _.language),
        offers_handicap=offers_handicap(game.box),
        options=list(_chosen_options(scene, game, _)),
        pack=None if is_builtin(game) else pack_in_play(game),
        stand_ins=scene.cover(_.language).stand_ins,
    )


def _chosen_options(scene: Scene, game: Game, _: Translator) -> Iterator[tuple[str, str]]:
    """The label and the value of each setting that applies, in the words of the set-up page."""
    for setting in scene.settings_for(game, _.language):
        if setting.players is not None and game.players not in setting.players:
            continue
        if setting.needs and not game.options.get(setting.needs.flag):
            continue
        value = game.options.get(setting.option)
        values = value if isinstance(value, list) else [value]
        if setting.kind == "flag":
            yield setting.label, _("yes") if value else _("no")
        elif labels := [choice.label for choice in setting.choices if choice.value in values]:
            yield setting.label, _.all_of(labels)
    if handicap := handicap_of(game):
        by_seat = [
            _("%(points)d for seat %(number)d", points=points, number=seat + 1)
            for seat, points in enumerate(handicap)
        ]
        yield _("Handicap"), _.all_of(by_seat)
