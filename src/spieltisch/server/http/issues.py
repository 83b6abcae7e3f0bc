"""Translate a pack's validation issues into the languages of the pages."""

from typing_extensions import TypedDict

from spieltisch.core.errors import ValidationIssue
from spieltisch.core.i18n import LANGUAGES, Message


class MistakeSaid(TypedDict):
    """`message` is `text` with the place of the mistake before it."""

    text: str
    message: str


def translations(issue: ValidationIssue) -> dict[str, MistakeSaid]:
    """The issue's text by language, for all but English.

    It is empty for an issue without a translatable message.
    """
    if not isinstance(issue.text, Message):
        return {}
    texts = {language: issue.text.said_in(language) for language in LANGUAGES[1:]}
    return {
        language: MistakeSaid(text=text, message=issue.with_place(text)) for language, text in texts.items()
    }
