"""Weights that `spieltisch train` wrote, for a level to play with instead of its own."""

import functools
import hashlib
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import BaseModel, FiniteFloat, ValidationError, model_validator

from spieltisch.core.ai.evaluation import DIRECT_SUMS, Evaluation, Network
from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption, dotted_path
from spieltisch.core.util.files import MEGABYTE, read_text

LARGEST_FILE = 8 * MEGABYTE


class _Layer(BaseModel):
    features: str = ""
    bias: list[FiniteFloat]
    inner: list[list[FiniteFloat]]
    outer: list[FiniteFloat]
    deeper: "_Layer | None" = None

    @model_validator(mode="after")
    def _sizes_fit(self) -> Self:
        widths = {len(self.bias), DIRECT_SUMS + len(self.outer), *map(len, self.inner)}
        if len(widths) > 1 or (self.deeper and len(self.deeper.inner) != len(self.outer)):
            raise ValueError("the sizes of its layers do not fit together")
        return self


@dataclass(frozen=True)
class Weights:
    """The content of a `weights.json`. It travels with a bot, so other machines need no copy of the file."""

    name: str
    text: str = field(repr=False)

    def __post_init__(self) -> None:
        try:
            _network(self.text)
        except ValidationError as failure:
            first = failure.errors()[0]
            cause = f"{dotted_path(first['loc'])}: {first['msg']}".removeprefix(": ")
            raise BadOption(f"{self.name} is no weights.json of `spieltisch train`. {cause}.") from None

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        return cls(os.fspath(path), read_text(Path(path), LARGEST_FILE, BadOption))

    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def evaluation(self, box: Box) -> Evaluation:
        kind = box.evaluation_type()
        if kind is None:
            raise BadOption(f"{box.title} has no evaluation, so it cannot use {self.name}.")
        try:
            return kind(_network(self.text))
        except BadOption as refusal:
            raise BadOption(f"{self.name} does not fit {box.title}. {refusal}") from None


@functools.lru_cache(32)
def _network(text: str) -> Network:
    return Network(_Layer.model_validate_json(text).model_dump(exclude_none=True))
