"""The built-in packs of earlier releases. They lie as JSON in the folder `released` beside today's."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from importlib import resources
from typing import TYPE_CHECKING, Any

from spieltisch.core.packs.merging import merge_with_builtin
from spieltisch.core.packs.normalizing import normalized
from spieltisch.core.packs.shapes import shape_of

if TYPE_CHECKING:
    from spieltisch.core.box import Box


def as_released(box: Box, data: Mapping[str, Any] | None) -> Iterator[dict[str, Any]]:
    """The whole pack that each earlier release made of a valid extending pack, or else had built in."""
    if not hasattr(box, "package"):  # A box that overrides `builtin_pack` needs none.
        return
    folder = resources.files(box.package).joinpath(*box.pack_file.split("/")[:-1], "released")
    shape = shape_of(box.pack_schema())
    for file in folder.iterdir() if folder.is_dir() else ():
        builtin = json.loads(file.read_text("utf-8"))
        if data is None:
            yield builtin
        elif "extends" in (changes := normalized(shape, data, [])):
            whole = merge_with_builtin(shape, builtin, changes, [])
            yield {key: value for key, value in whole.items() if key not in ("extends", "remove")}
