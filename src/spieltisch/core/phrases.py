"""English sentences that a page can say again in its own language."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple


class Phrase(str):
    """The English text, which remembers what it was made of."""

    template: "Template"
    values: Mapping[str, object]

    def said_in(self, language: str) -> str:
        # The catalogues need libraries that only pages should load.
        from spieltisch.core.i18n import words

        values = {
            name: value.said_in(language) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
        return words(self.template.package, language)(self.template.text, **values)


class Template(NamedTuple):
    """A text of the package's catalogue, with `%(name)s` for its values."""

    package: str
    text: str

    def __call__(self, /, **values: object) -> Phrase:
        phrase = Phrase(self.text % values)
        phrase.template, phrase.values = self, values
        return phrase


def templates_of(package: str) -> Callable[[str], Template]:
    """Name the result `_`, so that its texts are extracted."""
    return partial(Template, package)


def joined(first: Phrase, second: Phrase | None) -> Phrase:
    if second is None:
        return first
    return Template(first.template.package, "%(first)s %(second)s")(first=first, second=second)
