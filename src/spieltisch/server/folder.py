"""The data folder, which one server at a time may use."""

from pathlib import Path
from typing import BinaryIO

import filelock
import platformdirs

from spieltisch.server.errors import BadDataFolder, FolderInUse

LOCK = "spieltisch.lock"
AGENT_FAILURES = "agent-failures"
ANOTHER_FOLDER = "choose another folder with --data"


def default_folder() -> Path:
    return platformdirs.user_data_path("spieltisch", appauthor=False)


def lock_folder(folder: Path) -> BinaryIO:
    """Make the folder, and lock it until the file is closed or the process ends."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = (folder / LOCK).open("ab")
    except FileExistsError:
        raise BadDataFolder(f"The data folder {folder} is a file. Move it, or {ANOTHER_FOLDER}.") from None
    except (OSError, ValueError) as failure:
        raise unwritable(folder, getattr(failure, "strerror", None) or failure) from None
    try:
        locked = filelock.lock_descriptor(file.fileno(), blocking=False)
    except OSError as failure:
        file.close()
        raise unwritable(folder, failure.strerror) from None
    if not locked:
        file.close()
        raise FolderInUse(
            f"Another Spieltisch server is using the data folder {folder}. "
            f"Play on that one, stop it, or {ANOTHER_FOLDER}."
        )
    return file


def unwritable(folder: Path, cause: object) -> BadDataFolder:
    return BadDataFolder(
        f"Cannot write to the data folder {folder}: {cause}. "
        f"Check its permissions and the free space, or {ANOTHER_FOLDER}."
    )
