"""The large faces of all components. They are the same for every viewer, so they give nothing away."""

from collections.abc import Iterator

from markupsafe import Markup

from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import SCROLLS
from spieltisch.games.pirates.scene.cards import Faces
from spieltisch.games.pirates.scene.targets import zoom_id

# By kind of component, the list in `content.moves.names` that has its keys.
MOVE_NAMES_BY_KIND = {
    "card": "cards",
    "quest": "quests",
    "figurehead": "figureheads",
    "commander": "boards",
    "fort": "forts",
    "market": "markets",
    "slot": "slots",
    "hideout": "hideout",
    "burial": "burial",
    "jordan-card": "jordan_cards",
}


def enlargements(game: Pirates, faces: Faces) -> Iterator[tuple[str, Markup]]:
    """Each large face, with the id by which `data-zoom` refers to it."""
    for kind, key in face_keys(game):
        yield zoom_id(kind, key), faces.large(kind, key)


def face_keys(game: Pirates) -> list[tuple[str, str]]:
    """The kind and key of each component in play."""
    names = game.content.moves.names
    keys = {kind: names[listed] for kind, listed in MOVE_NAMES_BY_KIND.items()}
    keys["scroll"] = [f"{board}-{number + 1}" for board in names["boards"] for number in range(SCROLLS)]
    return [(kind, key) for kind, listed_keys in keys.items() for key in listed_keys]
