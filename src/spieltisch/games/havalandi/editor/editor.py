"""Havalandi's `Editor`, which renders the board editor's markup."""

import itertools
import json

from markupsafe import Markup

from spieltisch.core.editor import OwnEditor
from spieltisch.core.i18n import translator
from spieltisch.games.havalandi.editor.texts import script_texts
from spieltisch.games.havalandi.pack.schema import LONGEST_SIDE, SITES_NEEDED, BoardMap

SCENE = "spieltisch.games.havalandi.scene"
SHORTEST_SIDE = next(rows for rows in itertools.count(1) if rows * (rows + 1) // 2 >= SITES_NEEDED[2])


class BoardEditor(OwnEditor):
    package = "spieltisch.games.havalandi.editor"

    def markup(self, language: str) -> Markup:
        _ = translator(self.package, language, SCENE)
        texts = script_texts(_)
        return _.render(
            "editor.html",
            texts=texts,
            texts_json=json.dumps(texts),
            sites_needed=json.dumps(SITES_NEEDED),
            shortest=SHORTEST_SIDE,
            longest=LONGEST_SIDE,
            largest_bonus=BoardMap.model_json_schema()["properties"]["pavilion_bonus"]["maximum"],
        )
