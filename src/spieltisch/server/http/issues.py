"""A pack's mistakes in the languages of the pages."""

from typing_extensions import TypedDict

from spieltisch.core.errors import ValidationIssue
from spieltisch.core.i18n import LANGUAGES, Message


class MistakeSaid(TypedDict):
    """`message` is `text` with the place of the mistake before it."""

    text: str
    message: str


def translations(mistake: ValidationIssue) -> dict[str, MistakeSaid]:
    """By language, besides English. A rare mistake has none."""
    if not isinstance(mistake.text, Message):
        return {}
    texts = {language: mistake.text.said_in(language) for language in LANGUAGES[1:]}
    return {
        language: MistakeSaid(text=text, message=mistake.with_place(text)) for language, text in texts.items()
    }
