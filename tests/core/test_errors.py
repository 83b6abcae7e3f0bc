"""How a validation issue shows its path."""

import pytest

from spieltisch.core import messages
from spieltisch.core.errors import ValidationIssue
from spieltisch.core.i18n import joined

UNKNOWN = messages.UNKNOWN_KEY(key="'flag'")
ADVICE = messages.DID_YOU_MEAN(guess="flags")


@pytest.mark.parametrize(
    "text", [UNKNOWN, joined(joined(UNKNOWN, ADVICE), ADVICE), messages.MISSING_KEY(key="'flag'")]
)
def test_a_text_that_names_its_key_is_shown_at_the_table_around_it(text):
    issue = ValidationIssue(("boards", "A", "flag"), text)
    assert str(issue) == f"boards.A: {text}"
    assert issue.with_place(text.said_in("de")) == f"boards.A: {text.said_in('de')}"


@pytest.mark.parametrize("text", [messages.MISSING_ITEM(), joined(ADVICE, UNKNOWN), "it is wrong."])
def test_any_other_text_is_shown_with_its_whole_path(text):
    assert str(ValidationIssue(("boards", "A", "flags", 0), text)) == f"boards.A.flags[1]: {text}"
