"""Murmur: the toy game Whisper with a minimal scene, to test the pages' secrets, zooms and animations.

Its drawings list no `targets`, like those of a scene that was written for release 69cc872.
"""

from markupsafe import Markup

from spieltisch.core.scene import Cover, Drawing, Scene, moves_json
from tests.support.whisper import WhisperBox

CARD = Markup(
    '<span id="card-{0}" class="murmur-card" data-travel data-zoom="large-{0}" {1}>{0}</span>'
    '<span id="large-{0}" hidden><b>{2} {0}</b></span>'
)
STAGE = Markup(
    '<div id="hand" data-roving>{hand}</div><div id="played">{played}</div>'
    '<svg id="track" class="murmur-track" viewBox="0 0 100 10" aria-hidden="true">'
    '<circle id="marker" data-travel r="4" transform="translate({marker} 5)"/></svg>'
)


class MurmurScene(Scene):
    package = __name__

    def draw(self, seen):
        view = seen.state.view(seen.seat)

        def target(card):
            return Markup('data-moves="{}"').format(moves_json(f"play {card}")) if seen.acting else ""

        stage = STAGE.format(
            hand=Markup().join(CARD.format(card, target(card), "Secret card") for card in view["hand"] or ()),
            played=Markup().join(CARD.format(card, "", "Played card") for card in view["played"]),
            marker=5 + 10 * len(view["played"]),
        )
        return Drawing(stage, "Play a card." if seen.acting else "Wait.")

    def art(self, game, language):
        return Markup()

    def tell(self, game, event, names, language):
        sentences = {
            "drawn": "{name} draws Secret card {card}.",
            "play": "{name} plays {card}.",
            "trick": "{name} takes the trick.",
        }
        return sentences.get(event.kind, "").format(name=names[event.seat], **event.facts)

    def source_name(self, game, source, language):
        return "Tricks"

    def cover(self, language):
        return Cover(Markup(), "The highest card scores.", "All of it is made up.")

    def settings(self, language):
        return ()

    def rules(self, language):
        return Markup(
            '<h2>Play a card</h2><p>Lay down any card.</p><svg width="0" height="0"><g id="marker"/></svg>'
            "<h3>Tricks</h3><p>The highest card takes the trick.</p>"
        )


class MurmurBox(WhisperBox):
    name = "murmur"
    title = "Murmur"

    def builtin_pack(self):
        return super().builtin_pack().replace("whisper", self.name)

    def scene(self):
        return MurmurScene()


BOX = MurmurBox()
