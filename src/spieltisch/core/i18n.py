"""Translation. Texts are written in English, and a gettext catalogue holds each other language.

A text is looked up in the nearest `locale/LANGUAGE.po` at or above its package: each game has one, and
`spieltisch/locale` serves the rest. Code that knows the reader's language calls a `Translator`. Code that
does not, such as the check of a pack, makes a `Message`, which is translated when a page shows it.
A message may have a second wording for programmers, its detail, which names keys, flags and move texts.

Babel and Jinja are imported where they are used, so that `import spieltisch` loads neither.
"""

from __future__ import annotations

import functools
import gettext
import io
from collections.abc import Callable, Mapping
from importlib import resources
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

if TYPE_CHECKING:
    import jinja2
    from markupsafe import Markup

# Each language with the locale whose conventions it follows. The first is the language of the source.
LOCALES = {"en": "en_GB", "de": "de"}
LANGUAGES = tuple(LOCALES)

_JOINED = "%(first)s %(second)s"


def N_(message: str) -> str:  # noqa: N802 (gettext's own name)
    """Mark a text for the catalogue, to be translated later."""
    return message


def NP_(context: str, message: str) -> str:  # noqa: N802 (after N_)
    """Mark a text for the catalogue, to be translated later by `pgettext` with this context."""
    return message


class Translator:
    """Translates a package's texts into one language, and renders its `templates/` in that language.

    Texts use `%(name)s` for their values. They are plain text, and templates escape them.
    A text or template that the package lacks is taken from the package `base`.
    """

    def __init__(self, package: str, language: str, base: str | None = None) -> None:
        self.language = language
        self._packages = [package, base] if base else [package]
        self._catalogue = _catalogue(package, language)
        if base:
            self._catalogue.add_fallback(_catalogue(base, language))

    def __call__(self, message: str, /, **values: object) -> str:
        """Translate. Name the object `_` where you call it, so that its texts are extracted."""
        return self._catalogue.gettext(message) % values

    def ngettext(self, one: str, many: str, num: int, /, **values: object) -> str:
        """Translate a text with the count `%(num)d`."""
        return self._catalogue.ngettext(one, many, num) % {"num": num, **values}

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """Translate a text that needs another translation in this context than elsewhere."""
        return self._catalogue.pgettext(context, message) % values

    def all_of(self, items: list[str]) -> str:
        """Join with commas and "and"."""
        return _all_of(self.language, *items)

    def render(self, template: str, /, **values: Any) -> Markup:
        from markupsafe import Markup

        return Markup(self.templates.get_template(template).render(values))

    def render_parts(self, template: str, /, **values: Any) -> list[str]:
        """The markup of `render`, in parts. Each long value that is printed is a part by itself."""
        from spieltisch.core.templating import render_parts

        return render_parts(self.templates.get_template(template), values)

    @functools.cached_property
    def templates(self) -> jinja2.Environment:
        from spieltisch.core.templating import environment

        return environment(self._packages, self.language, self._catalogue)


@functools.cache
def translator(package: str, language: str, base: str | None = None) -> Translator:
    """The shared `Translator` for a package. An unknown language gets English."""
    return Translator(package, language if language in LANGUAGES else LANGUAGES[0], base)


@runtime_checkable
class Translatable(Protocol):
    """A text that exists in each language, such as a `Message` or the name of a component."""

    def said_in(self, language: str) -> str: ...


class Message(str):
    """An English text that keeps its template and values, so that it can be translated later.

    If it has a detail, the string is that detail, and `said_in` gives the words for a page, in English too.
    """

    template: MessageTemplate
    values: Mapping[str, object]

    def said_in(self, language: str) -> str:
        """The text in this language."""
        values = {
            name: value.said_in(language) if isinstance(value, Translatable) else value
            for name, value in self.values.items()
        }
        return translator(self.template.package, language)(self.template.text, **values)

    def with_detail(self, detail: str) -> Message:
        """A message that pages show like this one, and that programs and the command line get as `detail`."""
        message = Message(detail)
        message.template, message.values = self.template, self.values
        return message


class MessageTemplate(NamedTuple):
    """A text of the package's catalogue, with `%(name)s` for its values. Calling it gives a `Message`."""

    package: str
    text: str
    detail: str = ""
    """What programs and the command line get in place of `text`. It is never translated."""

    def __call__(self, /, **values: object) -> Message:
        message = Message((self.detail or self.text) % values)
        message.template, message.values = self, values
        return message


def message_templates(package: str) -> Callable[..., MessageTemplate]:
    """A factory for a package's message templates. Name the result `_`, so that its texts are extracted."""
    return functools.partial(MessageTemplate, package)


def joined(first: Message, second: Message | None) -> Message:
    """Both sentences as one message."""
    if second is None:
        return first
    return MessageTemplate(first.template.package, _JOINED)(first=first, second=second)


def first_template(message: Message) -> MessageTemplate:
    """The template of a message, or that of its first part if `joined` made it."""
    first = message.values["first"] if message.template.text == _JOINED else None
    return first_template(first) if isinstance(first, Message) else message.template


@functools.lru_cache(maxsize=1024, typed=True)
def _all_of(language: str, *items: str) -> str:
    from babel.lists import format_list

    return format_list(items, locale=LOCALES.get(language, language))


def _catalogue(package: str, language: str) -> gettext.NullTranslations:
    compiled = _compiled_catalogue(package, language)
    return gettext.GNUTranslations(io.BytesIO(compiled)) if compiled else gettext.NullTranslations()


@functools.cache
def _compiled_catalogue(package: str, language: str) -> bytes | None:
    """The nearest catalogue, compiled in memory so that there is no binary file to go stale."""
    source = resources.files(package).joinpath("locale").joinpath(f"{language}.po")
    if not source.is_file():
        parent = package.rpartition(".")[0]
        return _compiled_catalogue(parent, language) if parent else None
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with source.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    return compiled.getvalue()
