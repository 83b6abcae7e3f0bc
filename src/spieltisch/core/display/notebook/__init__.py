"""A position as HTML for a notebook.

The drawing is a whole page in a sandboxed frame. So neither styles nor ids pass between it, the notebook and
other drawings, and it runs no script.
"""

import functools
import html
import re
from collections.abc import Sequence
from importlib import resources
from importlib.resources.abc import Traversable

from markupsafe import Markup

from spieltisch.core.i18n import translator
from spieltisch.core.scene import Scene, seat_view
from spieltisch.core.seat_names import NameStyle, Person, isolated, seat_names
from spieltisch.core.state import State

# The page has the size for which scenes lay out a wide table, and shrinks as a whole to fit its cell.
WIDTH, HEIGHT = 1166, 850
# The table's colours and type. Reading the file loads nothing of the server.
THEME = ("server", "pages", "static")

IMPORT = re.compile(r'@import url\("([\w.-]+)"\);')
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# Only the table's script ever shows a template.
TEMPLATE = re.compile(r"<template\b.*?</template>", re.DOTALL)


def picture(
    scene: Scene, state: State, seat: int | None, names: Sequence[str], language: str, text: str
) -> str:
    """Draw the position in a frame. `text` is the fallback for notebooks that cannot show it."""
    _, game = translator(__name__, language), state.game
    everyone = seat_names(game, [Person(name) for name in names], language, NameStyle.PYTHON)
    everyone = [isolated(name) for name in everyone]
    drawing = scene.draw(seat_view(state, seat, everyone, may_act=False, language=language))
    page = _.render(
        "page.html",
        title=game.box.title,
        styles=_styles(scene.package),
        art=Markup(TEMPLATE.sub("", scene.art(game, language))),
        drawing=drawing,
        actor=state.actor,
        winners=_.all_of([everyone[winner] for winner in state.winners]),
        viewer=None if seat is None else everyone[seat],
    )
    # An attribute needs no more escaping than this, and the usual one would add a third to the size.
    source = Markup(str(page).replace("&", "&amp;").replace("'", "&#39;"))
    frame = _.render("frame.html", source=source, text=text, title=game.box.title, width=WIDTH, height=HEIGHT)
    return str(frame)


def preformatted(text: str) -> str:
    return f"<pre>{html.escape(text)}</pre>"


@functools.cache
def _styles(package: str) -> Markup:
    theme = _inline_imports(resources.files("spieltisch").joinpath(*THEME), "base.css")
    return Markup(theme + _inline_imports(resources.files(package) / "static", "scene.css"))


def _inline_imports(folder: Traversable, name: str) -> str:
    sheet = COMMENT.sub("", (folder / name).read_text("utf-8"))
    return IMPORT.sub(lambda found: _inline_imports(folder, found[1]), sheet)
