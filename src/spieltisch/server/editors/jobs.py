"""The jobs that read, check, draw, compare and write a draft. They run in a worker process."""

import itertools
import json
from collections.abc import Iterable
from typing import Any

from spieltisch.core.box import Box
from spieltisch.core.editor import ComponentEditor
from spieltisch.core.errors import BadPack, ValidationIssue
from spieltisch.core.packs.checking import check_pack_bounds
from spieltisch.core.packs.labelling import blank_names, labelled
from spieltisch.core.packs.model import LARGEST_PACK, MOST_LISTED
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.packs.writing import as_toml, difference
from spieltisch.core.util.files import decoded
from spieltisch.lab.vetting import inspected, playable_trials
from spieltisch.server.editors.differences import differences
from spieltisch.server.editors.previews import previews
from spieltisch.server.errors import MalformedRequest
from spieltisch.server.http.issues import translations

WHAT = "The pack"


def read_file(box: Box, raw: bytes) -> dict[str, Any]:
    """Parse a pack's file, and merge it with the built-in pack if it extends that."""
    return labelled(box, box.whole_pack(parse_pack(decoded(raw, WHAT, LARGEST_PACK, BadPack), WHAT), WHAT))


def has_comments(box: Box, raw: bytes) -> dict[str, Any]:
    """Whether a stored file has comments: a # that is in none of its keys and values."""
    text = decoded(raw, WHAT, LARGEST_PACK, BadPack)
    return {"comments": text.count("#") > repr(parse_pack(text, WHAT)).count("#")}


def check_draft(box: Box, raw: bytes, language: str) -> dict[str, Any]:
    """The draft's validation issues, and the findings of its game's editor."""
    data, editor = _draft(raw), box.editor()
    issues = list(itertools.islice(blank_names(data), MOST_LISTED))
    try:
        inspected(box, box.whole_pack(data, WHAT), WHAT)
    except BadPack as failure:
        issues += failure.mistakes
    return {"mistakes": _mistakes(issues), "findings": editor.findings(data, language) if editor else None}


def try_set_ups(box: Box, raw: bytes, language: str) -> dict[str, Any]:
    """The mistakes that keep the draft from every table, or else notes on the set-ups that it lacks."""
    try:
        whole = box.whole_pack(_draft(raw), WHAT)
        _, refusals = playable_trials(inspected(box, whole, WHAT), whole, WHAT)
    except BadPack as failure:
        return {"mistakes": _mistakes(failure.mistakes), "notes": []}
    return {"mistakes": [], "notes": [each.said_in(language) for each in refusals]}


def compare_packs(box: Box, raw: bytes, language: str) -> dict[str, Any]:
    """The body holds two whole packs, as `left` and `right`."""
    sides = _json_object(raw)
    left, right = (_bounded(_as_object(sides.get(side))) for side in ("left", "right"))
    return {"differences": differences(box, left, right, language)}


def draw_faces(box: Box, raw: bytes, language: str, only: str | None) -> dict[str, Any]:
    editor = box.editor()
    assert isinstance(editor, ComponentEditor)
    return previews(box, editor, _draft(raw), language, only)


def write_file(box: Box, raw: bytes) -> dict[str, Any]:
    """The draft as TOML, with only what differs from the built-in pack."""
    return {"text": as_toml(difference(box.builtin_data(), box.whole_pack(_draft(raw), WHAT)))}


def write_unchecked_file(box: Box, raw: bytes) -> dict[str, Any]:
    """As `write_file`, for a draft with mistakes. The file has the same ones."""
    return {"text": as_toml(difference(box.builtin_data(), _draft(raw)))}


def _mistakes(issues: Iterable[ValidationIssue]) -> list[dict[str, Any]]:
    return [{"path": list(each.path), "text": each.text, "translated": translations(each)} for each in issues]


def _draft(raw: bytes) -> dict[str, Any]:
    return _bounded(_json_object(raw))


def _json_object(raw: bytes) -> dict[str, Any]:
    try:
        return _as_object(json.loads(raw))
    except (ValueError, RecursionError):
        return _as_object(None)


def _as_object(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise MalformedRequest("The draft cannot be read. Send the whole pack as one JSON object.")
    return data


def _bounded(data: dict[str, Any]) -> dict[str, Any]:
    check_pack_bounds(data, WHAT)
    return data
