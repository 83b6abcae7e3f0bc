"""The names that people give themselves and each other."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from spieltisch.server import messages

LONGEST_NAME = 60


def _readable(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise ValueError(messages.EMPTY_NAME())
    if any(unicodedata.category(letter) == "Cc" for letter in name):
        raise ValueError(messages.UNPRINTABLE_NAME())
    return name


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_readable)]
