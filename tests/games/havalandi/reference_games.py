"""Six games from a separate implementation. A step is: move, legal moves before it, scores after it."""

import json
from pathlib import Path


def reference_game(name):
    return json.loads((Path(__file__).parent / "rules" / "games" / f"{name}.json").read_text())
