"""Send each built-in pack to a workbook, through a save by LibreOffice as .xlsx and as .ods, and back.

    .check/bin/python -m tools.try_workbooks [--keep FOLDER]

It needs the program soffice, which runs with a profile in a temporary folder. Each pack must come back equal,
and play the same random games. `--keep` copies the saved files to a folder, for tests/core/workbooks/saved.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from spieltisch.core.box import Box
from spieltisch.core.errors import BadPack
from spieltisch.core.game import Game
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.packs.files import read_pack
from spieltisch.core.registry import box_named, game_names
from spieltisch.core.workbooks.writing import as_workbook

FORMATS = ("xlsx", "ods")
PATIENCE_SECONDS = 300


def save_again(files: Sequence[Path], ending: str, folder: Path) -> None:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", ending, "--outdir", str(folder / "saved")]
    subprocess.run([*command, *map(str, files)], check=True, capture_output=True, timeout=PATIENCE_SECONDS)


def random_game(game: Game, seed: int) -> tuple[list[int], list[int]]:
    """Its actions and its scores."""
    state, rng, actions = game.start(), random.Random(seed), []
    while legal := state.actions():
        actions.append(rng.choice(legal))
        state.apply(actions[-1])
    return actions, state.scores


def fault(box: Box, file: Path) -> str:
    try:
        pack = read_pack(file)
    except BadPack as failure:
        return str(failure)
    if pack != box.builtin_data():
        return "the pack differs"
    for seed, options in enumerate(box.trials()):
        if random_game(box.load(options, pack), seed) != random_game(box.load(options), seed):
            return f"the game with {options} differs"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description="Send the built-in packs through LibreOffice.")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    keep = parser.parse_args().keep
    if not shutil.which("soffice"):
        parser.error("soffice is missing. Install LibreOffice Calc.")
    with tempfile.TemporaryDirectory() as temporary:
        folder, boxes, faults = Path(temporary), {}, 0
        for box in map(box_named, game_names()):
            for language in LANGUAGES:
                file = folder / f"{box.name}-{language}.xlsx"
                file.write_bytes(as_workbook(box, box.builtin_data(), language))
                boxes[file] = box
        for ending in FORMATS:
            save_again(list(boxes), ending, folder)
            for file, box in boxes.items():
                saved = folder / "saved" / f"{file.stem}.{ending}"
                found = fault(box, saved)
                faults += bool(found)
                print(f"{saved.name}: {found or f'the same pack, and the same {len(box.trials())} games'}")
        if keep:
            shutil.copytree(folder / "saved", keep, dirs_exist_ok=True)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
